"""What the generated clients of the module `models` are made of."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self

from .._library.config import Config
from .._values.convert import fits
from ..errors import FailedPreconditionError
from .ports import ModelPort, Shape
from .saved_model import SavedModel
from .signature import ModelSignature

Ports = Mapping[str, ModelPort]


class ModelClient:
    """A loaded model with a method for each signature. `model` is its `SavedModel`."""

    _tags: ClassVar[tuple[str, ...]]
    _signatures: ClassVar[tuple[tuple[str, Ports, Ports], ...]]

    def __init__(
        self, folder: str | os.PathLike[str], *, config: Config | bytes = b""
    ) -> None:
        """Loads the model, and raises if it no longer fits."""
        self.model = SavedModel(folder, tags=self._tags, config=config)
        if found := list(self._differences()):
            self.model.close()
            raise FailedPreconditionError(
                f"the model in {os.fspath(folder)} does not fit the client "
                f"{type(self).__name__}: {'; '.join(found)}"
            )

    def _differences(self) -> Iterator[str]:
        for key, inputs, outputs in self._signatures:
            if key in self.model.signatures:
                yield from _compare(self.model.signatures[key], inputs, outputs)
            else:
                yield f"the signature {key!r} is gone"

    def _call(self, key: str, inputs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in inputs.items() if value is not None}
        return self.model.signatures[key]._run(given)

    def close(self) -> None:
        """Frees the model's variables."""
        self.model.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _compare(signature: ModelSignature, inputs: Ports, outputs: Ports) -> Iterator[str]:
    of_signature = f"of the signature {signature.key!r}"
    sides = (
        ("input", inputs, signature.input_ports, _admits),
        ("output", outputs, signature.output_ports, fits),
    )
    for noun, expected, found, agree in sides:
        for key, was in expected.items():
            subject = f"the {noun} {key!r} {of_signature}"
            if (now := found.get(key)) is None:
                yield f"{subject} is gone"
            elif _kind(now) != _kind(was) or not agree(now.shape, was.shape):
                yield f"{subject} is {now}, not {was}"
            elif was.has_default and not now.has_default:
                yield f"{subject} no longer has a default"
    for key, now in signature.input_ports.items():
        if key not in inputs and not now.has_default:
            yield f"the input {key!r} {of_signature} is new and has no default"


def _kind(port: ModelPort) -> object:
    return port.dtype, port.layout, port.ragged_rank


def _admits(wide: Shape, narrow: Shape) -> bool:
    if wide is None or narrow is None:
        return wide is None
    sizes = zip(wide, narrow, strict=False)
    return len(wide) == len(narrow) and all(a in (-1, b) for a, b in sizes)
