"""Runs one backend over the selected ops, in memory."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bindgen import manifest
from bindgen.diagnostics import Location, error
from bindgen.ir import Model, Op, Unsupported
from bindgen.name_lock import Pins
from bindgen.naming import Change, Namer
from bindgen.plugin import Context, File, Peer
from bindgen.select import Selection
from bindgen.targets import Target, backend_error, blamed_on

if TYPE_CHECKING:
    from bindgen.cache.memos import Memos


class _Outcome(NamedTuple):
    """All that came of one call of `Backend.view`."""

    view: object
    omission: str | None
    refused_kernel: str | None
    changes: tuple[Change, ...]


class Build:
    def __init__(
        self,
        target: Target,
        model: Model,
        selection: Selection,
        pins: Pins | None = None,
        peers: Sequence[Peer] = (),
        cache: "Memos | None" = None,
    ) -> None:
        self.name = target.name
        self.omissions = dict(selection.omissions)
        self.views: dict[str, object] = {}
        self._names = Namer(pins)
        context = Context(
            target.backend,
            model,
            target.options,
            self._names,
            target.template_overrides,
            selection.kernels,
            peers,
        )
        with blamed_on(self.name, "to start"):
            self.backend = target.backend(context)
        memo = cache.views(target, selection, self._names) if cache and not peers else None
        kept = memo.found if memo else {}
        fresh = {}
        for op in selection.ops:
            if outcome := kept.get(op.name):
                self._replay(op.name, outcome)
            else:
                outcome = fresh[op.name] = self._view(op)
            if outcome.omission is None:
                self.views[op.name] = outcome.view
            else:
                self.omissions[op.name] = outcome.omission
        if memo:
            memo.add(fresh)

    def _view(self, op: Op) -> _Outcome:
        changes = len(self._names.changes)
        view = omission = None
        try:
            view = self.backend.view(op)
        except Unsupported as reason:
            omission = str(reason)
        except Exception as cause:
            raise backend_error(self.name, f"on the op {op.name}", cause) from cause
        refusal = self.backend.context.refused_kernels.get(op.name)
        return _Outcome(view, omission, refusal, tuple(self._names.changes[changes:]))

    def _replay(self, op: str, outcome: _Outcome) -> None:
        """Does what `view` did beside giving its result."""
        if outcome.refused_kernel is not None:
            self.backend.context.refused_kernels[op] = outcome.refused_kernel
        self._names.changes += outcome.changes

    def peer(self) -> Peer:
        """What this target publishes."""
        with blamed_on(self.name, "to list its symbols"):
            symbols = {name: self.backend.symbols(view) for name, view in self.views.items()}
            return Peer(self.name, self.backend.title or self.name, symbols, self.omissions)

    def changes(self) -> list[Change]:
        """The names of written ops that differ from their source by more than casing."""
        return [change for change in self._names.changes if change.op in self.views]

    def published_names(self) -> Pins:
        unwritten = {op.name for op in self.backend.context.model.ops} - self.views.keys()
        return {
            label: {
                k: name for k, name in scope.names.items() if k.partition(".")[0] not in unwritten
            }
            for label, scope in self._names.public_scopes.items()
        }

    def files(self, header: str = "") -> dict[str, bytes]:
        with blamed_on(self.name, "to plan its files"):
            banners = {
                suffix: "".join(
                    self.backend.comment(marker, text) + "\n\n"
                    for text in (manifest.NOTICE, header)
                    if text
                )
                for suffix, marker in self.backend.comment_markers.items()
            }
            planned = list(self.backend.files(list(self.views.values())))
            self._check_paths([file.path for file in planned])
            return {file.path: _encode(file, banners) for file in planned}

    def _check_paths(self, paths: Sequence[str]) -> None:
        taken = manifest.folders_of(path.lower() for path in paths)
        for path in paths:
            if not manifest.is_safe(path) or path.lower() in taken:
                message = f"the backend {self.name} cannot write to {path!r}"
                hint = "paths must stay below the target's folder, and differ by more than case"
                raise error("unsafe-path", Location(self.name), message, hint)
            taken.add(path.lower())


def _encode(file: File, banners: dict[str, str]) -> bytes:
    if isinstance(file.content, bytes):
        return file.content
    text = banners.get(os.path.splitext(file.path)[1], "") + file.content
    return (text if file.content else text.removesuffix("\n")).encode()
