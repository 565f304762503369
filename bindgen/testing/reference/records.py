"""What TensorFlow's Python did, in a form that needs no TensorFlow to read."""

from typing import NamedTuple

from bindgen.model.values import AttrKind, DType, TensorValue, Value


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


class Step(NamedTuple):
    """One eager use of an op. The numbers are places in its recording's `tensors`."""

    use: Use
    arguments: dict[str, tuple[int, ...]]
    outputs: tuple[tuple[int, ...], ...]


class Recording(NamedTuple):
    steps: list[Step]
    tensors: list[TensorValue | None]  # a resource or variant has no value to compare
