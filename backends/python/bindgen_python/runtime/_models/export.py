"""Writes SavedModels: new ones from functions, and loaded ones again."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from .._calls.op import constant
from .._graphs.graph import EAGER, entered
from .._library.fields import SavedModel
from .._library.proto import bytes_field, int_field
from .._training.function import Function
from .._training.variable import Variable
from ..errors import NotFoundError
from .checkpoint import write_checkpoint
from .files import copy_tree, replace_model
from .graph_writer import GraphWriter
from .meta_graph import MetaGraph

if TYPE_CHECKING:
    from .loaded import Loaded

_CARRIED = ("assets", "assets.extra", "keras_metadata.pb")


def save_model(
    folder: str | os.PathLike[str],
    signatures: Mapping[str, Function],
    *,
    variables: Mapping[str, Variable] | None = None,
) -> None:
    """Writes the functions and their variables, in place of any model in `folder`.

    Inputs are named by a function's parameters, and outputs by the dict that it
    returns. `variables` gives names to variables, which are otherwise numbered.
    """

    def write(stage: Path) -> None:
        writer = GraphWriter(variables or {})
        _write_graph(stage, writer.meta_graph(signatures))
        if writer.variables:
            write_checkpoint(stage / "variables/variables", writer.variables)

    with entered(EAGER):
        replace_model(folder, write)


def save_loaded(loaded: Loaded, folder: str | os.PathLike[str]) -> None:
    def write(stage: Path) -> None:
        meta = MetaGraph(loaded.graph, loaded.meta_graph)
        _write_graph(stage, loaded.serialized)
        for source in (loaded.folder / name for name in _CARRIED):
            if source.exists():
                copy_tree(source, stage / source.name)
        for name in meta.assets().values():
            if not (stage / "assets" / name).exists():
                raise NotFoundError(f"the asset {name} is gone from {loaded.folder}")
        if meta.has_saver:
            feeds = {meta.prefix: constant(bytes(stage / "variables/variables"))}
            if loaded.copy:
                loaded.copy.run_once(feeds, [meta.save])
            else:
                loaded.session.run(feeds=feeds, targets=[meta.save])

    with entered(EAGER):
        replace_model(folder, write)


def _write_graph(stage: Path, meta_graph: bytes) -> None:
    model = int_field(SavedModel.saved_model_schema_version, 1)
    model += bytes_field(SavedModel.meta_graphs, meta_graph)
    (stage / "saved_model.pb").write_bytes(model)
    (stage / "variables").mkdir()
