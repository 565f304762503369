"""Prints lowered rules as Python functions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bindgen.backend import (
    Apply,
    Binding,
    Block,
    Branch,
    Compute,
    DType,
    Each,
    Invoke,
    Literal,
    Operand,
    Plain,
    Primitive,
    Routine,
    Slot,
    Source,
    Step,
    walk,
)
from bindgen_python import literals
from bindgen_python.layout import bracket

#: Primitives that have no effect, so that one which is used once can stand where it is used.
_EXPRESSIONS = {
    Primitive.FLATTEN: "flatten({})",
    Primitive.ITEM: "{}[{}]",
    Primitive.SLICE: "{}[{}:{}]",
    Primitive.LENGTH: "len({})",
    Primitive.RANGE: "list(range({}))",
    Primitive.PRODUCT: "product({})",
    Primitive.IS_LIST: "isinstance({}, list)",
    Primitive.SPLIT: "split({}, {})",
    Primitive.JOIN: 'b"".join({})',
    Primitive.DTYPE: "{}.dtype",
    Primitive.DIMS: "dims({})",
    Primitive.CONTAINS: "({1} in {0})",
    Primitive.IS_NONE: "({} is None)",
    Primitive.NOT: "(not {})",
    Primitive.EQUAL: "({} == {})",
    Primitive.LESS: "({} < {})",
    Primitive.ADD: "({} + {})",
    Primitive.SUBTRACT: "({} - {})",
    Primitive.MULTIPLY: "({} * {})",
    Primitive.DIVIDE: "({} / {})",
    Primitive.FLOOR_DIVIDE: "({} // {})",
}
_CALLS = {primitive for primitive, form in _EXPRESSIONS.items() if form[0] not in "({"}
_NEGATIONS = {
    "({1} in {0})": "({1} not in {0})",
    "({} is None)": "({} is not None)",
    "({} is {})": "({} is not {})",
    "({} == {})": "({} != {})",
    "(not {})": "{}",
}
#: The prefix of a parameter's name, and where a gradient finds its value.
_SOURCES = {
    Source.ARGUMENT: ("arg", ""),
    Source.INPUT: ("in", "inputs"),
    Source.OUTPUT: ("out", "outputs"),
    Source.ATTR: ("attr", "attrs"),
    Source.GRADIENT: ("grad", "grads"),
    Source.WANTED: ("wants", "wanted"),
}
_HELPERS = {
    *("flatten", "product", "split", "dims", "constant", "fail", "check", "op", "trace"),
    *("call", "pullback", "gradient_types"),
}
_LONGEST_INLINED = 48
_RETURN = "return {}"


def with_callees(routines: Iterable[Routine]) -> list[Routine]:
    """The routines and all that they invoke, each after those that it invokes."""
    found: dict[str, Routine] = {}

    def include(routine: Routine) -> None:
        if routine.name not in found:
            for step in walk(routine.body):
                if isinstance(step, Invoke):
                    include(step.routine)
            found[routine.name] = routine

    for routine in routines:
        include(routine)
    return list(found.values())


class Printer:
    """Prints the routines of one module, and collects the constants that they share."""

    def __init__(self) -> None:
        self.constants: dict[str, str] = {}  # the name of each value
        self._counts: Counter[str] = Counter()

    def constant(self, stem: str, value: str) -> str:
        if value not in self.constants:
            self._counts[stem] += 1
            self.constants[value] = f"{stem}_{self._counts[stem]}"
        return self.constants[value]

    def function(self, routine: Routine, is_gradient: bool) -> str:
        return _Function(self, routine, is_gradient).text()


def imported_names(text: str) -> list[str]:
    """What printed routines and their constants need of the runtime."""
    called = [name for name in _HELPERS if re.search(rf"{name}\((?<![\w.]{name}\()", text)]
    return ["DType"] * ("DType." in text) + sorted(called)


class _Function:
    def __init__(self, module: Printer, routine: Routine, is_gradient: bool) -> None:
        self._module, self._routine = module, routine
        self._lines: list[str] = []
        self._texts = {
            it.slot.number: f"{_SOURCES[it.source][0]}_{it.name}" for it in routine.parameters
        }
        self._parameters = list(self._texts.values())
        #: A gradient fetches a value in the block that needs it, as that may mean computing it.
        self._unfetched: dict[int, Binding] = {}
        if is_gradient:
            self._parameters = [place for _, place in _SOURCES.values() if place]
            self._unfetched = {it.slot.number: it for it in routine.parameters}
        self._uses = [0] * routine.slot_count
        self._count_uses(routine.body)
        self._negations: dict[str, str] = {}
        self._indent = 0

    def _count_uses(self, block: Block) -> None:
        """From last to first, so that what only a dead step uses is dead as well."""
        self._count([block.result])
        for step in reversed(block.steps):
            if not self._is_dead(step):
                self._count(_operands(step))
                for inner in _blocks(step):
                    self._count_uses(inner)

    def _count(self, operands: Iterable[Operand]) -> None:
        for operand in operands:
            if isinstance(operand, Slot):
                self._uses[operand.number] += 1

    def _is_dead(self, step: Step) -> bool:
        return not self._uses[step.target.number] and _is_pure(step)

    def text(self) -> str:
        parameters = [f"{name}: Any" for name in self._parameters]
        self._lines.append(bracket(f"def {self._routine.name}(", parameters, ") -> Any:", 0))
        self._block(self._routine.body, _RETURN)
        return "\n".join(self._lines)

    def _line(self, text: str) -> None:
        self._lines.append(" " * self._indent + text)

    def _block(self, block: Block, sink: str) -> None:
        """`sink` is the statement that takes the block's result."""
        unfetched = dict(self._unfetched)
        self._indent += 4
        self._steps(block, sink)
        self._indent -= 4
        self._unfetched = unfetched

    def _steps(self, block: Block, sink: str) -> None:
        for step in block.steps:
            is_result = step is block.steps[-1] and block.result == step.target
            if is_result and isinstance(block.result, Slot) and isinstance(step, _SINKABLE):
                self._step(step, sink)
                return
            if not self._is_dead(step):
                self._step(step, None)
        self._line("pass" if sink == "{}" else sink.format(self._bare(block.result)))

    def _step(self, step: Step, sink: str | None) -> None:
        number = step.target.number
        name = self._texts[number] = f"v{number}"
        may_inline = not sink and self._uses[number] == 1
        sink = sink or (f"{name} = {{}}" if self._uses[number] else "{}")
        if isinstance(step, Branch):
            condition = self._bare(step.condition)
            if sink not in (_RETURN, "{}") and sink.startswith(name):
                self._line(f"{name}: Any")
            self._line(f"if {condition}:")
            self._block(step.then, sink)
            if sink == _RETURN:
                self._steps(step.otherwise, sink)
            else:
                self._line("else:")
                self._block(step.otherwise, sink)
        elif isinstance(step, Each):
            lists = list(map(self._text, step.lists))
            self._texts |= {it.number: f"v{it.number}" for it in step.items}
            targets = ", ".join(map(self._text, step.items))
            source = f"zip({', '.join(lists)}, strict=True)" if lists[1:] else lists[0]
            self._line(f"{name}: Any = []")
            self._line(f"for {targets} in {source}:")
            self._block(step.body, f"{name}.append({{}})")
        elif isinstance(step, _SINKABLE):
            head, items, tail = self._expression(step)
            flat = f"{head}{', '.join(items)}{tail}"
            if may_inline and _is_pure(step) and len(flat) <= _LONGEST_INLINED:
                self._texts[number] = flat
                return
            before, _, after = sink.partition("{}")
            if before == f"{name} = " and not (items and head[-1] == "("):
                before = f"{name}: Any = "
            head = head if items or tail else _unwrapped(head)
            self._line(bracket(before + head, items, tail + after, self._indent))
        else:
            like = self._text(step.like)
            arguments = self._texts[step.arguments.number] = f"v{step.arguments.number}"
            self._line(f"def body_{number}({arguments}: Any) -> Any:")
            self._block(step.body, _RETURN)
            self._line(sink.format(f"trace(body_{number}, {like})"))

    def _expression(self, step: Apply | Compute | Invoke) -> tuple[str, Sequence[str], str]:
        if isinstance(step, Invoke):
            return f"{step.routine.name}(", list(map(self._bare, step.arguments)), ")"
        if isinstance(step, Apply):
            op = self._module.constant(*_op_constant(step.op, *[name for name, _ in step.attrs]))
            groups = [step.inputs, [value for _, value in step.attrs]][: 1 + bool(step.attrs)]
            return f"{op}.run(", [literals.flat_tuple([*map(self._bare, it)]) for it in groups], ")"
        primitive, arguments = step.primitive, step.arguments
        if primitive is Primitive.LIST:
            return "[", list(map(self._bare, arguments)), "]"
        if primitive not in _EXPRESSIONS:
            return f"{primitive.value}(", list(map(self._bare, arguments)), ")"
        texts, form = list(map(self._text, arguments)), _EXPRESSIONS[primitive]
        values = [it.value for it in arguments if isinstance(it, Literal)]
        if primitive is Primitive.EQUAL and any(isinstance(it, DType | None) for it in values):
            form = "({} is {})"
        elif primitive is Primitive.CONTAINS and _are_dtypes(arguments[0]):
            texts[0] = self._module.constant("DTYPES", f"frozenset({texts[0]})")
        elif primitive is Primitive.NOT and texts[0] in self._negations:
            return self._negations[texts[0]], (), ""
        elif primitive is Primitive.SLICE:
            texts = ["" if it == "None" else it for it in texts]
        if form in _NEGATIONS:
            self._negations[form.format(*texts)] = _NEGATIONS[form].format(*texts)
        if primitive in _CALLS:
            texts = list(map(_unwrapped, texts))
        return form.format(*texts), (), ""

    def _text(self, operand: Operand) -> str:
        if isinstance(operand, Literal):
            return _plain(operand.value)
        text = self._texts[operand.number]
        if it := self._unfetched.pop(operand.number, None):
            key = f'"{it.name}"' if it.source is Source.ATTR else it.position
            self._line(f"{text} = {_SOURCES[it.source][1]}[{key}]")
        return text

    def _bare(self, operand: Operand) -> str:
        return _unwrapped(self._text(operand))


