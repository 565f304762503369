"""Lays Python out as `ruff format` would leave it.

A bracketed list is on one line if it fits. If not, it has one item to a line and a trailing
comma, which tells the formatter to keep it so.
"""

import re
from collections.abc import Sequence

from bindgen.backend import Wrapping

WIDTH = 88
_WRAPPING = Wrapping(WIDTH, 4)
explode = _WRAPPING.explode
_DIGITS = re.compile(r"[0-9]+")


def bracket(opening: str, items: Sequence[str], closing: str, indent: int, extra: int = 0) -> str:
    """`items` are laid out for `indent + 4`. `extra` counts the columns that follow."""
    return _WRAPPING.fit(opening, items, closing, indent, indent + extra)


def tuple_of(items: Sequence[str], indent: int, before: str = "") -> str:
    """A tuple that is itself an item of a list."""
    if len(items) == 1:
        flat = f"{before}({items[0]},)"
        fits = indent + len(flat) < WIDTH and "\n" not in flat
        return flat if fits else explode(f"{before}(", items, ")", indent)
    return bracket(f"{before}(", items, ")", indent, 1)


def natural_order(name: str) -> str:
    """A sort key that puts `v2` before `v10`, as ruff's sorting rules do."""
    return _DIGITS.sub(lambda run: run[0] + "\0" if run[0][0] == "0" else f"1{run[0]:>030}", name)


def import_order(name: str) -> tuple[int, str, str]:
    """Constants, then classes, then functions, each without regard to case."""
    return (
        0 if name.isupper() else 2 - name[0].isupper(),
        natural_order(name.lower()),
        natural_order(name),
    )


def export_order(name: str) -> tuple[bool, str]:
    return not name[0].isupper(), natural_order(name)
