"""What a model and its signatures share: the graph, and the state in the session."""

from __future__ import annotations

import ctypes
import os
import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .._graphs.graph import Graph
from .._graphs.session import Session, own_session
from .._library.c import (
    array,
    buffer_bytes,
    c_string,
    checked,
    lib,
    new_buffer,
    tensorflow_version,
)
from .._library.config import Config
from .._library.context import session_options
from .._library.proto import Message
from ..errors import FailedPreconditionError, TensorFlowError
from .meta_graph import LOST_VARIABLES, MetaGraph

if TYPE_CHECKING:
    from .eager_copy import EagerCopy

_UNKNOWN_OP = (
    "The model uses the op {}, which TensorFlow {} does not have. If it is a custom "
    "op, call load_op_library before loading the model. Otherwise use a later "
    "TensorFlow."
)


def explained(error: TensorFlowError, prefix: str) -> TensorFlowError:
    """The same failure, with its likely cause where TensorFlow's words mislead."""
    message = error.message
    if found := re.search(r"Op type not registered '([^']*)'", message):
        message = _UNKNOWN_OP.format(found[1], tensorflow_version())
    elif found := re.search(r"Could not find variable (\S+)\. ", message):
        message = LOST_VARIABLES.format(found[1])
    return type(error)(f"{prefix}: {message}", error.op)


class _LoadedSession(Session):
    def __init__(self, graph: Graph, pointer: int) -> None:
        self.graph = graph
        self._session = own_session(pointer)


class Loaded:
    def __init__(
        self,
        folder: str | os.PathLike[str],
        tags: Sequence[str],
        config: Config | bytes,
    ) -> None:
        self.folder = Path(folder).absolute()
        self.graph = Graph()
        names, meta_graph = list(map(c_string, tags)), new_buffer()
        try:
            pointer = checked(
                lib.TF_LoadSessionFromSavedModel,
                *(session_options(config), None, c_string(self.folder)),
                *(array(ctypes.c_char_p, names), len(names)),
                *(self.graph._graph, meta_graph),
            )
        except TensorFlowError as error:
            raise explained(error, f"cannot load {os.fspath(folder)}") from None
        self.session: Session = _LoadedSession(self.graph, pointer)
        #: The `MetaGraphDef`, kept since the folder may change before the next save.
        self.serialized = self.graph._meta_graph = buffer_bytes(meta_graph)
        self.graph._imported(self.serialized)
        #: Once there is one, it holds the model's state in place of the session.
        self.copy: EagerCopy | None = None
        self._lock = threading.Lock()

    @property
    def meta_graph(self) -> Message:
        return Message(self.serialized)

    def eager_copy(self) -> EagerCopy:
        from .eager_copy import EagerCopy

        with self._lock:
            if self.session._session is None:
                raise FailedPreconditionError("the model is closed")
            if not self.copy:
                meta = MetaGraph(self.graph, self.meta_graph)
                self.copy = EagerCopy(self.session, meta, self.folder)
            return self.copy

    def close(self) -> None:
        self.session.close()
        with self._lock:
            self.copy = None
