"""Reads cases. They are formulas of the rule language; docs/verify.md describes the notation."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bindgen import limits
from bindgen.diagnostics import Location, Problems, error
from bindgen.files import read_text
from bindgen.model.facts import Formula
from bindgen.model.rules.syntax import names_op, parse_expression, too_deep

FOLDER = Path(__file__).with_name("cases")
HARD_OPS = FOLDER / "hard_ops.pbtxt"
HARD_API_DEFS = FOLDER / "hard_api_defs.pbtxt"

#: A line, with those after it that are indented or that close its brackets.
_STATEMENT = re.compile(r"^[^\s#].*(?:\n(?:[ \t)\]#].*)?$)*", re.MULTILINE)
_DEFINITION = re.compile(r"(\w+) *=(?!=)")


class Case(NamedTuple):
    location: Location
    expression: ast.expr
    definitions: Mapping[str, ast.expr]  # those that it uses
    names: frozenset[str]  # all that it mentions, through its definitions too

    @property
    def ops(self) -> frozenset[str]:
        return frozenset(filter(names_op, self.names))

    @property
    def family(self) -> str:
        return Path(self.location.file).stem

    @property
    def is_bundled(self) -> bool:
        return Path(self.location.file).is_relative_to(FOLDER)

    @property
    def place(self) -> str:
        return f"{Path(self.location.file).name}:{self.location.line}"


@cache
def read_cases(folder: Path = FOLDER) -> tuple[Case, ...]:
    """The bundled cases of one stage. Those in `FOLDER` itself are the value cases."""
    return tuple(case for path in sorted(folder.glob("*.cases")) for case in read_file(str(path)))


def read_file(path: str) -> list[Case]:
    problems = Problems()
    definitions: dict[str, ast.expr] = {}
    cases: list[Case] = []
    for location, name, text in _statements(path):
        with problems:
            if name in definitions or (name and names_op(name)):
                reason = "is defined already" if name in definitions else "would name an op"
                hint = "choose a new name that starts in lower case"
                raise error("invalid-case", location, f'"{name}" {reason}', hint)
            if not text.partition("#")[0].strip() and "\n" not in text.strip():
                raise error(
                    "invalid-case", location, "a formula is missing", "write it after the ="
                )
            expression = parse_expression(Formula(name, text, location), location.line)
            if name:
                definitions[name] = expression
            else:
                cases += [_case(location, it, definitions) for it in _alternatives(expression)]
    problems.raise_errors()
    return cases


def _statements(path: str) -> Iterator[tuple[Location, str, str]]:
    """The place of each case or definition, the name that it defines, and its formula."""
    text = read_text(path, limits.MIB)
    line, end = 1, 0
    for statement in [*_STATEMENT.finditer(text), None]:
        gap = text[end : statement.start() if statement else None]
        if stray := re.search(r"^[ \t]*[^\s#]", gap, re.MULTILINE):
            location = Location(path, line + gap.count("\n", 0, stray.start()))
            raise error("invalid-case", location, "this line continues nothing", "unindent it")
        if statement:
            line, end = line + gap.count("\n"), statement.end()
            defined = _DEFINITION.match(statement[0])
            formula = statement[0][defined.end() if defined else 0 :]
            yield Location(path, line), defined[1] if defined else "", formula
            line += statement[0].count("\n")


def _alternatives(expression: ast.expr) -> list[ast.expr]:
    """`(A, B)(x)` stands for the cases `A(x)` and `B(x)`."""
    match expression:
        case ast.Call(ast.Tuple(ops), arguments, keywords):
            return [ast.copy_location(ast.Call(op, arguments, keywords), op) for op in ops]
        case _:
            return [expression]


def _case(location: Location, expression: ast.expr, definitions: Mapping[str, ast.expr]) -> Case:
    names: set[str] = set()
    pending = [expression]
    try:
        while pending:
            found = set(_free_names(pending.pop())) - names
            names |= found
            pending += [definitions[name] for name in found if name in definitions]
    except RecursionError as cause:
        raise too_deep(location) from cause
    used = {name: definitions[name] for name in sorted(names) if name in definitions}
    return Case(location, expression, used, frozenset(names))


def _free_names(node: ast.AST, bound: Collection[str] = ()) -> Iterator[str]:
    match node:
        case ast.Name(name) if name not in bound:
            yield name
        case ast.Lambda(parameters, body):
            yield from _free_names(body, [*bound, *(each.arg for each in parameters.args)])
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _free_names(child, bound)
