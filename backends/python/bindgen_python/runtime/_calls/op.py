"""The one entry point of every wrapper: runs an op, or adds it to a graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, partial
from typing import Any, Generic, TypeVar, cast

from .._constants import MAX_ATTR_SETS
from .._graphs.graph import Graph, current_scope, entered
from .._graphs.trace import FunctionGraph
from .._library.c import checked, lib
from .._library.context import (
    context,
    has_many_devices,
    loaded_ops,
    require_threads,
    scratch,
)
from .._library.interrupts import python_ops
from .._values.convert import HoldsTensors, candidates, examine, first_fit, to_tensor
from .._values.dtypes import DType, DTypeLike, Kind, as_dtype
from .._values.facts import Behaviour, behaviour_of, look_up
from .._values.memory import EagerTensor
from .._values.op_def import Spans, op_definition
from .._values.signature import Arg, Attr, InferredType, Signature
from .._values.tensor import Operation, Tensor, TensorLike
from ..errors import FailedPreconditionError
from .binding import Binding
from .defined import Defined, define_call, define_single_call, has_too_many_kernels
from .dispatch import IdleCalls, dispatcher
from .eager import Call
from .func_attrs import FuncAttrs
from .keys import is_stable
from .recording import CUSTOM_GRADIENT, Site, record
from .resources import adopt, name_resource
from .steps import add_node, guard_node

Result = TypeVar("Result")

#: The attrs that the SDK adds to a node for itself.
PRIVATE_KINDS = {CUSTOM_GRADIENT: "func", "_gradient_counts": "list(int)"}
_LARGE_ATTRS = 2**14
_NO_VALUE = "the variable has no value"


def _plain_result(outputs: Sequence[Any]) -> Any:
    return tuple(outputs) if outputs[1:] else next(iter(outputs), None)


class Op(Generic[Result]):
    """An op, ready to be called.

    `run` returns a tensor or a list for one output, and for several the named
    tuple `result`. For none, it returns the node in a graph, and None otherwise.
    """

    def __init__(
        self,
        name: str,
        *,
        inputs: Sequence[Arg] = (),
        outputs: Sequence[Arg] = (),
        attrs: Sequence[Attr] = (),
        inferred: Sequence[InferredType] = (),
        result: type[Result] | None = None,
        is_stateful: bool = False,
        resource_name: str = "",
    ) -> None:
        self.signature = Signature(name, inputs, outputs, attrs, inferred)
        self._result: Callable[[Sequence[Any]], Result] = (
            partial(tuple.__new__, result) if result else _plain_result  # type: ignore[type-var]
        )
        self._resource_name = resource_name
        self._calls: IdleCalls = {}

    @cached_property
    def _behaviour(self) -> Behaviour:
        op_definition(self.signature.name).verify(self.signature)
        return behaviour_of(self.signature.name)

    def run(
        self,
        inputs: tuple[Any, ...],
        attrs: tuple[Any, ...] = (),
        name: str | None = None,
    ) -> Result:
        """Takes values in the signature's order. `name` names a node in a graph."""
        if self._behaviour.copied_inputs or self._behaviour.copied_outputs:
            return self._run_on_copies(inputs, attrs, name)
        if current_scope().graph:
            return self._run_anew(inputs, attrs, name, None)
        self.run = self._dispatch  # type: ignore[method-assign]
        return self._dispatch(inputs, attrs, name)

    @cached_property
    def _dispatch(self) -> Callable[..., Result]:
        return dispatcher(self.signature, self._calls, self._run_anew)

    def _run_on_copies(
        self, inputs: Sequence[Any], attrs: Sequence[Any], name: str | None
    ) -> Result:
        """For an op that works in place. A prepared call makes no copies itself."""
        copied, given = self._behaviour.copied_inputs, [*inputs]
        is_eager = not current_scope().graph and len(given) == len(
            self.signature.inputs
        )
        result: Any
        if is_eager and all(type(given[i]) is EagerTensor for i in copied):
            for index in copied:
                given[index] = _unshared(given[index])
            result = self._dispatch(given, attrs, name)
        else:
            result = self._run_anew(inputs, attrs, name, None)
        if not (lent := self._behaviour.copied_outputs):
            return cast("Result", result)
        outputs = list(result) if self.signature.outputs[1:] else [result]
        return self._result(
            [_unshared(it) if i in lent else it for i, it in enumerate(outputs)]
        )

    def _run_anew(
        self,
        inputs: Sequence[Any],
        attrs: Sequence[Any],
        name: str | None,
        key: Hashable,
    ) -> Result:
        """Does all the work, and keeps the call under `key` if it can serve again."""
        signature, behaviour, scope = self.signature, self._behaviour, current_scope()
        binding = Binding(signature, behaviour, inputs, attrs, _stack)
        has_functions = any("func" in attr.kind for attr in signature.attrs)
        functions = FuncAttrs(binding, constant) if has_functions else None
        graph = binding.graph = binding.graph or binding.graph_of_inputs()
        if isinstance(graph, FunctionGraph) and graph is not scope.graph:
            raise binding.error("an input has escaped from a traced function")
        for index in behaviour.copied_inputs if key is None else ():
            tensors = binding.inputs[signature.inputs[index].name]
            tensors[:] = _unshared(tensors)
        binding.infer_lengths()
        spans = binding.output_spans(functions.carried if functions else 0)
        if functions:
            for tape in scope.tapes:
                if (outputs := tape._run_inline(binding)) is not None:
                    return self._result([outputs[it] for it in spans])
            functions.spread_over_devices()
        is_fresh = name_resource(binding, self._resource_name)
        if graph:
            with entered(scope._replace(graph=graph)):
                return self._add_node(graph, binding, functions, spans, name)
        if signature.name == "Const" and _is_its_value(binding):
            return cast("Result", binding.attrs["value"])
        call, result = self._execute(binding, functions, spans, is_fresh)
        if call and key is not None and all(map(is_stable, attrs)):
            if len(self._calls) >= MAX_ATTR_SETS:
                self._calls.clear()
            call.expect(inputs, binding)
            self._calls.setdefault(key, []).append(call)
        return result

    def _add_node(
        self,
        graph: Graph,
        binding: Binding,
        functions: FuncAttrs | None,
        spans: Spans,
        name: str | None,
    ) -> Result:
        checks: list[Operation] = []
        if binding.behaviour.has_guard:
            checks = guard_node(look_up("GUARDS", self.signature.name)[1], binding)
        # A function may get an anonymous variable, which is empty until it is set.
        for handle in _unchecked(binding) if isinstance(graph, FunctionGraph) else ():
            checks.append(graph._assert(_HAS_VALUE.run((handle,)), _NO_VALUE.encode()))
        node = add_node(graph, binding, functions, name, checks)
        outputs = node.outputs
        if elements := binding.elements():
            outputs[0]._elements = elements
        _record(binding, functions, outputs, node)
        return (
            self._result([outputs[it] for it in spans])
            if spans
            else cast("Result", node)
        )

    def _execute(
        self,
        binding: Binding,
        functions: FuncAttrs | None,
        spans: Spans,
        is_fresh: bool,
    ) -> tuple[Call | None, Result]:
        """Gives the call too, if it can serve again."""
        behaviour, tensors = binding.behaviour, binding.tensors()
        is_reusable = binding.follows_from_types and not is_fresh
        for handle in _unchecked(binding):
            if not _HAS_VALUE.run((handle,)):
                raise FailedPreconditionError(_NO_VALUE, self.signature.name)
            handle._has_value, is_reusable = True, False
        callees = functions.define_functions() if functions else []
        is_owned = behaviour.freed_by and (is_fresh or not behaviour.name_attr)
        single, defined, keep = "", None, None
        if is_owned and is_fresh:
            define_single_call(binding)
            single = binding.runs_as
        elif functions and callees:
            defined = functions.define_call(callees)
        elif _keeps_no_state(binding) and has_too_many_kernels(binding):
            keep = _run_apart(binding)
        try:
            call = Call(binding, current_scope().device, spans, self._result)
            call.guard(binding.grouped())
            outputs = call.run(tensors)
        except BaseException:
            if single:
                checked(lib.TFE_ContextRemoveFunction, context(), single.encode())
            raise
        if is_owned:
            adopt(outputs[0], behaviour.freed_by, single, callees)
        _record(binding, functions, outputs, None)
        call.keep = keep
        if functions:
            is_reusable &= bool(defined) and functions.is_reusable and not call.flow
        is_reusable &= not is_owned and not (keep and keep.size > _LARGE_ATTRS)
        return call if is_reusable else None, call.finish((), (), outputs)


