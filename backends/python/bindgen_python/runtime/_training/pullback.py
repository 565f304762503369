"""Differentiates functions and graphs, computing again the values that it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .._calls.op import constant, op
from .._calls.recording import CUSTOM_GRADIENT, Entry, Site
from .._graphs.graph import Definition, Scope, current_scope, entered
from .._graphs.scope import control_dependencies
from .._graphs.trace import FunctionGraph, Trace, Traced
from .._values.dtypes import DType
from .._values.facts import Behaviour, behaviour_of
from .._values.tensor import Operation, Tensor, TensorSpec
from ..errors import InvalidArgumentError, UnimplementedError
from .body import Body, Key, Node, body_of, in_order
from .replay import graph_node, issue, library_of, replay, retraced
from .walk import Gradient, Walk, apply_rule, dense, leading_from, zeros_like

_IDENTITY = op("Identity")


def is_plain_call(behaviour: Behaviour, input_count: int) -> bool:
    """Whether the op does no more than run one function on its one list of inputs."""
    uses = behaviour.functions
    return (
        input_count == len(uses) == 1
        and bool(uses[0].captures)
        and not (uses[0].returns_captures or behaviour.keeps_functions)
    )


def _refusal(op: str, reason: str) -> UnimplementedError:
    return UnimplementedError(
        f"the gradient must compute a function again, but {reason}. Do that outside "
        "the function, or call it eagerly under a GradientTape",
        op,
    )


class _Recomputed:
    """The values in a function's body. Each is computed when it is first needed."""

    def __init__(
        self, body: Body, arguments: Sequence[Tensor], reads: list[Tensor] | None = None
    ) -> None:
        self._body, self._scope = body, current_scope()
        self._values = dict(zip(body.arguments, arguments, strict=True))
        self._calls: dict[str, _Recomputed] = {}
        self.reads = [] if reads is None else reads

    def __call__(self, key: Key) -> Tensor:
        if key not in self._values:
            with entered(self._scope):  # the rule may be tracing a function just now
                for name in in_order([key[0]], self._missing):
                    self._compute(self._body.nodes[name])
                return self._output(key)
        return self._values[key]

    def _missing(self, name: str) -> list[str]:
        sources = self._body.nodes[name].sources
        return [key[0] for key in sources if key not in self._values]

    def _output(self, key: Key) -> Tensor:
        if key not in self._values:
            inner = self._calls[key[0]]
            self._values[key] = inner(inner._body.results[key[1]])
        return self._values[key]

    def require_unchanged(self, node: Node) -> None:
        body = self._body
        for key in node.resources:
            for origin in body.origins.get(key, {key}):
                if body.changers.get(origin, set()) - {node.name}:
                    raise _refusal(node.op, "it reads a variable that it also changes")

    def _compute(self, node: Node) -> None:
        if node.name in self._calls:
            return
        inputs, attrs = list(map(self._output, node.sources)), None
        is_read = bool(node.resources and (node.functions or node.behaviour.reads_only))
        if is_read:
            self.require_unchanged(node)
        if node.functions and is_plain_call(node.behaviour, len(node.input_spans)):
            self._calls[node.name] = _Recomputed(
                body_of(node.functions[0]), inputs, self.reads
            )
            return
        if node.functions:
            attrs = {name: _without_effects(node.attrs[name]) for name in node.given}
        elif node.definition.is_stateful and not node.behaviour.reads_only:
            raise _refusal(node.op, f"its {node.op} could give another value")
        outputs = issue(node, self._values, attrs)
        self.reads += [it for it in outputs[:is_read] if isinstance(it, Tensor)]


def _without_effects(attr: Any) -> Any:
    if isinstance(attr, list):
        return list(map(_without_effects, attr))
    has_effects = isinstance(attr, Definition) and body_of(attr).has_effects
    return retraced(attr, call) if has_effects else attr


class _Values:
    """A node's inputs or outputs, as a rule takes them."""

    def __init__(
        self, keys: Sequence[Key], spans: Sequence[Any], value: Callable[[Key], Tensor]
    ) -> None:
        self._keys, self._spans, self._value = keys, spans, value

    def __getitem__(self, position: int) -> Any:
        span = self._spans[position]
        if isinstance(span, slice):
            return list(map(self._value, self._keys[span]))
        return self._value(self._keys[span])


def differentiate(
    nodes: Iterable[Node],
    value: Callable[[Key], Tensor],
    seeds: Iterable[tuple[Key, Gradient]],
    sources: Sequence[Key | None],
) -> list[Gradient]:
    """The gradient of each source, or None. The nodes come in running order."""
    entries: list[Entry] = []
    by_site: dict[Site, Node] = {}
    for node in nodes:
        if node.sources and not (site := node.site).is_inert:
            site.functions, by_site[site] = node.functions, node
            outputs = [(node.name, i) for i in range(len(site.carries))]
            made = [
                key if it else None
                for key, it in zip(outputs, site.carries, strict=True)
            ]
            inputs = _Values(node.sources, site.input_spans, value)
            entries.append(
                (
                    site,
                    node.sources,
                    made,
                    inputs,
                    _Values(outputs, site.output_spans, value),
                )
            )
    # In a graph with a cycle, a tensor may lead to a node that stands before it.
    leads: set[object] = {key for key in sources if key}
    while True:
        count = len(leads)
        path, leads = leading_from(leads, entries)
        if len(leads) == count:
            break

    def special(
        entry: Entry, given: list[Gradient], wanted: list[bool]
    ) -> Sequence[Gradient]:
        if isinstance(value, _Recomputed) and entry[0].functions:
            value.require_unchanged(by_site[entry[0]])
        return through_functions(entry, given, wanted)

    walk = Walk(set(sources), special)
    for key, seed in seeds:
        if seed is not None and key in leads:
            walk.give(key, seed)
    walk.run(path, leads)
    return [walk.result(key) if key else None for key in sources]


