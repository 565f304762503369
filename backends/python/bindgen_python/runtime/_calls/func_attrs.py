"""Traces the function attrs of a call, and routes their captures through its inputs.

An op's definition does not say how it calls its functions. This module does.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from .._graphs.graph import Definition
from .._graphs.trace import Convert, Trace, Traced
from .._library.quick import quick
from .._values.dtypes import DType
from .._values.tensor import Tensor, TensorSpec
from ..errors import ConversionError
from .binding import Binding
from .defined import Defined, define, define_call

_LOOPS = ("While", "StatelessWhile", "XlaWhile", "For")
# These hand their one list of inputs to each of their functions.
_CALLERS = (
    *_LOOPS,
    *("If", "StatelessIf", "XlaIf", "Case", "StatelessCase", "XlaLaunchV2"),
    *("PartitionedCall", "StatefulPartitionedCall", "TPUPartitionedCall", "RemoteCall"),
)
_SMALL_LOOP = 48  # nodes; a larger one may gain from running its ops side by side
# That executor refuses a graph's own control flow, and a call by name hides its ops.
_NEEDS_THREADS = re.compile(
    "(Switch|Merge|Enter|Exit|NextIteration|LoopCond|ControlTrigger|Call|If|Case"
    "|While|For|SymbolicGradient)$"
)
_KEY = TensorSpec(DType.INT64, ())


class FuncAttrs:
    """Replaces each function in a binding's attrs with the name of its definition."""

    def __init__(self, binding: Binding, convert: Convert) -> None:
        self._binding = binding
        self._op = binding.signature.name
        self._convert = convert
        self._traces: dict[str, list[Trace | str]] = {}
        self.definitions: list[Definition] = []
        #: How many of the op's last outputs are captures that a loop carried along.
        self.carried = 0
        self.has_effects = False
        #: Whether the call can run again for as long as its functions live.
        self.is_reusable = False
        self._given: list[Any] = []
        sharing: dict[str | None, list[str]] = {}
        for name, kind in binding.signature.attrs:
            if kind in ("func", "list(func)"):
                value = binding.attrs[name]
                functions = [value] if kind == "func" else value
                self._traces[name] = [self._trace(name, it) for it in functions]
                sharing.setdefault(self._capture_input(name), []).append(name)
        for capture_input, names in sharing.items():
            self._define(names, capture_input)

    def define_eagerly(self) -> list[Defined]:
        """Hold the result while the op runs."""
        defined = list(map(define, self.definitions))
        if defined and self._op in _CALLERS and not self._op.startswith(("Xla", "TPU")):
            defined.append(define_call(self._binding, tuple(defined)))
            # With this attr a function is optimized, as the call op's would be.
            sent = "config_proto"
            if self._op in _LOOPS and self._suits_one_thread():
                sent = "executor_type"
                self._binding.set_attr(sent, "string", b"SINGLE_THREADED_EXECUTOR")
            self._binding.run_as(defined[-1].name, [sent])
        # Kernels may have state, as with a seed. A `Function` keeps its own.
        if defined and all(isinstance(it, Traced) for it in self._given):
            # An older one could be paired with new ones without end.
            max(self._given, key=lambda it: it._key)._defined.add(defined[-1])
            self.is_reusable = self._binding.runs_as == defined[-1].name
        return defined

    def _suits_one_thread(self) -> bool:
        """There an iteration of a small loop takes a third of the time.

        The loop holds a thread of the pool, so it must not wait for anything.
        """
        traces = [trace for group in self._traces.values() for trace in group]
        graphs = [trace.graph for trace in traces if isinstance(trace, Trace)]
        if len(graphs) < len(traces) or self.has_effects or quick().has_many_devices:
            return False
        nodes = [node for graph in graphs for node in graph.operations]
        return (
            len(nodes) <= _SMALL_LOOP
            and not any(graph._functions for graph in graphs)
            and not any(_NEEDS_THREADS.search(node.type) for node in nodes)
        )

    def _capture_input(self, attr: str) -> str | None:
        """The input whose tensors are the function's last arguments."""
        if self._op in _CALLERS:
            names: Sequence[str] = ("input", "inputs", "args")
        elif self._op == "ChooseFastestBranchDataset":
            return None  # another attr divides its input among the branches
        else:
            own = (f"{attr}_other_arguments", f"{attr}_other_args")
            names = (*own, "other_arguments", "captured_inputs", "captured_tensors")
        return next((name for name in names if name in self._binding.inputs), None)

    def _specs(self, input_name: str | None) -> list[TensorSpec]:
        return [
            tensor.spec for tensor in self._binding.inputs.get(input_name or "", ())
        ]

    def _arguments(self, attr: str) -> list[TensorSpec]:
        last = self._specs(self._capture_input(attr))
        if self._op in _LOOPS:
            counter = [TensorSpec(DType.INT32, ())] if self._op == "For" else []
            return counter + _unshaped(last)
        return self._first_arguments(attr) + last

    def _first_arguments(self, attr: str) -> list[TensorSpec]:
        op = self._op.removeprefix("Experimental")
        match op, attr:
            case _ if op in _CALLERS:
                return []
            case ("OneShotIterator", _) | ("GeneratorDataset", "init_func"):
                return []
            case "BatchFunction", _:
                return _unshaped(self._specs("in_tensors"))
            case "MapDefun", _:
                rows = self._specs("arguments")
                return [TensorSpec(it.dtype, it.shape and it.shape[1:]) for it in rows]
            case _, "init_func" | "window_size_func" | "index_map_func":
                return [_KEY]
            case _, "next_func" | "finalize_func":
                return self._state()
            case "GroupByReducerDataset", "reduce_func":
                return self._state() + self._elements(attr)
            case "GroupByWindowDataset", "reduce_func":
                return [_KEY, *self._specs("input_dataset")]
            case "ChooseFastestBranchDataset", _:
                return self._specs("input_dataset")
            case _, "reader_func":
                return [TensorSpec(DType.VARIANT, (), (TensorSpec(DType.VARIANT, ()),))]
            case _:
                return _unshaped(self._specs("initial_state")) + self._elements(attr)

    def _state(self) -> list[TensorSpec]:
        (first,) = self._traces.get("init_func", [""])
        if isinstance(first, str):
            raise self._unknown_arguments("init_func's successor")
        return _unshaped([tensor.spec for tensor in first.results])

    def _elements(self, attr: str) -> list[TensorSpec]:
        for dataset in self._specs("input_dataset"):
            if dataset.elements is not None:
                return list(dataset.elements)
        raise self._unknown_arguments(attr)

    def _unknown_arguments(self, attr: str) -> ConversionError:
        message = f"the arguments of {attr} are not known: pass Function(body, specs)"
        return ConversionError(message, self._op)

    def _results(self, attr: str) -> list[DType] | None:
        """The dtypes that the function must return, where the call declares them."""
        attrs = self._binding.attrs
        if self._op in _LOOPS:
            carried = self._specs(self._capture_input(attr))
            return [spec.dtype for spec in carried] if attr == "body" else None
        state = [spec.dtype for spec in self._specs("initial_state")]
        if self._op == "ReduceDataset":
            return state
        maps = any(word in self._op for word in ("Map", "Scan"))
        if maps and "Flat" not in self._op and "output_types" in attrs:
            return [*state, *attrs["output_types"]]
        if self._op in _CALLERS or self._op == "BatchFunction":
            return list(attrs["Tresults" if "Tresults" in attrs else "Tout"])
        return None

    def _trace(self, attr: str, function: Any) -> Trace | str:
        if function is None or isinstance(function, str):
            return function or ""
        if not callable(function):
            message = f"attr {attr}: expected a function, not {function!r}"
            raise ConversionError(message, self._op)
        self._given.append(function)
        expected = self._results(attr)
        if isinstance(function, Traced):
            trace = function._trace
            if self._op in _CALLERS:
                given = [spec.dtype for spec in self._arguments(attr)]
                self._require(f"{attr} takes", trace.arguments, given)
        else:
            trace = Trace(
                function, self._arguments(attr), self._convert, expected or ()
            )
        if expected is not None:
            self._require(f"{attr} returns", trace.results, expected)
        self.has_effects |= bool(trace.graph.effects())
        return trace

    def _require(self, what: str, found: list[Tensor], dtypes: list[DType]) -> None:
        # Not every kernel checks this, and those that do not may crash.
        if [tensor.dtype for tensor in found] != dtypes:
            actual = ", ".join(str(tensor.dtype) for tensor in found)
            wanted = ", ".join(map(str, dtypes))
            raise self._binding.error(f"{what} ({actual}), but the call has ({wanted})")

    def _define(self, names: Sequence[str], capture_input: str | None) -> None:
        binding = self._binding
        traces = [trace for name in names for trace in self._traces[name]]
        captured = [it.captures for it in traces if isinstance(it, Trace)]
        captures = list(dict.fromkeys(it for tensors in captured for it in tensors))
        if captures:
            if capture_input is None:
                raise binding.error(
                    f"{names[0]} uses {captures[0]!r} from outside, "
                    "and this op has no input for captured tensors"
                )
            binding.inputs[capture_input] += captures
            self.carried = len(captures) if self._op in _LOOPS else 0
        if self.carried and (shapes := binding.attrs.get("output_shapes")):
            shapes += [tensor.spec.shape for tensor in captures]
        for name in names:
            defined = [self._name(it, captures, name) for it in self._traces[name]]
            binding.attrs[name] = (
                defined[0] if binding.kinds[name] == "func" else defined
            )

    def _name(self, trace: Trace | str, captures: Sequence[Tensor], attr: str) -> str:
        if isinstance(trace, str):
            return trace
        is_loop_body = self._op in _LOOPS and attr == "body"
        self.definitions.append(trace.define(captures, returns_them=is_loop_body))
        return self.definitions[-1].name


def _unshaped(specs: Sequence[TensorSpec]) -> list[TensorSpec]:
    """For values whose shape may change from one call to the next."""
    return [spec._replace(shape=None) for spec in specs]