_SINKABLE = (Apply, Compute, Invoke, Branch)


@lru_cache(maxsize=1 << 10)
def _op_constant(op: str, *attrs: str) -> tuple[str, str]:
    """The stem of the constant's name, and its value."""
    stem = "_" + re.sub(r"\W", "_", op, flags=re.ASCII)
    return stem, f"op({', '.join(map(literals.string, (op, *attrs)))})"


def _unwrapped(text: str) -> str:
    """Without the parentheses around it, if they are one pair."""
    if text[:1] != "(" or text[-1] != ")":
        return text
    depth = 0
    for character in text[:-1]:
        if not (depth := depth + (character == "(") - (character == ")")):
            return text
    return text[1:-1]


def _are_dtypes(operand: Operand) -> bool:
    items = operand.value if isinstance(operand, Literal) else None
    return isinstance(items, tuple) and all(isinstance(it, DType) for it in items)


def _plain(value: Plain) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_plain, value))}]"
    if isinstance(value, bytes):
        return literals.byte_string(value)
    return "None" if value is None else literals.scalar(value)


def _is_pure(step: Step) -> bool:
    return isinstance(step, Compute) and (
        step.primitive in _EXPRESSIONS or step.primitive is Primitive.LIST
    )


def _operands(step: Step) -> Sequence[Operand]:
    if isinstance(step, Apply):
        return [*step.inputs, *[value for _, value in step.attrs]]
    if isinstance(step, (Compute, Invoke)):
        return step.arguments
    if isinstance(step, Branch):
        return [step.condition]
    return step.lists if isinstance(step, Each) else [step.like]


def _blocks(step: Step) -> tuple[Block, ...]:
    if isinstance(step, Branch):
        return step.then, step.otherwise
    return () if isinstance(step, (Apply, Compute, Invoke)) else (step.body,)