def through_functions(
    entry: Entry, given: list[Gradient], wanted: list[bool]
) -> Sequence[Gradient]:
    """The gradients of a call that holds functions, or that has a custom gradient."""
    site, _, _, inputs, _ = entry
    if site.is_custom:
        return _custom(site, inputs[0], given, wanted)
    has_state = site.takes_resource and any(
        body_of(it).has_effects for it in site.functions
    )
    if has_state and site.node:
        _require_no_later_change(site.node)
    elif has_state and isinstance(inputs, list | tuple):
        raise _refusal(site.op, "its variables may have changed since")
    # The function's variables are read again, and not before the call has read them.
    with control_dependencies([site.node] if has_state else []):
        if site.rule and is_plain_call(behaviour_of(site.op), len(site.input_spans)):
            return pullback(site.functions[0], inputs[0], given, wanted)
        return apply_rule(entry, given, wanted)


def _require_no_later_change(call: Operation) -> None:
    graph = call.graph
    if isinstance(graph, FunctionGraph) and call._node in graph.effect_nodes:
        resources = set(graph_node(call).resources)
        for later in graph.effect_nodes[graph.effect_nodes.index(call._node) + 1 :]:
            if resources.intersection(graph_node(Operation(graph, later)).changes):
                raise _refusal(call.type, "one of its variables has changed since")


def _custom(
    site: Site, inputs: Sequence[Tensor], given: list[Gradient], wanted: list[bool]
) -> list[Gradient]:
    """The inputs are the function's results, its arguments, the other tensors that it
    used, and those that its gradient uses.
    """
    results, arguments, others = site.attrs["_gradient_counts"]
    end = results + arguments + others
    if any(wanted[results + arguments : end]):
        raise InvalidArgumentError(
            "a custom_gradient function uses a variable or watched tensor that is not "
            "among its arguments, so its gradient is not known: pass it as one"
        )
    seeds = [
        zeros_like(inputs[i]) if it is None else dense(it)
        for i, it in enumerate(given[:results])
    ]
    function = site.attrs[CUSTOM_GRADIENT]
    if isinstance(function, Definition):
        return [None] * results + replay(function, [*seeds, *inputs[end:]])
    return [None] * results + list(function(*seeds))


def _resolve(
    function: Any, arguments: Sequence[Tensor]
) -> tuple[Definition, list[Tensor]]:
    if isinstance(function, Traced):
        return function._trace.definition(), [*arguments, *function._trace.captures]
    if isinstance(function, bytes):  # it was given by name
        function = library_of(current_scope().graph or arguments[0].operation.graph)[
            function.decode()
        ]
    return function, list(arguments)


def trace(
    body: Callable[[list[Tensor]], list[Tensor]], like: Sequence[Tensor]
) -> Traced:
    specs = [TensorSpec(tensor.dtype) for tensor in like]
    return Traced(Trace(lambda *arguments: body(list(arguments)), specs, constant))


def call(function: Any, arguments: Sequence[Tensor]) -> list[Tensor]:
    """The function's results, computed anew without its effects."""
    function, arguments = _resolve(function, arguments)
    body = body_of(function)
    if body.changers:
        changer = body.nodes[min(next(iter(body.changers.values())))]
        raise _refusal(changer.op, "it changes a variable or other resource")
    return list(map(_Recomputed(body, arguments), body.results))


def pullback(
    function: Any,
    arguments: Sequence[Tensor],
    gradients: Sequence[Gradient],
    wanted: Sequence[bool] | None = None,
) -> list[Gradient]:
    """The gradient of each argument, given those of the results."""
    count = len(arguments)
    function, arguments = _resolve(function, arguments)
    body = body_of(function)
    sources = [
        key if tensor.dtype.carries_gradient and (not wanted or wanted[i]) else None
        for i, (key, tensor) in enumerate(
            zip(body.arguments[:count], arguments, strict=False)
        )
    ]
    values = _Recomputed(body, arguments)
    seeds = zip(body.results, gradients, strict=True)
    found = differentiate(body.nodes.values(), values, seeds, sources)
    graph = current_scope().graph
    if not graph or isinstance(graph, FunctionGraph) or not values.reads:
        return found
    # An update by one of these gradients must not overtake a read that another needs.
    with control_dependencies(values.reads):
        return [it if it is None else _after(it) for it in found]


def _after(gradient: Gradient) -> Gradient:
    if isinstance(gradient, list):
        return [_after(gradient[0]), *gradient[1:]]
    return _IDENTITY.run((gradient,))


def gradient_types(function: Any, arguments: Sequence[Tensor]) -> list[DType | None]:
    """The dtype of each argument's gradient, or None where it has none."""
    count = len(arguments)
    function, _ = _resolve(function, arguments)
    if "gradient_types" not in function.memo:
        body, graph = body_of(function), FunctionGraph()
        with entered(Scope(graph)):
            scratch = [graph.argument(TensorSpec(it)) for it in body.argument_dtypes]
            seeds = [
                graph.argument(TensorSpec(it))
                if it.carries_gradient and it is not DType.RESOURCE
                else None
                for it in body.result_dtypes
            ]
            found = pullback(function, scratch, seeds)
        function.memo["gradient_types"] = [
            it if it is None else (it[0] if isinstance(it, list) else it).dtype
            for it in found
        ]
    dtypes: list[DType | None] = function.memo["gradient_types"][:count]
    return dtypes
