"""Lowers one expression of the rule language to steps. docs/rules.md describes the language."""

import ast
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Protocol

from bindgen.diagnostics import suggest
from bindgen.model.facts import Formula
from bindgen.model.ops import Op
from bindgen.model.rules.calls import apply, as_tensor, kind_of
from bindgen.model.rules.steps import Branch, Invoke, Literal, Primitive, Routine, Trace
from bindgen.model.rules.syntax import (
    CONSTANTS,
    invalid_rule,
    names_op,
    parse_expression,
    too_deep,
)
from bindgen.model.rules.terms import (
    BLANK,
    PLAIN,
    TENSOR,
    TENSORS,
    Kind,
    Mistake,
    Steps,
    Term,
    common_kind,
    inside,
    list_of,
    literal,
)

#: Gives a name's value when it is read, so that a routine takes only what it uses.
Scope = Mapping[str, Callable[[], Term]]

#: Each function that is a primitive, with the kinds of its arguments (None for any) and result.
_FUNCTIONS: dict[str, tuple[Primitive, tuple[Kind | None, ...], Kind]] = {
    "len": (Primitive.LENGTH, (None,), PLAIN),
    "range": (Primitive.RANGE, (PLAIN,), PLAIN),
    "product": (Primitive.PRODUCT, (PLAIN,), PLAIN),
    "split": (Primitive.SPLIT, (PLAIN, PLAIN), PLAIN),
    "join": (Primitive.JOIN, (PLAIN,), PLAIN),
    "dtype": (Primitive.DTYPE, (TENSOR,), PLAIN),
    "dims": (Primitive.DIMS, (TENSOR,), PLAIN),
    "constant": (Primitive.CONSTANT, (PLAIN, PLAIN), TENSOR),
    "fail": (Primitive.FAIL, (PLAIN,), BLANK),
    "call": (Primitive.CALL, (PLAIN, TENSORS), TENSORS),
    "pullback": (Primitive.PULLBACK, (PLAIN, TENSORS, TENSORS), TENSORS),
    "gradient_types": (Primitive.GRADIENT_TYPES, (PLAIN, TENSORS), PLAIN),
    # A sparse gradient is the list of its values, row indices and dense shape.
    "sparse": (Primitive.LIST, (TENSOR, TENSOR, TENSOR), TENSOR),
    "is_sparse": (Primitive.IS_LIST, (TENSOR,), PLAIN),
}
_SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_ARITHMETIC = {
    "+": Primitive.ADD,
    "-": Primitive.SUBTRACT,
    "*": Primitive.MULTIPLY,
    "/": Primitive.DIVIDE,
    "//": Primitive.FLOOR_DIVIDE,
    "==": Primitive.EQUAL,
    "<": Primitive.LESS,
}
_CONSTANT_TYPES = (str, bytes, int, float, type(None))
_OPPOSITES = {"!=": "==", ">=": "<", "<=": ">"}


class Library(Protocol):
    """What an expression can call. Each method raises `Mistake`."""

    def callee(self, name: str) -> Op: ...
    def op_for(self, symbol: str) -> Op: ...
    def helper(
        self, name: str, kinds: Sequence[Kind], eager: bool, caller: Formula | None = None
    ) -> tuple[Routine, Kind]: ...