def _record(
    binding: Binding,
    functions: FuncAttrs | None,
    outputs: list[Tensor],
    node: Operation | None,
) -> None:
    if outputs and (tapes := current_scope().tapes):
        site = Site.of(binding, node)
        site.functions = functions.definitions if functions else ()
        record(tapes, site, binding.tensors(), outputs)


def _unchecked(binding: Binding) -> list[Any]:
    """The variables that the op reads, and that are not known to have a value."""
    names = [binding.signature.inputs[i].name for i in binding.behaviour.needs_value]
    return [it for name in names for it in binding.inputs[name] if not it._has_value]


def _run_apart(binding: Binding) -> Defined | None:
    """Has a call's kernel made where it can be dropped again."""
    is_small = sum(map(len, binding.encoded_attrs().values())) < _LARGE_ATTRS
    # A function takes ten times as long, but only it shares resources and devices.
    if binding.definition.is_stateful or has_many_devices() or not is_small:
        return define_call(binding, (), {})
    require_threads()
    binding.context = scratch().for_new_kernel()
    return None


def _keeps_no_state(binding: Binding) -> bool:
    """Whether a new kernel would do as well as one that has run before."""
    if not binding.definition.is_stateful:
        return True
    name = binding.signature.name
    is_custom = name in python_ops or name in loaded_ops
    is_seeded = binding.definition.is_seeded(binding.attrs)
    return not (is_custom or is_seeded or binding.behaviour.freed_by)


