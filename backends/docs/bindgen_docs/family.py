"""Lays out the picture of an op's family: a column of boxes, older ops above newer ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bindgen.backend import Link, Model, families

#: A larger family shows only the op's own links, so that the site grows linearly.
MOST_OPS = 12
_BOX_HEIGHT = 30
_ROW_HEIGHT = 56
_CHARACTER_WIDTH = 8
_PADDING = 32
_BEND_PER_ROW = 22


class Box(NamedTuple):
    name: str
    file: str  # empty for an op without a page
    is_current: bool
    is_deprecated: bool
    top: int


class Arrow(NamedTuple):
    older: int  # rows
    newer: int
    is_guess: bool
    path: str  # in SVG's notation


class Picture(NamedTuple):
    boxes: list[Box]
    arrows: list[Arrow]
    width: int
    height: int
    box_width: int
    box_height: int
    caption: str


class Pictures:
    def __init__(self, model: Model, files: Mapping[str, str]) -> None:
        self._model = model
        self._files = files
        self._families = families(model.ops)
        self._own_links: dict[str, list[Link]] = defaultdict(list)
        for name, family in self._families.items():
            for link in family.links if name == family.ops[0] else ():
                self._own_links[link.older].append(link)
                self._own_links[link.newer].append(link)

    def of(self, op: str) -> Picture | None:
        if op not in self._families:
            return None
        family = self._families[op]
        links: Sequence[Link] = family.links
        if len(family.ops) > MOST_OPS:
            links = sorted(self._own_links[op], key=lambda link: link.older != op)[: MOST_OPS - 1]
        names = _oldest_first(links)
        boxes = [
            Box(
                name,
                self._files.get(name, ""),
                name == op,
                self._model.op(name).is_deprecated,
                row * _ROW_HEIGHT,
            )
            for row, name in enumerate(names)
        ]
        box_width = max(map(len, names)) * _CHARACTER_WIDTH + _PADDING
        arrows = [_arrow(link, names, box_width) for link in links]
        return Picture(
            boxes,
            arrows,
            box_width + _BEND_PER_ROW * max(abs(arrow.newer - arrow.older) for arrow in arrows),
            boxes[-1].top + _BOX_HEIGHT,
            box_width,
            _BOX_HEIGHT,
            _caption(links, len(family.ops) - len(names)),
        )


def _oldest_first(links: Sequence[Link]) -> list[str]:
    """By the number of ancestors, which is an order even where replacements form a cycle."""
    ancestors = {name: {name} for link in links for name in (link.older, link.newer)}
    for _ in ancestors:
        for link in links:
            ancestors[link.newer] |= ancestors[link.older]
    return sorted(ancestors, key=lambda name: (len(ancestors[name]), name))


def _arrow(link: Link, names: list[str], box_width: int) -> Arrow:
    older, newer = names.index(link.older), names.index(link.newer)
    start, end = older * _ROW_HEIGHT, newer * _ROW_HEIGHT
    if newer == older + 1:
        path = f"M{box_width // 2} {start + _BOX_HEIGHT}V{end}"
    else:
        start, end = start + _BOX_HEIGHT // 2, end + _BOX_HEIGHT // 2
        bend = box_width + _BEND_PER_ROW * abs(newer - older)
        path = f"M{box_width} {start}C{bend} {start} {bend} {end} {box_width} {end}"
    return Arrow(older, newer, link.is_guess, path)


def _caption(links: Sequence[Link], hidden: int) -> str:
    sentences = {
        "A solid arrow points to the replacement that a deprecation names.": not all(
            link.is_guess for link in links
        ),
        "A dashed arrow is guessed from the version suffix.": any(link.is_guess for link in links),
        f"The family has {hidden:,} more.": hidden,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)
