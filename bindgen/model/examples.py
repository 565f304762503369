"""An op's example: calls with small literal inputs, and their results. See docs/site.md."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from bindgen import limits
from bindgen.diagnostics import suggest
from bindgen.model.example_values import Constant, Element, attr_value, constant, dtype_for, plain
from bindgen.model.facts import Formula
from bindgen.model.ops import Arg, Attr, Op, Role
from bindgen.model.rules.syntax import CONSTANTS, invalid_rule, names_op, parse_expression, too_deep
from bindgen.model.rules.terms import Mistake
from bindgen.model.values import DType, Value

_STATEMENT = re.compile(r"^(?:([a-z]\w*) *=(?!=))?([^\s#].*| .*)(?:\n[ )\]].*)*", re.M | re.ASCII)
_LONGEST_LIST = 100


class Variable(NamedTuple):
    """A constant, or one output of a call."""

    number: int  # unique in its example
    wanted: str  # the name that suits it, in any casing
    dtypes: tuple[DType, ...]  # of its tensor, or of each tensor of a list
    source: Arg | None = None  # the output that it holds


class Use(NamedTuple):
    """The value of a variable, or one tensor of a list."""

    variable: Variable
    position: int | None = None

    @property
    def is_list(self) -> bool:
        source = self.variable.source
        return self.position is None and source is not None and source.is_list

    @property
    def dtype(self) -> DType:
        return self.variable.dtypes[self.position or 0]


class Given(NamedTuple):
    """A constant. A backend writes it where it is used, or puts it in `variable` first."""

    variable: Variable
    value: Constant


class ExampleCall(NamedTuple):
    op: Op
    #: By wire name, in the order of `op.call_inputs`. A list is a `Use` of one, or a `list`.
    inputs: Mapping[str, Given | Use | list[Given | Use]]
    attrs: Mapping[str, Value]  # by wire name: the required ones, and those that it sets
    outputs: tuple[Variable, ...]


class Shown(NamedTuple):
    """The example prints this tensor, and says that it is `value`."""

    use: Use
    value: Constant


#: A `Given` among the steps is a constant that the example names, for a later `Use`.
ExampleStep: TypeAlias = Given | ExampleCall | Shown


class Example(NamedTuple):
    steps: tuple[ExampleStep, ...]
    used: frozenset[int]  # the variables that some step reads

    @property
    def ops(self) -> set[str]:
        return {step.op.name for step in self.steps if isinstance(step, ExampleCall)}


def lower_example(op: Op, example: Formula, find: Callable[[str], Op | None]) -> Example:
    """Raises `BindgenError` for an example that is wrong."""
    if len(example.text) > limits.FORMULA_LENGTH:
        raise limits.exceeded(example.location, "the length of an example", limits.FORMULA_LENGTH)
    lowering = _Lowering(lambda name: op if name == op.name else find(name))
    try:
        for match in _STATEMENT.finditer(example.text):
            text = example.text[match.start(2) : match.end()]
            lowering.statement(match[1], parse_expression(Formula("", text, example.location)))
        return lowering.finish(op)
    except Mistake as mistake:
        raise invalid_rule(example.location, *mistake.args) from mistake
    except RecursionError as cause:
        raise too_deep(example.location) from cause


class _Literal(NamedTuple):
    """Plain values, whose dtype the op may yet decide."""

    dims: tuple[int, ...]
    elements: tuple[Element, ...]
    dtype: DType | None = None


_Term: TypeAlias = _Literal | Use | ExampleCall


class _Lowering:
    def __init__(self, find: Callable[[str], Op | None]) -> None:
        self._find = find
        self._steps: list[ExampleStep] = []
        self._names: dict[str, Use | ExampleCall] = {}
        self._attr_sets: dict[str, list[ast.keyword]] = {}
        self._used: set[int] = set()
        self._count = 0

    def statement(self, name: str | None, node: ast.expr) -> None:
        if name and (name in CONSTANTS or name in self._names or name in self._attr_sets):
            raise Mistake(f'the name "{name}" is taken', "choose another")
        match node:
            case ast.Call(ast.Name("attrs"), [], keywords) if name:
                self._attr_sets[name] = self._keywords(keywords)
            case _ if name:
                term = self._term(node, name)
                if isinstance(term, _Literal):
                    dtype = term.dtype or dtype_for(term.elements, None)
                    self._steps.append(given := self._given(term, dtype, name))
                    term = Use(given.variable)
                self._names[name] = term
            case ast.Compare(left, [ast.Eq()], [result]):
                self._show(self._term(left), result)
            case ast.Call(ast.Name(called)) if names_op(called):
                self._term(node)
            case _:
                hint = "write a call, `name = ...`, or `call == result`"
                raise Mistake(f"`{ast.unparse(node)}` does nothing in an example", hint)

    def finish(self, op: Op) -> Example:
        example = Example(tuple(self._steps), frozenset(self._used))
        if op.name not in example.ops:
            raise Mistake(
                f"this example does not call {op.name}", "move it to the op that it calls"
            )
        if not any(isinstance(step, Shown) for step in self._steps):
            raise Mistake("this example shows no result", "end it with `call == result`")
        for step in self._steps:
            if isinstance(step, Given) and step.variable.number not in self._used:
                raise Mistake(f'this example never uses "{step.variable.wanted}"', "remove it")
        return example

    def _variable(self, wanted: str, dtypes: tuple[DType, ...], source: Arg | None) -> Variable:
        self._count += 1
        return Variable(self._count, wanted, dtypes, source)

    def _given(self, literal: _Literal, dtype: DType, wanted: str) -> Given:
        value = constant(dtype, literal.dims, literal.elements)
        return Given(self._variable(wanted, (dtype,), None), value)

    def _term(self, node: ast.expr, name: str = "") -> _Term:
        match node:
            case ast.Name(known) if known not in CONSTANTS:
                if known not in self._names:
                    hint = suggest(known, self._names, f"add a line `{known} = ...` above")
                    raise Mistake(f'this example does not define "{known}"', hint)
                return self._names[known]
            case ast.Call(ast.Name(called), arguments, keywords) if names_op(called):
                call = self._call(called, arguments, self._keywords(keywords), name)
                return Use(call.outputs[0]) if len(call.outputs) == 1 else call
            case ast.Call(ast.Name(label), [value], []) if isinstance(
                dtype := CONSTANTS.get(label), DType
            ):
                return _Literal(*plain(value), dtype)
            case ast.Attribute(owner, output):
                term = self._term(owner)
                outputs = term.outputs if isinstance(term, ExampleCall) else ()
                known_outputs = {it.source.name: it for it in outputs if it.source}
                if output not in known_outputs:
                    hint = suggest(output, known_outputs, "only a call with several has names")
                    raise Mistake(f'there is no output "{output}" here', hint)
                return Use(known_outputs[output])
            case ast.Subscript(owner, ast.Constant(int(position))):
                term = self._term(owner)
                if not (isinstance(term, Use) and term.is_list):
                    raise Mistake("only a list of tensors takes an index", "use an op to slice")
                if position >= len(term.variable.dtypes):
                    raise Mistake(f"this list has no tensor {position}", "count from 0")
                return Use(term.variable, position)
            case _:
                return _Literal(*plain(node))

    def _keywords(self, keywords: list[ast.keyword]) -> list[ast.keyword]:
        flat: list[ast.keyword] = []
        for keyword in keywords:
            name = keyword.value.id if isinstance(keyword.value, ast.Name) else ""
            if not keyword.arg and name not in self._attr_sets:
                raise Mistake("`**` needs a set of attrs", "define one with `name = attrs(...)`")
            flat += [keyword] if keyword.arg else self._attr_sets[name]
            if len({it.arg for it in flat}) < len(flat):
                raise Mistake("an attr is given twice", "keep one")
        return flat

    def _call(
        self, name: str, arguments: list[ast.expr], keywords: list[ast.keyword], wanted: str
    ) -> ExampleCall:
        if not (op := self._find(name)):
            raise Mistake(f'there is no op "{name}"', "`bindgen ir` lists the ops")
        if op.has_refs or op.removal:
            raise Mistake(f"an example cannot call {name}", "use an op that runs eagerly")
        if len(arguments) != len(op.inputs):
            order = ", ".join(arg.name for arg in op.inputs)
            message = f"{name} takes {len(op.inputs)} inputs, not {len(arguments)}"
            raise Mistake(message, f"pass its inputs by position ({order}), and attrs by name")
        attrs = _attrs(op, keywords)
        terms = {
            arg.name: self._operands(op, arg, node)
            for arg, node in zip(op.inputs, arguments, strict=True)
        }
        values = {it.name: it.default for it in op.attrs if it.default is not None} | attrs
        inputs = {arg.name: self._input(op, arg, terms) for arg in op.call_inputs}
        values |= _inferred(op, inputs)
        is_single = len(op.outputs) == 1
        outputs = tuple(
            self._variable((is_single and wanted) or arg.api_name, _dtypes(arg, values), arg)
            for arg in op.outputs
        )
        self._steps.append(call := ExampleCall(op, inputs, attrs, outputs))
        return call

    def _operands(self, op: Op, arg: Arg, node: ast.expr) -> list[_Literal | Use]:
        is_written_out = arg.is_list and isinstance(node, ast.List)
        operands: list[_Literal | Use] = []
        for item in node.elts if is_written_out and isinstance(node, ast.List) else [node]:
            term = self._term(item)
            if isinstance(term, ExampleCall):
                hint = "choose an output, as in Op(x).name"
                raise Mistake(f"{term.op.name} does not give one tensor", hint)
            if (isinstance(term, Use) and term.is_list) != (arg.is_list and not is_written_out):
                wanted = "a list of tensors" if arg.is_list else "one tensor"
                raise Mistake(f'"{arg.name}" of {op.name} takes {wanted}', "check the brackets")
            if isinstance(term, Use):
                self._used.add(term.variable.number)
            operands.append(term)
        return operands

    def _input(
        self, op: Op, arg: Arg, terms: Mapping[str, list[_Literal | Use]]
    ) -> Given | Use | list[Given | Use]:
        attr = op.attr(arg.type_attr) if arg.type_attr else None
        sharing = [
            term
            for it in op.inputs
            if attr and it.type_attr == attr.name
            for term in terms[it.name]
        ]
        shared = arg.dtype or next((term.dtype for term in sharing if term.dtype), None)
        if sharing and not shared:
            literals = [term for term in sharing if isinstance(term, _Literal)]
            shared = dtype_for([it for term in literals for it in term.elements], attr)
        operands: list[Given | Use] = []
        for term, letter in zip(terms[arg.name], cycle(ascii_lowercase)):
            if isinstance(term, Use):
                operands.append(term)
            else:
                dtype = term.dtype or shared or dtype_for(term.elements, None)
                operands.append(self._given(term, dtype, letter if arg.is_list else arg.api_name))
        is_whole = not arg.is_list or any(isinstance(it, Use) and it.is_list for it in operands)
        return operands[0] if is_whole else operands

    def _show(self, term: _Term, result: ast.expr) -> None:
        if isinstance(term, _Literal) or (isinstance(term, Use) and not term.variable.source):
            raise Mistake("this result comes from no op", "write `call == result`")
        if isinstance(term, ExampleCall):
            parts = [Use(output) for output in term.outputs]
        elif term.is_list:
            parts = [Use(term.variable, index) for index in range(len(term.variable.dtypes))]
        else:
            self._used.add(term.variable.number)
            self._steps.append(Shown(term, constant(term.dtype, *plain(result))))
            return
        if not isinstance(result, ast.Tuple | ast.List) or len(result.elts) != len(parts):
            hint = "list a value for each, in order"
            raise Mistake(f"this call has {len(parts)} results", hint)
        for part, value in zip(parts, result.elts, strict=True):
            self._show(part, value)


def _attrs(op: Op, keywords: list[ast.keyword]) -> dict[str, Value]:
    known = {attr.name: attr for attr in op.attrs if attr.role is not Role.INFERRED}
    values = {}
    for keyword in keywords:
        name = keyword.arg or ""
        name = name if name in known else name.removesuffix("_")
        if name not in known:
            raise Mistake(f'{op.name} takes no attr "{name}"', suggest(name, known))
        values[name] = attr_value(op, known[name], keyword.value)
    for name, attr in known.items():
        # The result may depend on a default that a layer has changed.
        if (attr.role is Role.REQUIRED or attr.sends_default) and name not in values:
            raise Mistake(f'{op.name} needs the attr "{name}"', f"add {name}=...")
    return values


def _inferred(op: Op, inputs: Mapping[str, Given | Use | list[Given | Use]]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for arg in op.inputs:
        given = inputs[arg.name]
        dtypes = tuple(
            dtype
            for it in (given if isinstance(given, list) else [given])
            for dtype in (
                [it.dtype] if isinstance(it, Use) and not it.is_list else it.variable.dtypes
            )
        )
        if arg.dtype and set(dtypes) - {arg.dtype}:
            hint = f"give {arg.dtype.label} values"
            raise Mistake(f'"{arg.name}" of {op.name} has another type', hint)
        for attr, value in _implied(op, arg, dtypes):
            size = value if isinstance(value, int) else len(dtypes)
            is_short = (attr.minimum or 0) > size
            is_refused = attr.allowed and not set(attr.allowed).issuperset(dtypes)
            if is_short or is_refused or values.setdefault(attr.name, value) != value:
                hint = f'check the types and lengths of the inputs that give "{attr.name}"'
                raise Mistake(f'"{arg.name}" of {op.name} cannot take this', hint)
    return values


def _implied(op: Op, arg: Arg, dtypes: tuple[DType, ...]) -> Iterator[tuple[Attr, Value]]:
    if arg.type_list_attr:
        yield op.attr(arg.type_list_attr), dtypes
    if arg.number_attr:
        yield op.attr(arg.number_attr), len(dtypes)
    for dtype in dtypes if arg.type_attr else ():
        yield op.attr(arg.type_attr or ""), dtype


def _dtypes(output: Arg, values: Mapping[str, Value]) -> tuple[DType, ...]:
    held = output.dtype or values.get(output.type_attr or output.type_list_attr or "")
    count = values[output.number_attr] if output.number_attr else 1
    if held is None or not isinstance(count, int) or not 0 <= count <= _LONGEST_LIST:
        hint = f"give it a type, and at most {_LONGEST_LIST} tensors"
        raise Mistake(f'an example cannot have this output "{output.name}"', hint)
    items = held if isinstance(held, tuple) else (held,) * count
    return tuple(item for item in items if isinstance(item, DType))
