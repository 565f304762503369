"""The nodes of a function or of part of a graph, in a form that can be issued again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from .._calls.op import PRIVATE_KINDS, Op, op
from .._calls.recording import CUSTOM_GRADIENT, Site
from .._graphs.graph import Definition
from .._library.fields import ArgDef, FunctionDef, NodeDef, OpDef
from .._library.proto import Message, text_field
from .._values.attrs import decode
from .._values.dtypes import DType, Kind, dtype_from_code
from .._values.facts import behaviour_of, look_up
from .._values.op_def import dtypes_of, op_definition, spans_of
from .._values.tensor import SHARED, Tensor
from .saved_gradients import OVERRIDE, REFUSAL, SavedGradients

#: A node's name and the index of one of its outputs. For an argument, the index is -1.
Key = tuple[str, int]
Library = Mapping[str, Definition]

_REFUSE = op("PreventGradient")
_WRAP, _UNWRAP = op("OptionalFromValue"), op("OptionalGetValue")


class _Attrs(dict[str, Any]):
    """Decodes each attr when it is first read. A function comes as its definition."""

    def __init__(self, node: Message, op: str, library: Library) -> None:
        self.raw, self._op, self._library = node.entries(NodeDef.attr), op, library

    def __contains__(self, name: object) -> bool:
        return name in self.raw or super().__contains__(name)

    def __missing__(self, name: str) -> Any:
        definition = op_definition(self._op)
        if name not in self.raw:
            return definition.defaults[name]
        value = decode(Message(self.raw[name]))
        if isinstance(value, Tensor):
            value._key = SHARED
        elif isinstance(value, str):
            value = self._library.get(value, value)
        elif definition.kinds.get(name) == "list(func)":
            value = [self._library.get(it, it) for it in value]
        return self.setdefault(name, value)


class Node:
    def __init__(self, message: Message, library: Library) -> None:
        self.name, self.op = message.text(NodeDef.name), message.text(NodeDef.op)
        self.device = message.text(NodeDef.device).encode()
        inputs = message.texts(NodeDef.input)
        self.references = [it for it in inputs if not it.startswith("^")]
        self.after = [it[1:] for it in inputs if it.startswith("^")]
        self.sources: list[Key] = []
        self._callee = callee = library.get(self.op)
        if callee:  # a function that stands as an op
            self.op = "StatefulPartitionedCall"
        self.attrs = _Attrs(message, self.op, library)
        if callee:
            body = body_of(callee)
            self.attrs.raw.clear()
            self.attrs.update(
                f=callee, Tin=body.argument_dtypes, Tout=body.result_dtypes
            )
        self.definition, self.behaviour = op_definition(self.op), behaviour_of(self.op)

    @cached_property
    def given(self) -> list[str]:
        """The attrs that a call of the op must be given."""
        kinds = (self.definition.kinds.keys() - self.definition.inferred) | {
            *PRIVATE_KINDS
        }
        return sorted(name for name in kinds if name in self.attrs)

    @cached_property
    def call(self) -> Op[Any]:
        return op(self.op, *self.given)

    @cached_property
    def input_spans(self) -> list[Any]:
        return spans_of(self.definition.inputs, self.attrs)

    @cached_property
    def output_dtypes(self) -> list[DType]:
        return dtypes_of(self.definition.outputs, self.attrs)

    @cached_property
    def resources(self) -> list[Key]:
        """The inputs that are resources."""
        inputs = zip(
            self.sources, dtypes_of(self.definition.inputs, self.attrs), strict=True
        )
        return [key for key, dtype in inputs if dtype is DType.RESOURCE]

    @cached_property
    def functions(self) -> list[Definition]:
        kinds = self.definition.kinds
        values = [self.attrs[it] for it in self.given if "func" in kinds.get(it, "")]
        found = [
            it for each in values for it in (each if type(each) is list else [each])
        ]
        return [it for it in found if isinstance(it, Definition)]

    @cached_property
    def site(self) -> Site:
        return Site(
            self.op, self.definition.inputs, self.definition.outputs, self.attrs
        )

    @cached_property
    def changes(self) -> list[Key]:
        """The resources among the inputs that the node may change."""
        if self.functions:
            # Where a function takes fewer or more tensors than the op, the last agree.
            places = {it for each in self.functions for it in body_of(each).changes}
            return [self.sources[it] for it in places if -it <= len(self.sources)]
        is_effect = self.definition.is_stateful and not self.behaviour.reads_only
        return self.resources if is_effect else []

    @staticmethod
    def made(name: str, call: Op[Any], sources: list[Key], **attrs: Any) -> Node:
        node = Node(Message(text_field(NodeDef.op, call.signature.name)), {})
        node.name, node.sources = name, sources
        node.attrs.update(attrs)
        return node

    def guarded(self) -> list[Node]:
        """The node, with others that refuse a gradient if its own is not known."""
        if (
            OVERRIDE not in self.attrs
            or CUSTOM_GRADIENT in self.attrs
            or self.functions
        ):
            return [self]
        name, guards = self.name, []
        message = REFUSAL.format(name).encode()
        for place, dtype in enumerate(dtypes_of(self.definition.inputs, self.attrs)):
            if dtype.carries_gradient and dtype.kind is not Kind.HANDLE:
                label, source = f"{name}/_{place}", self.sources[place]
                guards.append(
                    self.made(label, _REFUSE, [source], T=dtype, message=message)
                )
                self.sources[place] = label, 0
        if not guards or look_up("GRADIENTS", self.op, ()) is not None:
            return [*guards, self]
        # No gradient passes this op, so an optional ties its outputs to the guards.
        self.name, dtypes = f"{name}/_own", self.output_dtypes
        parts = [(self.name, i) for i in range(len(dtypes))]
        parts += [(it.name, 0) for it in guards]
        types = [*dtypes, *(it.attrs["T"] for it in guards)]
        whole = self.made(f"{name}/_whole", _WRAP, parts, Toutput_types=types)
        attrs = {"output_types": types, "output_shapes": [None] * len(types)}
        return [
            *guards,
            self,
            whole,
            self.made(name, _UNWRAP, [(whole.name, 0)], **attrs),
        ]

    def output_index(self, output: str, index: int) -> int:
        if self._callee:
            return body_of(self._callee).result_names.index(output)
        names = [arg.name for arg in self.definition.outputs]
        span = spans_of(self.definition.outputs, self.attrs)[names.index(output)]
        return int(span.start if isinstance(span, slice) else span) + index


def in_order(
    names: Iterable[str], before: Callable[[str], Iterable[str]]
) -> Iterator[str]:
    """These and all that come before them, in that order, without recursion."""
    seen: set[str] = set()
    stack: list[tuple[str | None, Iterator[str]]] = [(None, iter(names))]
    while stack:
        name, pending = stack[-1]
        for other in pending:
            if other not in seen:
                seen.add(other)
                stack.append((other, iter(before(other))))
                break
        else:
            stack.pop()
            if name is not None:
                yield name


class Body:
    """A function's nodes, each after those that it needs."""

    def __init__(
        self, data: bytes, library: Library, saved: SavedGradients | None
    ) -> None:
        message = Message(data)
        signature = message.child(FunctionDef.signature)
        inputs, outputs = map(signature.children, (OpDef.input_arg, OpDef.output_arg))
        self.arguments = [(it.text(ArgDef.name), -1) for it in inputs]
        self.argument_dtypes, self.result_dtypes = (
            [dtype_from_code(it.integer(ArgDef.type)) for it in args]
            for args in (inputs, outputs)
        )
        self.result_names = [it.text(ArgDef.name) for it in outputs]
        parsed = [Node(it, library) for it in message.children(FunctionDef.node_def)]
        nodes = self.nodes = {node.name: node for node in parsed}
        for node in parsed:
            node.sources = list(map(self._key, node.references))
            node.after = [name for name in node.after if name in nodes]
        returned = message.entries(FunctionDef.ret)
        self.results = [self._key(returned[it].decode()) for it in self.result_names]
        for node in parsed:
            if saved and node.op == "IdentityN" and OVERRIDE in node.attrs:
                self._give_gradient(node, signature.text(OpDef.name), library, saved)
            nodes |= {it.name: it for it in node.guarded()}

        def before(name: str) -> list[str]:
            node = nodes[name]
            return [*node.after, *(it for it, index in node.sources if index >= 0)]

        roots = [it.name for it in parsed if it.definition.is_stateful]
        roots += map(bytes.decode, message.entries(FunctionDef.control_ret).values())
        roots += [name for name, index in self.results if index >= 0]
        self.nodes = {name: nodes[name] for name in in_order(roots, before)}

    def _give_gradient(
        self, node: Node, owner: str, library: Library, saved: SavedGradients
    ) -> None:
        """Makes the node one that `custom_gradient` could have added, if all fits."""
        gradient = saved.by_override.get(node.attrs[OVERRIDE].decode())
        if not gradient or gradient.function not in library:
            return
        captures = []
        for function, tensor in gradient.captures:
            name, _, index = tensor.partition(":")
            if function != owner or not (
                name in self.nodes or (name, -1) in self.arguments
            ):
                return
            captures.append((name, int(index) if name in self.nodes else -1))
        backward, dtypes = library[gradient.function], node.attrs["T"]
        taken, count = body_of(backward).argument_dtypes, len(dtypes)
        given = [place for place, gives in enumerate(gradient.gives) if gives]
        sizes = len(gradient.gives), len(taken), len(body_of(backward).results)
        if sizes == (count, count + len(captures), len(given)):
            node.sources += [*(node.sources[it] for it in given), *captures]
            node.attrs["T"] = [*dtypes, *(dtypes[it] for it in given), *taken[count:]]
            node.attrs[CUSTOM_GRADIENT] = backward
            node.attrs["_gradient_counts"] = [count, len(given), 0]

    def _key(self, reference: str) -> Key:
        name, *rest = reference.split(":")
        if not rest:
            return name, -1
        return name, self.nodes[name].output_index(
            rest[0], int(rest[-1]) if rest[1:] else 0
        )

    @cached_property
    def has_effects(self) -> bool:
        return any(
            any(body_of(it).has_effects for it in node.functions)
            if node.functions
            else node.definition.is_stateful
            for node in self.nodes.values()
        )

    @cached_property
    def origins(self) -> dict[Key, set[Key]]:
        """For a handle that a node has passed on, those that it may be."""
        origins: dict[Key, set[Key]] = {}
        for node in self.nodes.values():
            given = [origins.get(key, {key}) for key in node.resources]
            made = [
                i for i, it in enumerate(node.output_dtypes) if it is DType.RESOURCE
            ]
            for place, index in enumerate(made if given else ()):
                is_aligned = len(made) == len(given) and not node.functions
                origins[node.name, index] = (
                    given[place] if is_aligned else set().union(*given)
                )
        return origins

    @cached_property
    def changers(self) -> dict[Key, set[str]]:
        """For each resource that is changed, the nodes that do so."""
        changers: dict[Key, set[str]] = {}
        for node in self.nodes.values():
            for key in node.changes:
                for origin in self.origins.get(key, {key}):
                    changers.setdefault(origin, set()).add(node.name)
        return changers

    @property
    def changes(self) -> list[int]:
        """The arguments that it changes, counted from the end."""
        count = len(self.arguments)
        return [
            i - count for i, key in enumerate(self.arguments) if key in self.changers
        ]


def body_of(function: Definition) -> Body:
    if "body" not in function.memo:
        library = function.memo.get("library") or {
            it.name: it for it in function.callees
        }
        saved = function.memo.get("saved_gradients")
        function.memo["body"] = Body(function.data, library, saved)
    body: Body = function.memo["body"]
    return body
