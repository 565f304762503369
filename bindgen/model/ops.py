"""The immutable, language-neutral model of ops.

`name` is always the wire name, which TensorFlow receives. `api_name` is what callers see.
"""

from bisect import bisect_left
from enum import Enum
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from bindgen.diagnostics import Diagnostic, Location
from bindgen.model.exports import Export
from bindgen.model.facts import Behaviour, Formula, Gradient
from bindgen.model.values import AttrKind, DType, Scalar, Value

if TYPE_CHECKING:
    from bindgen.model.rules.book import RuleBook

_IS_REF = attrgetter("is_ref")


class Visibility(Enum):
    VISIBLE = "visible"
    HIDDEN = "hidden"
    SKIP = "skip"


class Role(Enum):
    INFERRED = "inferred"
    REQUIRED = "required"
    OPTIONAL = "optional"


class LengthKind(Enum):
    INPUT = "input"  # as long as the named input list
    COUNT = "count"  # the value of the named int attr
    TYPES = "types"  # as long as the named list(type) attr


class Length(NamedTuple):
    """Where a wrapper finds the length of an output list. It never names an inferred attr."""

    kind: LengthKind
    name: str


class Arg(NamedTuple):
    """An input or output. Exactly one of `dtype`, `type_attr` and `type_list_attr` is set."""

    name: str
    api_name: str
    description: str
    dtype: DType | None
    type_attr: str | None
    type_list_attr: str | None
    number_attr: str | None
    is_list: bool
    is_ref: bool
    length: Length | None  # set on output lists


class Attr(NamedTuple):
    name: str
    api_name: str
    description: str
    kind: AttrKind
    is_list: bool
    role: Role
    default: Value | None  # a tuple when `is_list`
    sends_default: bool  # TensorFlow knows another default or none, so wrappers must send this one
    allowed: tuple[Scalar, ...]  # strings or dtypes; empty allows any
    minimum: int | None  # of an int's value, or of a list's length
    inferred_from: tuple[str, ...]  # inputs, with lists that may be empty last


class Endpoint(NamedTuple):
    name: str  # dots separate namespaces
    deprecated: bool = False


class Deprecation(NamedTuple):
    message: str
    version: int


class ShapeKind(Enum):
    UNKNOWN = "unknown"
    FIXED = "fixed"  # a scalar when `dims` is empty
    SAME_AS = "same_as"


class ShapeRule(NamedTuple):
    """The shape of one output of an op that is defined in YAML."""

    kind: ShapeKind
    dims: tuple[int, ...] = ()
    input: str = ""


class Origin(NamedTuple):
    """The place in an ApiDef layer that set a field, such as `attr.strides.rename_to`."""

    field: str
    location: Location


class Op(NamedTuple):
    name: str
    visibility: Visibility
    summary: str
    description: str
    inputs: tuple[Arg, ...]  # in wire order, as are outputs and attrs
    outputs: tuple[Arg, ...]
    attrs: tuple[Attr, ...]
    call_order: tuple[str, ...]
    endpoints: tuple[Endpoint, ...]  # as the layers gave them
    aliases: tuple[Endpoint, ...]  # the endpoints that an SDK should add
    deprecation: Deprecation | None  # from an ApiDef: the op still runs
    removal: Deprecation | None  # from the OpDef: TensorFlow refuses the op
    replacement: str | None  # the op to use instead, itself not deprecated
    is_stateful: bool
    #: Set when the op creates a resource. While this attr is empty, each call must send a fresh
    #: name in it, or TensorFlow hands out the same resource again.
    resource_name_attr: str | None
    shape_rules: tuple[ShapeRule, ...]  # one for each output, or none when they are not known
    location: Location
    origins: tuple[Origin, ...]
    category: str = ""
    behaviour: Behaviour = Behaviour()
    gradient: Gradient | None = None
    stops_gradient: bool = False  # it rightly has no gradient, so a walk ends here without an error
    operator: Formula | None = None  # named by its symbol
    examples: tuple[Formula, ...] = ()
    later_version: str | None = None  # the newest live op that a version suffix relates it to

    @property
    def call_inputs(self) -> tuple[Arg, ...]:
        """The inputs in the order that callers pass them."""
        by_name = {arg.name: arg for arg in self.inputs}
        return tuple([by_name[name] for name in self.call_order])

    @property
    def members(self) -> tuple[Arg | Attr, ...]:
        """Outputs, attrs and inputs. No two share a wire name."""
        return (*self.outputs, *self.attrs, *self.inputs)

    @property
    def is_deprecated(self) -> bool:
        return self.deprecation is not None or self.removal is not None

    @property
    def has_refs(self) -> bool:
        """Such an op runs only in a graph session."""
        return any(map(_IS_REF, self.inputs + self.outputs))

    def attrs_with(self, role: Role) -> list[Attr]:
        return [attr for attr in self.attrs if attr.role is role]

    def attr(self, name: str) -> Attr:
        for attr in self.attrs:
            if attr.name == name:
                return attr
        raise KeyError(name)


class Unsupported(Exception):
    """Raised by `Backend.view` to leave an op out. The run reports the message as the reason."""


class Omission(NamedTuple):
    """An op that gets no wrapper, and why."""

    op: str
    reason: str


class Model(NamedTuple):
    ops: tuple[Op, ...]  # every public op, SKIP ones too, sorted by name
    omissions: tuple[Omission, ...] = ()  # ops that need a feature of a later TensorFlow
    warnings: tuple[Diagnostic, ...] = ()
    exports: tuple[Export, ...] = ()  # the SavedModels that get clients, sorted by name
    rules: "RuleBook | None" = None  # backends reach it through `Context.program`

    def op(self, name: str) -> Op:
        index = bisect_left(self.ops, name, key=lambda op: op.name)
        if index == len(self.ops) or self.ops[index].name != name:
            raise KeyError(name)
        return self.ops[index]
