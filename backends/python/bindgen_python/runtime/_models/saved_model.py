"""Loads SavedModels, and saves them again."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn, Self

from .._library.config import Config
from .._library.fields import MetaGraphDef
from .loaded import Loaded
from .meta_graph import INTERNAL
from .signature import ModelSignature

if TYPE_CHECKING:
    from .._training.variable import Variable


class _Signatures(dict[str, ModelSignature]):
    def __missing__(self, key: str) -> NoReturn:
        raise KeyError(
            f"the model has no signature {key!r}; its signatures are {list(self)}"
        )


class SavedModel:
    """A model in TensorFlow's SavedModel format, with its variables restored."""

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        tags: Sequence[str] = ("serve",),
        config: Config | bytes = b"",
    ) -> None:
        """`tags` choose the meta graph, and `config` sets up its session."""
        self._loaded = Loaded(folder, [tags] if isinstance(tags, str) else tags, config)
        self.graph, self.session = self._loaded.graph, self._loaded.session
        definitions = self._loaded.meta_graph.mapping(MetaGraphDef.signature_def)
        self.signatures: dict[str, ModelSignature] = _Signatures(
            (key, ModelSignature(self._loaded, key, definition))
            for key, definition in definitions.items()
            if not key.startswith(INTERNAL)
        )

    @property
    def variables(self) -> dict[str, Variable]:
        """By name. Signatures and `save` see their changes, but `session` does not."""
        return dict(self._loaded.eager_copy().variables)

    @property
    def trainable_variables(self) -> dict[str, Variable]:
        """Those of `variables` that the model's author meant to be trained."""
        copy = self._loaded.eager_copy()
        return {key: it for key, it in copy.variables.items() if key in copy.trainable}

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the model as it is now, in place of any model in `folder`."""
        from .export import save_loaded

        save_loaded(self._loaded, folder)

    def close(self) -> None:
        """Frees the model's variables."""
        self._loaded.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
