"""Checks the text of an example, and turns it into steps. docs/site.md gives the notation."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from bindgen import limits
from bindgen.diagnostics import suggest
from bindgen.model.example_steps import (
    Closure,
    ExampleCall,
    ExampleStep,
    Given,
    Shown,
    Use,
    Variable,
)
from bindgen.model.example_steps import Example as Example
from bindgen.model.example_values import (
    Element,
    attr_values,
    constant,
    dtype_for,
    output_dtypes,
    plain,
)
from bindgen.model.facts import Formula
from bindgen.model.ops import Arg, Attr, Op
from bindgen.model.rules.syntax import CONSTANTS, invalid_rule, names_op, parse_expression, too_deep
from bindgen.model.rules.terms import Mistake
from bindgen.model.values import DType, Value

_STATEMENT = re.compile(r"^(?:([a-z]\w*) *=(?!=))?([^\n#].*)(?:\n[ \t)\]].*)*", re.M | re.ASCII)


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
        given = attr_values(op, keywords)
        attrs = {key: it for key, it in given.items() if not isinstance(it, ast.Lambda)}
        terms = {
            arg.name: self._operands(op, arg, node)
            for arg, node in zip(op.inputs, arguments, strict=True)
        }
        values = {it.name: it.default for it in op.attrs if it.default is not None} | attrs
        inputs = {arg.name: self._input(op, arg, terms) for arg in op.call_inputs}
        values |= _inferred(op, inputs)
        is_single = len(op.outputs) == 1
        outputs = tuple(
            self._variable((is_single and wanted) or arg.api_name, output_dtypes(arg, values), arg)
            for arg in op.outputs
        )
        functions = {k: self._closure(it) for k, it in given.items() if isinstance(it, ast.Lambda)}
        self._steps.append(call := ExampleCall(op, inputs, attrs, outputs, functions))
        return call

    def _closure(self, node: ast.Lambda) -> Closure:
        names, labels = [it.arg for it in node.args.args], map(ast.unparse, node.args.defaults)
        dtypes = [it for it in map(CONSTANTS.get, labels) if isinstance(it, DType)]
        if len(dtypes) != len(set(names)) or len(dtypes) != len(names):
            raise Mistake("each parameter needs a name and a dtype", "write lambda x=float: ...")
        parameters = [self._variable(n, (it,), None) for n, it in zip(names, dtypes, strict=True)]
        outer = self._steps, self._names
        self._steps, self._names = [], {it.wanted: Use(it) for it in parameters}
        nodes = node.body.elts if isinstance(node.body, ast.List) else [node.body]
        results = [term for term in map(self._term, nodes) if isinstance(term, Use)]
        calls = [step for step in self._steps if isinstance(step, ExampleCall)]
        self._steps, self._names = outer
        if len(results) < len(nodes) or any(
            call.functions or [it.is_list for it in call.op.outputs] != [False] for call in calls
        ):
            hint = "let it give parameters, or nested calls of ops that have one output"
            raise Mistake("this function is more than an example can show", hint)
        self._used.update(result.variable.number for result in results)
        return Closure(
            tuple(parameters), tuple(results), {it.outputs[0].number: it for it in calls}
        )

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
