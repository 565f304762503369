"""Issues the nodes of a function again, so that they run, or are recorded or traced."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .._calls.op import constant
from .._graphs.graph import Definition, Graph, current_scope, entered
from .._graphs.trace import Trace
from .._library.c import Owned, checked, lib
from .._library.proto import Message
from .._values.tensor import Operation, Tensor, TensorSpec
from .body import Key, Library, Node, body_of, in_order
from .saved_gradients import SavedGradients


class Foreign(Definition):
    """A function of an imported graph. Another graph may use its name for another."""

    def own(self) -> Definition:
        return retraced(self, replay)


def library_of(graph: Graph) -> Library:
    """Every function of a graph, by name."""
    count = lib.TF_GraphNumFunctions(graph._graph)
    if count != len(graph._library):
        pointers = (ctypes.c_void_p * count)()
        checked(lib.TF_GraphGetFunctions, graph._graph, pointers, count)
        saved = SavedGradients(graph._meta_graph)
        for pointer in pointers:
            function = Foreign(Owned(pointer, lib.TF_DeleteFunction))
            function.memo.update(library=graph._library, saved_gradients=saved)
            graph._library.setdefault(
                function.name, graph._functions.get(function.name, function)
            )
    return graph._library


def retraced(
    function: Definition, run: Callable[[Definition, Sequence[Tensor]], list[Tensor]]
) -> Definition:
    """A function of the SDK's own that does what `run` does with `function`."""
    if run.__name__ not in function.memo:
        dtypes = body_of(function).argument_dtypes
        trace = Trace(
            lambda *args: run(function, args), map(TensorSpec, dtypes), constant
        )
        function.memo[run.__name__] = trace.definition()
    made: Definition = function.memo[run.__name__]
    return made


def issue(
    node: Node, values: dict[Key, Tensor], attrs: Mapping[str, Any] | None = None
) -> Sequence[Tensor | Operation]:
    """Calls a node's op on `values`, and adds its outputs to them."""
    if node.device and node.device != (scope := current_scope()).device:
        with entered(scope._replace(device=node.device)):
            return issue(node, values, attrs)
    outputs: list[Any]
    if node.op == "Const":
        outputs = [constant(node.attrs["value"])]
    else:
        flat, given = [values[key] for key in node.sources], attrs or node.attrs
        inputs = tuple([flat[span] for span in node.input_spans])
        result = node.call.run(inputs, tuple([given[name] for name in node.given]))
        if not node.definition.outputs:
            return [result] if result else []
        groups = result if type(result) is tuple else [result]
        outputs = [
            it for each in groups for it in (each if type(each) is list else [each])
        ]
    for index, tensor in enumerate(outputs):
        values[node.name, index] = tensor
    return outputs


def _issue_all(nodes: Iterable[Node], values: dict[Key, Tensor]) -> None:
    scope = current_scope()
    if not scope.graph:
        for node in nodes:
            issue(node, values)
        return
    issued: dict[str, list[Operation]] = {}
    for node in nodes:
        waits = [it for name in node.after for it in issued.get(name, ())]
        inner = scope._replace(control_inputs=(*scope.control_inputs, *waits))
        with entered(inner):
            made = issue(node, values)[:1]
        issued[node.name] = [
            it if isinstance(it, Operation) else it.operation for it in made
        ]


def replay(function: Definition, arguments: Sequence[Tensor]) -> list[Tensor]:
    """Issues all of a function's nodes, its effects in order, and gives its results."""
    body = body_of(function)
    values = dict(zip(body.arguments, arguments, strict=True))
    _issue_all(body.nodes.values(), values)
    return [values[key] for key in body.results]


def key_in_graph(tensor: Tensor) -> Key:
    return _parse(tensor.name)


def _parse(reference: str) -> Key:
    name, _, index = reference.partition(":")
    return name, int(index or 0)


def graph_node(operation: Operation) -> Node:
    node = Node(Message(operation.to_node_def()), library_of(operation.graph))
    node.sources = list(map(_parse, node.references))
    return node


def replay_nodes(
    graph: Graph,
    feeds: Mapping[Tensor, Tensor],
    fetches: Sequence[Tensor],
    targets: Iterable[Operation] = (),
) -> list[Tensor]:
    """Issues the nodes that a session would run for these arguments."""
    values = {key_in_graph(tensor): value for tensor, value in feeds.items()}
    keys, nodes = list(map(key_in_graph, fetches)), {}

    def before(name: str) -> list[str]:
        node = nodes[name] = graph_node(graph.operation(name))
        waits = [it for it in node.after if (it, 0) not in values]
        return waits + [key[0] for key in node.sources if key not in values]

    roots = [it.name for it in targets] + [key[0] for key in keys if key not in values]
    order = [nodes[name] for name in in_order(roots, before)]
    _issue_all([it for node in order for it in node.guarded()], values)
    return [values[key] for key in keys]
