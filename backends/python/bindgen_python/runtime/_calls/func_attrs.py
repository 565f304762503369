"""Traces the function attrs of a call, and routes their captures through its inputs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._constants import SMALL_LOOP_NODES
from .._graphs.graph import Definition, current_scope
from .._graphs.trace import Convert, Trace, Traced
from .._library.context import has_many_devices, may_have_many_devices
from .._values.attrs import encode
from .._values.convert import fits
from .._values.dtypes import DType, as_dtype
from .._values.facts import FunctionUse, Part
from .._values.tensor import Tensor, TensorSpec
from ..errors import ConversionError
from .binding import Binding
from .defined import Defined, define, define_call

_DATASET = TensorSpec(DType.VARIANT, ())


class _Unknown(Exception):
    """The facts, or what is known of the inputs, do not tell a function's tensors."""


class FuncAttrs:
    """Replaces each function in a binding's attrs with its definition."""

    def __init__(self, binding: Binding, convert: Convert) -> None:
        self._binding, self._convert = binding, convert
        self._op = binding.signature.name
        self._traces: dict[str, list[Trace | Definition | str]] = {}
        self._given: list[Any] = []
        self.definitions: list[Definition] = []
        #: How many of the op's last outputs are captures that a loop carried along.
        self.carried = 0
        uses = {use.attr: use for use in binding.behaviour.functions}
        for name, kind in binding.signature.attrs:
            if "func" in kind:
                uses.setdefault(name, FunctionUse(name))
        self._uses = [use for use in uses.values() if use.attr in binding.attrs]
        self._is_loop = any(use.returns_captures for use in self._uses)
        sharing: dict[str, list[FunctionUse]] = {}
        for use in self._uses:
            value = binding.attrs[use.attr]
            functions = [value] if binding.kinds[use.attr] == "func" else value
            self._traces[use.attr] = [self._trace(use, it) for it in functions]
            sharing.setdefault(use.captures, []).append(use)
        for name in binding.undetermined:
            raise binding.error(f"{name} does not follow from the functions: give it")
        for captures, group in sharing.items():
            self._define(group, captures)
        self.has_effects = any(it.has_effects for it in self.definitions)
        self.is_seeded = any(it.is_seeded for it in self.definitions)
        #: Whether the call can run again for as long as its functions live.
        self.is_reusable = all(isinstance(it, Traced) for it in self._given)

    def spread_over_devices(self) -> None:
        """Lets each node of a branch or loop run on a device that has its kernel."""
        binding = self._binding
        if binding.behaviour.keeps_functions or not self.definitions:
            return
        is_placed = (
            any(it.is_placed for it in self.definitions) or current_scope().device
        )
        if binding.graph is None:
            is_needed = has_many_devices()
        else:
            is_needed = bool(is_placed) or may_have_many_devices()
        if is_needed and all(map(_is_scalar_bool, self._conditions())):
            binding.set_attr("_lower_using_switch_merge", "bool", True)
            if (
                self._is_loop
                and self.has_effects
                and "parallel_iterations" in binding.attrs
            ):
                binding.attrs["parallel_iterations"] = 1  # or rounds would overlap

    def _conditions(self) -> list[Tensor]:
        """Only an op that runs on one device takes any tensor for a condition."""
        inputs = zip(
            self._binding.signature.inputs, self._binding.grouped(), strict=True
        )
        found = [
            it for arg, it in inputs if not arg.length and isinstance(arg.type, str)
        ]
        for use in self._uses:
            for trace in self._traces[use.attr] if use.results is None else ():
                found += trace.results if isinstance(trace, Trace) else ()
        return found

    def define_functions(self) -> list[Defined]:
        """Hold the result while the op runs."""
        is_kept = self._binding.behaviour.keeps_functions
        for given, trace in zip(self._given, self._made(), strict=True):
            is_anew = not isinstance(given, Traced | Definition) and not is_kept
            if is_anew and isinstance(trace, Trace) and trace.graph.is_seeded:
                raise self._binding.error(
                    "a seeded random op would start anew each time that this closure "
                    "is traced: make a Function of it once, or use a stateless op"
                )
        return list(map(define, self.definitions))

    def define_call(self, callees: Sequence[Defined]) -> Defined:
        # With this attr a function is optimized, as a call op's would be.
        attrs = {"config_proto": encode("string", b"")}
        if (
            self._binding.behaviour.keeps_functions
            or "config_proto" not in self._binding.attrs
        ):
            attrs = {}
        elif self._binding.attrs["config_proto"]:
            attrs["config_proto"] = self._binding.encoded_attrs()["config_proto"]
        if self._is_loop and self._suits_one_thread():
            attrs = {"executor_type": encode("string", b"SINGLE_THREADED_EXECUTOR")}
        defined = define_call(self._binding, callees, attrs)
        # Kernels may have state, as with a seed. A `Function` keeps its own.
        if self.is_reusable:
            # An older one could be paired with new ones without end.
            max(self._given, key=lambda it: it._key)._defined.add(defined)
        return defined

    def _made(self) -> list[Trace | Definition]:
        traces = [trace for group in self._traces.values() for trace in group]
        return [trace for trace in traces if not isinstance(trace, str)]

    def _suits_one_thread(self) -> bool:
        """There an iteration of a small loop takes a third of the time.

        The loop holds a thread of the pool, so it must not wait for anything.
        """
        return (
            len(self.definitions) == sum(map(len, self._traces.values()))
            and sum(it.node_count for it in self.definitions) <= SMALL_LOOP_NODES
            and all(it.is_straight for it in self.definitions)
            and not (self.has_effects or has_many_devices())
        )

    def _specs(self, parts: Sequence[Part] | None) -> list[TensorSpec]:
        if parts is None:
            raise _Unknown
        return [spec for part in parts for spec in self._part(*part)]

    def _part(self, kind: str, name: str) -> Sequence[TensorSpec]:
        specs: list[TensorSpec] = [
            tensor.spec for tensor in self._binding.inputs.get(name, ())
        ]
        match kind:
            case "input":
                return specs
            case "rows":
                return [TensorSpec(it.dtype, it.shape and it.shape[1:]) for it in specs]
            case "elements" if specs[0].elements is not None:
                return specs[0].elements
            case "results" if isinstance(trace := self._traces[name][0], Trace):
                return [tensor.spec._replace(shape=None) for tensor in trace.results]
            case "unshaped":
                return [spec._replace(shape=None) for spec in specs]
            case "types" if name in self._binding.attrs:
                return list(map(TensorSpec, self._binding.attrs[name]))
            case "dataset":
                return [_DATASET]
            case "scalar":
                # A function that gets a bare variant reads a dataset of datasets.
                dtype = as_dtype(name)
                return [
                    TensorSpec(
                        dtype, (), (_DATASET,) if dtype is DType.VARIANT else None
                    )
                ]
        raise _Unknown

    def _known(self, parts: Sequence[Part] | None) -> list[TensorSpec] | None:
        try:
            return self._specs(parts)
        except _Unknown:
            return None

    def _trace(self, use: FunctionUse, function: Any) -> Trace | Definition | str:
        if function is None or isinstance(function, str):
            return function or ""
        self._given.append(function)
        if isinstance(function, Definition):
            return function.own()
        arguments = self._known(use.arguments)
        if isinstance(function, Traced):
            trace = function._trace
            self._require(f"{use.attr} takes", trace.arguments, arguments)
        elif not callable(function):
            message = f"attr {use.attr}: expected a function, not {function!r}"
            raise ConversionError(message, self._op)
        elif arguments is None:
            message = (
                f"the arguments of {use.attr} are not known: pass Function(body, specs)"
            )
            raise ConversionError(message, self._op)
        else:
            expected = self._known(use.results) or self._known((use.results or ())[:-1])
            dtypes = [spec.dtype for spec in expected or ()]
            trace = Trace(function, arguments, self._convert, dtypes)
        self._determine(use, trace)
        results = self._known(use.results)
        unshaped = results and [spec._replace(shape=None) for spec in results]
        self._require(f"{use.attr} returns", trace.results, unshaped)
        return trace

    def _determine(self, use: FunctionUse, trace: Trace) -> None:
        """Sets the attrs that describe a function's results, unless the caller has."""
        binding = self._binding
        if not use.results or not binding.undetermined & {
            use.result_types,
            use.result_shapes,
        }:
            return
        skipped = len(self._known(use.results[:-1]) or ())
        specs: Sequence[TensorSpec] | None = [it.spec for it in trace.results[skipped:]]
        if use.results[-1][0] == "dataset":
            specs = specs[0].elements if specs else None
        if specs is not None:
            values = {
                use.result_types: [spec.dtype for spec in specs],
                use.result_shapes: [spec.shape for spec in specs],
            }
            binding.attrs |= {
                it: values[it] for it in binding.undetermined & values.keys()
            }
            binding.undetermined -= values.keys()

    def _require(
        self, what: str, found: Sequence[Tensor], specs: Sequence[TensorSpec] | None
    ) -> None:
        """Not every kernel checks this, and those that do not may crash or miscount."""
        if specs is None:
            return
        if [tensor.dtype for tensor in found] != [spec.dtype for spec in specs]:
            actual = ", ".join(str(tensor.dtype) for tensor in found)
            wanted = ", ".join(str(spec.dtype) for spec in specs)
            raise self._binding.error(f"{what} ({actual}), but the call has ({wanted})")
        for tensor, spec in zip(found, specs, strict=True):
            if not fits(shape := tensor._known_shape(), spec.shape):
                message = f"{what} the shape {shape}, but the call has {spec.shape}"
                raise self._binding.error(message)

    def _define(self, uses: Sequence[FunctionUse], capture_input: str) -> None:
        binding = self._binding
        traces = [trace for use in uses for trace in self._traces[use.attr]]
        captured = [it.captures for it in traces if isinstance(it, Trace)]
        captures = list(dict.fromkeys(it for tensors in captured for it in tensors))
        if captures:
            if not capture_input:
                raise binding.error(
                    f"{uses[0].attr} uses {captures[0]!r} from outside, "
                    "and this op has no input for captured tensors"
                )
            binding.inputs[capture_input] += captures
            self.carried = len(captures) if self._is_loop else 0
        for use in uses:
            if use.returns_captures and use.result_shapes:
                self._set_loop_shapes(use, captures)
            made = [
                it.define(captures, returns_them=use.returns_captures)
                if isinstance(it, Trace)
                else it
                for it in self._traces[use.attr]
            ]
            self.definitions += [it for it in made if not isinstance(it, str)]
            binding.attrs[use.attr] = (
                made[0] if binding.kinds[use.attr] == "func" else made
            )

    def _set_loop_shapes(self, use: FunctionUse, captures: Sequence[Tensor]) -> None:
        """Without them, a graph takes it that each round keeps the state's shapes."""
        binding, (body,) = self._binding, self._traces[use.attr]
        shapes = binding.attrs[use.result_shapes]
        if (
            not shapes
            and not isinstance(body, str)
            and (binding.graph or binding.graph_of_inputs())
        ):
            state = binding.inputs[use.captures][: -len(captures) or None]
            shapes = [None] * len(state)
            if isinstance(body, Trace):
                shapes = body.kept_shapes([it._known_shape() for it in state])
        if shapes:
            binding.attrs[use.result_shapes] = [
                *shapes,
                *(it._known_shape() for it in captures),
            ]


def _is_scalar_bool(tensor: Tensor) -> bool:
    return tensor.dtype is DType.BOOL and not tensor._known_shape()
