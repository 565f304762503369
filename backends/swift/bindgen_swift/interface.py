"""What callers see of an op: its generic parameters, parameters and results."""

from functools import lru_cache
from typing import NamedTuple

from bindgen.backend import Arg, Attr, AttrKind, DType, Namer, Op, Role, Scalar, plan_call
from bindgen_swift.enums import EnumView
from bindgen_swift.literals import literal
from bindgen_swift.names import TUPLE_LABELS, TYPES, VALUES, assign, bare
from bindgen_swift.scalars import PAIRS, SCALARS, constraint_name

_ATTR_TYPES = {
    AttrKind.STRING: "any BytesConvertible",
    AttrKind.INT: "Int",
    AttrKind.FLOAT: "Float",
    AttrKind.BOOL: "Bool",
    AttrKind.TYPE: "DataType",
    AttrKind.SHAPE: "TensorShape",
    AttrKind.TENSOR: "any TensorSource",
    AttrKind.FUNC: "Function",
}


class Generic(NamedTuple):
    name: str
    allowed: frozenset[DType]
    declaration: str


class Slot(NamedTuple):
    """A parameter or a result."""

    member: Arg | Attr
    name: str  # with backticks where it needs them
    type: str
    labelled: bool
    default: str | None = None

    @property
    def declaration(self) -> str:
        text = f"{self.name}: {self.type}" if self.labelled else f"_ {self.name}: {self.type}"
        return text if self.default is None else f"{text} = {self.default}"

    def argument(self, value: str) -> str:
        return f"{bare(self.name)}: {value}" if self.labelled else value


class Form(NamedTuple):
    """One overload of a wrapper."""

    generics: list[str]
    parameters: list[Slot]
    arguments: list[str]  # that pass the parameters on to the main wrapper
    results: list[str]
    takes: str = ""  # "closures" or "operands", in place of functions or tensors


class Pair(NamedTuple):
    """An output's type attr that is the real or complex counterpart of an input's."""

    attr: str
    element: str


class Interface:
    def __init__(self, op: Op, enums: dict[str, EnumView], namer: Namer, add_on: str) -> None:
        self.op = op
        self.enums = enums
        self.plan = plan_call(op)
        #: The attrs that the op's functions determine.
        self.determined = {
            name
            for use in self.plan.functions
            if use.result_types and len(op.outputs) == 1
            for name in (use.result_types, use.result_shapes)
            if name
        }
        inputs = op.call_inputs
        attrs = op.attrs_with(Role.REQUIRED) + op.attrs_with(Role.OPTIONAL)

        self.type_scope = namer.local(op.name, "generic parameters")
        typed = [attr for attr in op.attrs if attr.kind is AttrKind.TYPE and not attr.is_list]
        names = assign(self.type_scope, TYPES, {a.name: a.api_name for a in typed}, "argument")
        #: By the attr's wire name.
        self.generics = {a.name: _generic(a.allowed, names[a.name], add_on) for a in typed}

        self.paired = self._pair(typed)

        self.value_scope = namer.local(op.name, "parameters", bare)
        members: list[Arg | Attr] = [*inputs, *attrs]
        #: By the wire name of the input or attr.
        self.names = assign(
            self.value_scope, VALUES, {m.name: m.api_name for m in members}, "value"
        )
        unlabelled = _unlabelled_count(inputs)
        self.parameters = [
            Slot(
                arg,
                self.names[arg.name],
                self._arg_type(arg, "any TensorProtocol"),
                i >= unlabelled,
            )
            for i, arg in enumerate(inputs)
        ] + [self._attr_slot(attr) for attr in attrs]

        claims = {arg.name: arg.api_name for arg in op.outputs}
        labels = assign(namer.local(op.name, "results"), TUPLE_LABELS, claims, "value")
        self.results = [
            Slot(arg, labels[arg.name], self._arg_type(arg, "AnyTensor"), len(op.outputs) > 1)
            for arg in op.outputs
        ]

    @property
    def result_types(self) -> list[str]:
        """One type, or the elements of a tuple."""
        return [slot.argument(slot.type) for slot in self.results] or ["Effect"]

    def _pair(self, typed: list[Attr]) -> Pair | None:
        inferred = [self.generics[it.name] for it in typed if it.role is Role.INFERRED]
        optional = [it.name for it in typed if it.role is Role.OPTIONAL]
        if len(inferred) != 1 or len(optional) != 1:
            return None
        member = PAIRS.get((inferred[0].allowed, self.generics[optional[0]].allowed))
        return Pair(optional[0], f"{inferred[0].name}.{member}") if member else None

    def _arg_type(self, arg: Arg, erased: str) -> str:
        if arg.type_attr:
            element = f"Tensor<{self.generics[arg.type_attr].name}>"
        else:
            element = f"Tensor<{SCALARS[arg.dtype]}>" if arg.dtype else erased
        return f"[{element}]" if arg.is_list else element

    def _attr_slot(self, attr: Attr) -> Slot:
        name, value = self.names[attr.name], attr.default
        if generic := self.generics.get(attr.name):
            is_paired = self.paired is not None and self.paired.attr == attr.name
            default = None
            if isinstance(value, DType) and not is_paired:
                default = f"{SCALARS[value]}.self"
            return Slot(attr, name, f"{generic.name}.Type", True, default)
        enum = self.enums.get(attr.name)
        item = enum.qualified if enum else _ATTR_TYPES[attr.kind]
        if attr.name in self.determined and value is None:
            return Slot(attr, name, f"[{item}]?", True, "nil")
        spell = enum.member if enum else literal
        default = None if value is None else spell(value)
        return Slot(attr, name, f"[{item}]" if attr.is_list else item, True, default)


@lru_cache(maxsize=1 << 10)
def _generic(choices: tuple[Scalar, ...], name: str, add_on: str) -> Generic:
    allowed = frozenset([value for value in choices if isinstance(value, DType)])
    return Generic(name, allowed, f"{name}: {constraint_name(allowed, add_on)}")


def _unlabelled_count(inputs: tuple[Arg, ...]) -> int:
    """The first input is the op's object. Operands such as `x` and `y` are peers, and all are."""
    operands = next((i for i, arg in enumerate(inputs) if len(arg.api_name) > 1), len(inputs))
    return max(operands, 1)
