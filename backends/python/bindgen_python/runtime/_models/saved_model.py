"""Loads SavedModels and calls their signatures."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping, Sequence
from typing import Self

from .._graphs.graph import Graph
from .._graphs.session import Session, own_session
from .._library.c import array, buffer_bytes, c_string, checked, lib, new_buffer
from .._library.context import session_options
from .._library.proto import Message
from .._values.attrs import read_shape
from .._values.dtypes import dtype_from_code
from .._values.tensor import Tensor, TensorLike, TensorSpec
from ..errors import InvalidArgumentError, UnimplementedError


class ModelSignature:
    """One way to call a SavedModel, with named inputs and outputs."""

    def __init__(self, session: Session, definition: Message) -> None:
        self._session = session
        self._inputs = definition.mapping(1)
        self._outputs = definition.mapping(2)
        self.method_name = definition.text(3)

    @property
    def inputs(self) -> dict[str, TensorSpec]:
        return _specs(self._inputs)

    @property
    def outputs(self) -> dict[str, TensorSpec]:
        return _specs(self._outputs)

    def __call__(self, /, **inputs: TensorLike) -> dict[str, Tensor]:
        if inputs.keys() != self._inputs.keys():
            raise InvalidArgumentError(
                f"the signature takes {list(self._inputs)}, not {list(inputs)}"
            )
        graph = self._session.graph
        feeds = {graph.tensor(_name(self._inputs, k)): v for k, v in inputs.items()}
        fetches = {
            key: graph.tensor(_name(self._outputs, key)) for key in self._outputs
        }
        return self._session.run(fetches, feeds)

    def __repr__(self) -> str:
        return f"ModelSignature({list(self._inputs)} -> {list(self._outputs)})"


def _name(infos: Mapping[str, Message], key: str) -> str:
    if name := infos[key].text(1):
        return name
    raise UnimplementedError(f"{key} is sparse or composite: run the model's session")


def _specs(infos: Mapping[str, Message]) -> dict[str, TensorSpec]:
    return {
        key: TensorSpec(dtype_from_code(info.integer(2)), read_shape(info.child(3)))
        for key, info in infos.items()
        if _name(infos, key)
    }


class _LoadedSession(Session):
    def __init__(self, graph: Graph, pointer: int) -> None:
        self.graph = graph
        self._session = own_session(pointer)


class SavedModel:
    """A model in TensorFlow's SavedModel format, with its variables restored."""

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        tags: Sequence[str] = ("serve",),
        config: bytes = b"",
    ) -> None:
        """`tags` choose the meta graph; `config` is a serialized `ConfigProto`."""
        names = [c_string(tag) for tag in ([tags] if isinstance(tags, str) else tags)]
        self.graph = Graph()
        meta_graph = new_buffer()
        pointer = checked(
            lib.TF_LoadSessionFromSavedModel,
            session_options(config),
            None,
            c_string(folder),
            array(ctypes.c_char_p, names),
            len(names),
            self.graph._graph,
            meta_graph,
        )
        self.session: Session = _LoadedSession(self.graph, pointer)
        serialized = buffer_bytes(meta_graph)
        self.graph._imported(serialized)
        definitions = Message(serialized).mapping(5)
        self.signatures = {
            name: ModelSignature(self.session, definition)
            for name, definition in definitions.items()
            if not name.startswith("__saved_model_")  # the loader's own entries
        }

    def close(self) -> None:
        """Frees the model's variables."""
        self.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
