"""The steps that a run takes over from the last one, each keyed by all that it is made from."""

import marshal
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import sha256

from bindgen.cache.memo import Memo
from bindgen.cache.run_cache import RunCache
from bindgen.frontend.layers import LayerFile
from bindgen.frontend.lower import Definition
from bindgen.naming import Namer
from bindgen.select import Selection
from bindgen.settings import Settings
from bindgen.targets import Target


class Memos:
    """Runs on the same inputs share these, whatever their output. Each keys the next."""

    def __init__(self, cache: RunCache, settings: Settings) -> None:
        self.store = cache.store
        self._code = cache.code
        self.read_layer = cache.layers.read
        self._inputs = [os.path.abspath(path) for path in (*settings.ops, *settings.api_defs)]
        self._file_keys: dict[str, bytes] = {}
        self._op_keys: dict[str, bytes] = {}

    def op_names(self, files: Iterable[LayerFile]) -> Memo:
        """By path, the ops that a layer's file speaks of."""
        self._file_keys = {file.path: sha256(file.content).digest() for file in files}
        return Memo(self.store, ("layers", self._inputs), self._file_keys)

    def ops(self, definitions: Mapping[str, Definition], files: Iterable[LayerFile]) -> Memo:
        """Each op as its layers leave it, before it gets aliases and a replacement."""
        layers: dict[str, list[str | bytes | bool]] = defaultdict(list)
        for file in files:
            for name in file.op_names:
                layers[name] += file.path, self._file_keys[file.path], file.is_bundled
        for name, (message, place, shape_rules, has_unknown_fields) in definitions.items():
            facts = message.SerializeToString(), *place.at(), repr(shape_rules), has_unknown_fields
            # Version 2 writes equal values alike, whichever objects hold them.
            self._op_keys[name] = sha256(marshal.dumps((*facts, *layers[name]), 2)).digest()
        return Memo(self.store, ("ops", self._inputs), self._op_keys)

    def views(self, target: Target, selection: Selection, namer: Namer) -> Memo | None:
        """What came of each op in a backend whose views are pure."""
        # A subclass must make the promise anew, since its `view` may break it.
        if not (self._op_keys and vars(target.backend).get("views_are_pure")):
            return None
        names: dict[str, list[str]] = defaultdict(list)
        for label, scope in namer.public_scopes.items():
            for key, name in scope.names.items():
                owner = key.partition(".")[0]
                names[owner if owner in self._op_keys else ""] += label, key, name
        keys = {
            op.name: (
                self._op_keys[op.name],
                op.aliases,
                op.replacement,
                op.name in selection.kernels,
                "\0".join(names[op.name] + names[op.replacement or op.name]),
            )
            for op in selection.ops
        }
        slot = "views", self._inputs, target.name, target.options
        # Any view may use a name that belongs to no op, such as a namespace's.
        shared = names[""], self._code.other_modules()
        return Memo(self.store, slot, keys, shared, {op.name: op for op in selection.ops})
