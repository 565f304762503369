"""What TensorFlow's Python did, in a form that needs no TensorFlow to read."""

from typing import NamedTuple, TypeAlias

from bindgen.model.ops import Op
from bindgen.model.values import AttrKind, DType, Shape, TensorValue, Value


class Defaults(NamedTuple):
    """What a call that leaves an attr out should send, where that is not the OpDef's default."""

    #: Whether the SDK has TensorFlow's base ApiDefs, whose defaults are those of `tf.raw_ops`.
    has_base_api: bool
    from_layers: dict[str, dict[str, Value]]  # the user's own, by op and attr


class Signature(NamedTuple):
    """The names in an OpDef, in its order."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attrs: dict[str, tuple[AttrKind, bool]]  # with each one's kind, and whether it is a list

    @staticmethod
    def of(op: Op) -> "Signature":
        inputs, outputs = (tuple(arg.name for arg in args) for args in (op.inputs, op.outputs))
        return Signature(inputs, outputs, {it.name: (it.kind, it.is_list) for it in op.attrs})


class Use(NamedTuple):
    """What the caller of an op chose, but for the tensors."""

    op: str
    signature: Signature
    attrs: dict[str, Value]
    dtypes: dict[str, DType]


class Node(NamedTuple):
    """One use of an op in a graph, and the node that it gave."""

    label: str  # completes "called ..."
    use: Use
    graph: bytes  # a GraphDef with the functions and the nodes that the call takes
    arguments: dict[str, tuple[str, ...]]  # the nodes passed for each input
    inputs: tuple[str, ...]
    attrs: dict[str, Value]
    slots: tuple[tuple[int, ...], ...]  # for each output


class Put(NamedTuple):
    """A literal. Here and below, a place is a number that stands for a tensor or a function."""

    place: int
    value: TensorValue


class Step(NamedTuple):
    """One use of an op."""

    use: Use
    arguments: dict[str, tuple[int, ...]]
    outputs: tuple[tuple[int, ...], ...]
    in_graph: bool = False
    functions: tuple[int, ...] = ()  # what the attrs call @0, @1 and so on


class Check(NamedTuple):
    place: int
    value: TensorValue
    what: str  # starts the sentence that reports a difference


class Enter(NamedTuple):
    """Starts a function. The steps up to its `Return` are its body."""

    types: tuple[tuple[DType, Shape], ...]
    arguments: tuple[int, ...]


class Return(NamedTuple):
    results: tuple[int, ...]
    place: int  # of the function


class NewGraph(NamedTuple):
    """Starts an empty graph, which takes the steps after it that are `in_graph`."""


class Run(NamedTuple):
    feeds: dict[int, int]
    fetches: tuple[int, ...]
    outputs: tuple[int, ...]


Action: TypeAlias = Put | Step | Check | Enter | Return | NewGraph | Run
