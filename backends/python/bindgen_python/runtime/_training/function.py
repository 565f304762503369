"""Functions that are traced once and called many times."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import Any

from .._calls.op import Op, constant
from .._graphs.trace import Returned, Trace, Traced
from .._values.convert import coerce
from .._values.signature import Arg, Attr
from .._values.tensor import Tensor, TensorLike, TensorSpec
from ..errors import InvalidArgumentError

_CALL: Op[list[Tensor]] = Op(
    "StatefulPartitionedCall",
    inputs=[Arg("args", "Tin", "Tin")],
    outputs=[Arg("output", "Tout", "Tout")],
    attrs=[Attr("Tout", "list(type)"), Attr("f", "func")],
    is_stateful=True,
)
_keys = itertools.count()


class Function(Traced):
    """A Python function, traced now with arguments that fit `specs`.

    Call it, or pass it as a function attr. It keeps the tensors that it captured.
    """

    def __init__(
        self, body: Callable[..., Returned], specs: Iterable[TensorSpec] = ()
    ) -> None:
        self._trace = Trace(body, specs, constant)
        self._defined, self._key = set(), next(_keys)
        self.inputs = [tensor.spec for tensor in self._trace.arguments]
        self.outputs = [tensor.spec for tensor in self._trace.results]

    def __call__(self, *args: TensorLike) -> Any:
        """Runs the function: a list if its body returned several values, else one."""
        if len(args) != len(self.inputs):
            raise InvalidArgumentError(
                f"the function takes {len(self.inputs)} arguments, not {len(args)}"
            )
        tensors = [
            coerce(value, spec, f"argument {index}")
            for index, (value, spec) in enumerate(zip(args, self.inputs, strict=True))
        ]
        results = _CALL.run((tensors,), ([spec.dtype for spec in self.outputs], self))
        for result, spec in zip(results, self.outputs, strict=True):
            result._elements = spec.elements
        return results if self._trace.returns_many else next(iter(results), None)

    def __repr__(self) -> str:
        return f"Function(inputs={self.inputs}, outputs={self.outputs})"