class Lowering:
    def __init__(self, library: Library, eager: bool = False) -> None:
        self.steps = Steps()
        #: The attrs that `**attrs` stands for.
        self.attrs: Scope = {}
        self.eager = eager
        self._library = library
        self._formula: Formula | None = None

    def formula(self, formula: Formula, scope: Scope, then: Callable[[Term], Term]) -> Term:
        """`then` checks or converts the value, and its mistakes are the formula's too."""
        self._formula = formula
        try:
            return then(self.value(parse_expression(formula), scope))
        except Mistake as mistake:
            raise invalid_rule(formula.location, *mistake.args) from None
        except RecursionError:
            raise too_deep(formula.location) from None

    def op(self, name: str, *inputs: Term) -> Term:
        return apply(self.steps, self._library.callee(name), inputs, {})

    def invoke(self, name: str, *arguments: Term, caller: Formula | None = None) -> Term:
        kinds = [argument.kind for argument in arguments]
        routine, kind = self._library.helper(name, kinds, self.eager, caller)
        return self.steps.add(kind, Invoke, routine, tuple(map(self.steps.operand, arguments)))

    def value(self, node: ast.expr, scope: Scope) -> Term:
        steps = self.steps
        match node:
            case ast.Name():
                return self._name(node.id, scope)
            case ast.Call() if term := self._call(node, scope):
                return term
            case ast.Constant() if isinstance(node.value, _CONSTANT_TYPES):
                return _constant(node.value)
            case ast.Attribute():
                return self._field(node.value, node.attr, scope)
            case ast.List(items) | ast.Tuple(items):
                return self._list(items, scope)
            case ast.ListComp(element, [loop]):
                return self._comprehension(element, loop, scope)
            case ast.Subscript(owner, index):
                return self._subscript(self.value(owner, scope), index, scope)
            case ast.IfExp(test, then, otherwise):
                choices = (partial(self.value, it, scope) for it in (then, otherwise))
                return steps.branch(self.value(test, scope), *choices)
            case ast.BoolOp(op_node, values):
                return self._logic(isinstance(op_node, ast.And), values, scope)
            case ast.UnaryOp(ast.Not(), operand):
                return self._not(self.value(operand, scope))
            case ast.UnaryOp(ast.USub(), operand):
                term = self.value(operand, scope)
                if term.kind.is_tensor:
                    return apply(steps, self._library.op_for("neg"), [term], {})
                return self._binary("*", literal(-1), term)
            case ast.BinOp(left, op_node, right) if type(op_node) in _SYMBOLS:
                terms = self.value(left, scope), self.value(right, scope)
                return self._binary(_SYMBOLS[type(op_node)], *terms)
            case ast.Compare(left, [op_node], [right]):
                return self._compare(op_node, self.value(left, scope), self.value(right, scope))
        hint = "use calls, operators, lists, `a if c else b` and `[f(x) for x in xs]`"
        raise Mistake(f"a rule cannot hold `{ast.unparse(node)[:80]}`", hint)

    def _call(self, node: ast.Call, scope: Scope) -> Term | None:
        if not isinstance(node.func, ast.Name):
            return None
        if names_op(name := node.func.id):
            op = self._library.callee(name)
            inputs = [self.value(it, scope) for it in node.args]
            attrs = self._attrs(op, node.keywords, scope) if node.keywords else {}
            return apply(self.steps, op, inputs, attrs)
        if node.keywords:
            return None
        match name, node.args:
            case "function", [like, ast.Lambda(parameters, body)]:
                return self._trace(self.value(like, scope), parameters, body, scope)
        return self._function(name, [self.value(it, scope) for it in node.args])

    def _field(self, owner: ast.expr, field: str, scope: Scope) -> Term:
        if isinstance(owner, ast.Name):
            name = f"{owner.id}.{field}"
            if name in scope or (owner.id in ("grad", "given") and owner.id not in scope):
                return self._name(name, scope)
        return self._output(self.value(owner, scope), field)

    def _name(self, name: str, scope: Scope) -> Term:
        # `in_` stands for `in`, which Python's syntax keeps for itself.
        if read := scope.get(name) or scope.get(name.removesuffix("_")):
            return read()
        if name not in CONSTANTS and name != "eager":
            raise Mistake(f'there is nothing named "{name}" here', suggest(name, scope))
        return literal(self.eager if name == "eager" else CONSTANTS[name])

    def _attrs(self, op: Op, keywords: Sequence[ast.keyword], scope: Scope) -> dict[str, Term]:
        taken = {attr.name for attr in op.attrs if not attr.inferred_from}
        attrs = {
            it.arg if it.arg in taken else it.arg.removesuffix("_"): self.value(it.value, scope)
            for it in keywords
            if it.arg
        }
        for bundle in (it.value for it in keywords if not it.arg):
            if not isinstance(bundle, ast.Name) or bundle.id != "attrs":
                raise Mistake("only `attrs` can follow **", "write **attrs")
            shared = [name for name in self.attrs if name in taken and name not in attrs]
            attrs |= {name: self.attrs[name]() for name in shared}
        return attrs

    def _function(self, name: str, arguments: Sequence[Term]) -> Term:
        if name == "parts" and len(arguments) == 1:
            return Term(TENSORS, self.steps.operand(arguments[0]))
        if name in CONSTANTS and len(arguments) == 1 and not arguments[0].kind.is_tensor:
            return as_tensor(self.steps, arguments[0], literal(CONSTANTS[name]))
        if name not in _FUNCTIONS:
            return self.invoke(name, *arguments, caller=self._formula)
        primitive, kinds, result = _FUNCTIONS[name]
        if len(arguments) != len(kinds) or not all(
            term.kind != TENSOR if kind is None else term.kind == kind or term.is_blank
            for term, kind in zip(arguments, kinds, strict=True)
        ):
            words = {TENSOR: "a tensor", TENSORS: "tensors", PLAIN: "a plain value", None: "a list"}
            hint = f"pass {', '.join(words[kind] for kind in kinds)}"
            raise Mistake(f"{name} cannot take these arguments", hint)
        return self.steps.compute(primitive, *arguments, kind=result)

    def _trace(self, like: Term, parameters: ast.arguments, body: ast.expr, scope: Scope) -> Term:
        if like.kind != TENSORS or len(parameters.args) != 1:
            raise Mistake("this is no function", "write function(tensors, lambda xs: [...])")
        operand, slot = self.steps.operand(like), self.steps.slot()
        inner = bound(scope, [parameters.args[0].arg], [Term(TENSORS, slot)])
        block, result = self.steps.block(lambda: self.value(body, inner))
        if result.kind != TENSORS:
            raise Mistake("a function gives a list of tensors", "put its result in brackets")
        return self.steps.add(PLAIN, Trace, slot, operand, block)

    def _output(self, outputs: Term, name: str | int) -> Term:
        if not outputs.kind.op or outputs.kind.depth:
            raise Mistake("only an op with several outputs has fields", f"remove .{name}")
        args = self._library.callee(outputs.kind.op).outputs
        for index, arg in enumerate(args):
            if name in (index, arg.name, f"{arg.name}_"):
                return self.steps.compute(
                    Primitive.ITEM, outputs, literal(index), kind=kind_of(arg)
                )
        hint = suggest(str(name), [arg.name for arg in args])
        raise Mistake(f'{outputs.kind.op} has no output "{name}"', hint)

    def _list(self, items: Sequence[ast.expr], scope: Scope) -> Term:
        if not any(isinstance(item, ast.Starred) for item in items):
            return list_of([self.value(item, scope) for item in items])
        runs = [
            self.value(it.value, scope) if isinstance(it, ast.Starred) else self._list([it], scope)
            for it in items
        ]
        inside(kind := common_kind(runs))
        return self.steps.compute(Primitive.FLATTEN, list_of(runs), kind=kind)

    def _comprehension(self, element: ast.expr, loop: ast.comprehension, scope: Scope) -> Term:
        match loop.target, loop.iter:
            case ast.Name(name), source:
                names, sources = [name], [source]
            case ast.Tuple(targets), ast.Call(ast.Name("zip"), sources, []):
                names = [it.id for it in targets if isinstance(it, ast.Name)]
            case _:
                names, sources = [], []
        if not names or len(names) != len(sources):
            raise Mistake("cannot read this loop", "write `for x in xs` or `for x, y in zip(a, b)`")
        # A filter gives a list of one item or none, and these are joined.
        body = element
        if loop.ifs:
            body = ast.IfExp(ast.BoolOp(ast.And(), loop.ifs), ast.List([body]), ast.List([]))
        lists = [self.value(it, scope) for it in sources]
        result = self.steps.each(lists, lambda *items: self.value(body, bound(scope, names, items)))
        if loop.ifs:
            return self.steps.compute(Primitive.FLATTEN, result, kind=inside(result.kind))
        return result

    def _subscript(self, owner: Term, index: ast.expr, scope: Scope) -> Term:
        if isinstance(known := owner.operand, Literal) and not isinstance(
            known.value, tuple | bytes
        ):
            raise Mistake("this value has no items", "index a list, a string or a tensor")
        if isinstance(index, ast.Slice) and not index.step:
            ends = [
                self.value(it, scope) if it else literal(None) for it in (index.lower, index.upper)
            ]
            if owner.kind == TENSOR:
                return self._strided(owner, ends[0], ends[1], is_item=False)
            return self.steps.compute(Primitive.SLICE, owner, *ends, kind=owner.kind)
        position = self.value(index, scope)
        if owner.kind == TENSOR:
            return self._strided(owner, position, position, is_item=True)
        if position.kind.is_tensor:
            raise Mistake("a tensor cannot index a list", "use a plain number")
        if owner.kind.op and not owner.kind.depth:
            number = position.operand.value if isinstance(position.operand, Literal) else None
            return self._output(owner, number if isinstance(number, int) else "?")
        return self.steps.compute(Primitive.ITEM, owner, position, kind=inside(owner.kind))

    def _strided(self, tensor: Term, start: Term, stop: Term, is_item: bool) -> Term:
        """Indexes or slices the first dimension."""
        ends = [list_of([literal(0) if it.is_blank else it]) for it in (start, stop)]
        flags = {"begin": start.is_blank, "end": stop.is_blank, "shrink_axis": is_item}
        attrs = {f"{name}_mask": literal(1) for name, is_set in flags.items() if is_set}
        inputs = [tensor, *ends, list_of([literal(1)])]
        return apply(self.steps, self._library.callee("StridedSlice"), inputs, attrs)

    def _not(self, term: Term) -> Term:
        if term.kind.is_tensor:
            return self.op("LogicalNot", term)
        return self.steps.compute(Primitive.NOT, term)

    def _logic(self, is_and: bool, nodes: Sequence[ast.expr], scope: Scope) -> Term:
        """Stops early on plain values, as Python does. Tensors are all computed."""
        first = self.value(nodes[0], scope)
        if first.kind.is_tensor:
            combine = partial(self.op, "LogicalAnd" if is_and else "LogicalOr")
            return reduce(combine, [self.value(node, scope) for node in nodes[1:]], first)
        if len(nodes) == 1:
            return first
        rest = partial(self._logic, is_and, nodes[1:], scope)
        if isinstance(first.operand, Literal):
            return rest() if bool(first.operand.value) == is_and else first
        steps, decided = self.steps, literal(not is_and)
        undecided, term = steps.block(rest)
        # The rest may be a tensor, and then so is the whole.
        short, _ = steps.block(
            lambda: as_tensor(steps, decided, None) if term.kind.is_tensor else decided
        )
        blocks = (undecided, short) if is_and else (short, undecided)
        return steps.add(term.kind, Branch, steps.operand(first), *blocks)

    def _compare(self, op: ast.cmpop, left: Term, right: Term) -> Term:
        if type(op) in _SYMBOLS:
            return self._binary(_SYMBOLS[type(op)], left, right)
        if isinstance(op, ast.Is | ast.IsNot) and right.operand == Literal(None):
            result = self.steps.compute(Primitive.IS_NONE, left)
        elif isinstance(op, ast.In | ast.NotIn) and left.kind == right.kind == PLAIN:
            result = self.steps.compute(Primitive.CONTAINS, right, left)
        else:
            raise Mistake("cannot compare these", "`is` takes none, and `in` takes plain values")
        return self._not(result) if isinstance(op, ast.IsNot | ast.NotIn) else result

    def _binary(self, symbol: str, left: Term, right: Term) -> Term:
        if left.kind.is_tensor or right.kind.is_tensor:
            return apply(self.steps, self._library.op_for(symbol), [left, right], {})
        if symbol in _OPPOSITES:
            return self._not(self._binary(_OPPOSITES[symbol], left, right))
        if symbol == ">":
            return self._binary("<", right, left)
        if symbol == "%":
            whole = self._binary("*", self._binary("//", left, right), right)
            return self._binary("-", left, whole)
        if symbol not in _ARITHMETIC or (symbol != "==" and (left.items or right.items)):
            raise Mistake(f"{symbol} cannot take these values", "to join lists, write [*a, *b]")
        return self.steps.compute(_ARITHMETIC[symbol], left, right)


def _constant(value: str | bytes | float | None) -> Term:
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise Mistake("this number does not fit 64 bits", "write it as a float")
    return literal(value.encode(errors="replace") if isinstance(value, str) else value)


def bound(scope: Scope, names: Sequence[str], terms: Sequence[Term]) -> Scope:
    inner: Scope = {name: partial(same, term) for name, term in zip(names, terms, strict=True)}
    return ChainMap(inner, scope) if scope else inner  # type: ignore[arg-type]


def same(term: Term) -> Term:
    return term