class _Untyped(Op[Any]):
    """Takes its signature from the library, on first use."""

    def __init__(self, name: str, attrs: Sequence[str]) -> None:
        self._names, self._calls, self._result = (name, attrs), {}, _plain_result

    @cached_property
    def _resource_name(self) -> str:  # type: ignore[override]
        return self._behaviour.name_attr

    @cached_property
    def signature(self) -> Signature:  # type: ignore[override]
        name, attrs = self._names
        definition = op_definition(name)
        kinds = definition.kinds | PRIVATE_KINDS
        return definition.signature([Attr(it, kinds.get(it, "")) for it in attrs])


@cache
def op(name: str, *attrs: str) -> Op[Any]:
    """Any op of the library's, whose `run` takes the values of these attrs."""
    return _Untyped(name, attrs)


def apply(name: str, /, *inputs: object, **attrs: object) -> Any:
    """Calls an op that need have no wrapper. Several outputs come as a tuple."""
    return op(name, *attrs).run(inputs, tuple(attrs.values()))


_PACK, _COPY, _HAS_VALUE = op("Pack"), op("DeepCopy"), op("VarIsInitializedOp")


def _is_its_value(const: Binding) -> bool:
    """Such a Const need not run, after which TensorFlow would keep its value."""
    value = const.attrs["value"]
    is_valid = type(value) is EagerTensor and value.dtype is const.attrs["dtype"]
    return is_valid and not current_scope().device


def _unshared(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unshared, value))
    return value if value.dtype.kind is Kind.HANDLE else _COPY.run((value,))


def _stack(values: Sequence[Any]) -> Tensor:
    stacked: Tensor = _PACK.run((values,))
    return stacked


def constant(
    value: TensorLike, dtype: DTypeLike | None = None, *, name: str | None = None
) -> Tensor:
    """A tensor with a copy of `value`; inside a graph, a Const node.

    Without `dtype`, an array keeps its own, and Python values become bool, int32,
    float32, complex64 or string. Integers take a wider type if they need one. Floats
    may round to `dtype`; any other loss raises `ConversionError`.
    """
    wanted = None if dtype is None else as_dtype(dtype)
    tensor = _as_tensor(value, wanted)
    graph = current_scope().graph
    # A function captures a tensor that a tape may need to follow.
    if (
        graph
        and isinstance(tensor, EagerTensor)
        and not (isinstance(graph, FunctionGraph) and tensor._key > 0)
    ):
        return graph._constant(tensor, name)
    return tensor


def _as_tensor(value: Any, dtype: DType | None) -> Tensor:
    if isinstance(value, Tensor) and dtype in (None, value.dtype):
        return value._value()
    try:
        data = examine(value)
    except HoldsTensors:
        return _as_tensor(_stack(value), dtype)
    if dtype:
        tensor = to_tensor(data, dtype, may_round=True)
        is_taped = isinstance(value, Tensor) and current_scope().tapes
        if is_taped and value.dtype.carries_gradient and dtype.carries_gradient:
            return cast("Tensor", value.astype(dtype))
        return tensor
    return first_fit([data], candidates([data]))[0]
