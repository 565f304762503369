"""Reads the value cases. They borrow the syntax of Python's expressions, but are never executed.

docs/verify.md describes the notation.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("cases")
HARD_OPS = FOLDER / "hard_ops.pbtxt"
HARD_API_DEFS = FOLDER / "hard_api_defs.pbtxt"


class Case(NamedTuple):
    path: Path
    expression: ast.expr
    definitions: Mapping[str, ast.expr]
    ops: frozenset[str]

    @property
    def family(self) -> str:
        return self.path.stem

    @property
    def place(self) -> str:
        return f"{self.path.name}:{self.expression.lineno}"


@cache
def read_cases() -> tuple[Case, ...]:
    return tuple(case for path in sorted(FOLDER.glob("*.cases")) for case in _read(path))


def _read(path: Path) -> Iterator[Case]:
    definitions: dict[str, ast.expr] = {}
    for statement in ast.parse(path.read_bytes(), str(path)).body:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name not in definitions:
                definitions[name] = value
            case ast.Expr(value):
                for expression in _alternatives(value):
                    ops = frozenset(_ops_in(expression, definitions))
                    yield Case(path, expression, definitions, ops)
            case _:
                raise SyntaxError(f"{path}:{statement.lineno}: this is no case or new definition")


def _alternatives(expression: ast.expr) -> list[ast.expr]:
    """`(A, B)(x)` stands for the cases `A(x)` and `B(x)`."""
    match expression:
        case ast.Call(ast.Tuple(ops), arguments, keywords):
            return [ast.copy_location(ast.Call(op, arguments, keywords), op) for op in ops]
        case _:
            return [expression]


def names_op(name: str) -> bool:
    return name[0].isupper()


def _ops_in(
    node: ast.AST, definitions: Mapping[str, ast.expr], bound: Collection[str] = ()
) -> Iterator[str]:
    match node:
        case ast.Name(name) if names_op(name):
            yield name
        case ast.Name(name) if name in definitions and name not in bound:
            yield from _ops_in(definitions[name], definitions)
        case ast.Lambda(parameters, body):
            yield from _ops_in(body, definitions, [each.arg for each in parameters.args])
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _ops_in(child, definitions, bound)
