"""Runs one backend over the selected ops."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from bindgen.diagnostics import Location, error
from bindgen.emit.clients import owner_of
from bindgen.emit.guide import Guide
from bindgen.emit.name_lock import Pins
from bindgen.emit.naming import Change, Namer
from bindgen.emit.plugin import Context, File, Peer
from bindgen.model.examples import Example
from bindgen.model.ops import Unsupported
from bindgen.output import manifest
from bindgen.output.writer import LEGAL_FILES
from bindgen.run.load import Run
from bindgen.run.select import skipped_ops
from bindgen.run.targets import Target, backend_error, blamed_on


class Build:
    """One target's backend, with its view of each selected op."""

    def __init__(self, run: Run, target: Target, built: Mapping[str, "Build"] = {}) -> None:
        self.name = target.name
        self._selection = run.selection
        self._unsupported: dict[str, str] = {}
        self._names = Namer(
            run.lock.targets.get(target.name), skipped_ops(run.model.ops, run.settings)
        )
        self._added_templates = target.added_templates
        described = run.languages.values() if target.backend.describes_peers else ()
        self.context = Context(
            target.backend,
            run.model,
            target.options,
            self._names,
            target.template_overrides,
            run.selection.kernels,
            [(built.get(it.name) or Build(run, it)).peer() for it in described],
            target.name in run.settings.folders,
        )
        with blamed_on(self.name, "to start"):
            self.backend = target.backend(self.context)

    @cached_property
    def views(self) -> dict[str, object]:
        views = {}
        for op in self._selection.ops:
            try:
                views[op.name] = self.backend.view(op)
            except Unsupported as reason:
                self._unsupported[op.name] = str(reason)
            except MemoryError:
                raise
            except Exception as cause:
                raise backend_error(self.name, f"on the op {op.name}", cause) from cause
        return views

    @property
    def omissions(self) -> dict[str, str]:
        """Why each selected op has no view."""
        left_out = (op.name for op in self._selection.ops if op.name not in self.views)
        return dict(self._selection.omissions) | {it: self._unsupported[it] for it in left_out}

    def peer(self) -> Peer:
        """What this target publishes."""
        with blamed_on(self.name, "to list its symbols"):
            symbols = {name: self.backend.symbols(view) for name, view in self.views.items()}
            exports = self.context.model.exports
            models = {export.name: self.backend.export_symbols(export) for export in exports}
        title = self.backend.title or self.name
        return Peer(self.name, title, symbols, self.omissions, self.example, self.guide, models)

    def example(self, example: Example) -> str:
        if not example.ops <= self.views.keys():
            return ""
        with blamed_on(self.name, "to spell an example"):
            return self.backend.example(example, self.views)

    def guide(self) -> Guide | None:
        with blamed_on(self.name, "to describe its SDK"):
            return self.backend.guide()

    def changes(self) -> list[Change]:
        """The written names that differ from their source by more than casing."""
        owners = {*self.views, *map(owner_of, self.context.model.exports)}
        return [change for change in self._names.changes if change.op in owners]

    def published_names(self) -> Pins:
        unwritten = {op.name for op in self.context.model.ops} - self.views.keys()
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
            added = {file.path: file for file in self._added_files()}
            # The user's licence and notice cannot stand in for those that the code requires.
            moved = {path: aside for path, aside in LEGAL_FILES.items() if path in added}
            planned = [file._replace(path=moved.get(file.path, file.path)) for file in planned]
            planned += added.values()
            self._check_paths([file.path for file in planned])
            return {file.path: _encode(file, banners) for file in planned}

    def _added_files(self) -> Iterator[File]:
        context, views = self.context, list(self.views.values())
        ops = [context.model.op(name) for name in self.views]
        for name in self._added_templates:
            text = context.render(name, ops=ops, views=views, options=context.options)
            yield File(name.removesuffix(".mako"), text)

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
