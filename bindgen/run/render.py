"""Runs the backends over the selected ops, in memory."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, Location, Problems, error
from bindgen.emit.clients import owner_of
from bindgen.emit.guide import Guide
from bindgen.emit.name_lock import Pins
from bindgen.emit.naming import Change, Namer
from bindgen.emit.parallel import parallel_map
from bindgen.emit.plugin import Context, File, Peer
from bindgen.model.examples import Example
from bindgen.model.ops import Unsupported
from bindgen.output import manifest
from bindgen.output.report import TargetReport
from bindgen.output.writer import LEGAL_FILES
from bindgen.run.load import Run
from bindgen.run.select import skipped_ops
from bindgen.run.targets import Target, backend_error, blamed_on

_OPS_WORTH_A_FORK = 100


class Rendered(NamedTuple):
    report: TargetReport
    files: dict[str, bytes]
    published: Pins


def render_all(run: Run, problems: Problems) -> list[Rendered]:
    """Raises with the problems of every target."""
    is_small = len(run.selection.ops) < _OPS_WORTH_A_FORK
    if not is_small and len(run.languages.keys() & run.targets.keys()) > 1 and run.model.rules:
        # The rules are lowered once here, and not again in each target's process.
        with suppress(BindgenError):
            run.model.rules.program(op.name for op in run.selection.ops)
    built: dict[str, Build] = {}
    if any(target.backend.describes_peers for target in run.targets.values()):
        # The docs need each language's views too. A failure is reported when it recurs below.
        with suppress(BindgenError):
            built = {name: Build(run, language) for name, language in run.languages.items()}
    rendered, render = [], partial(_render, run, built)
    for result in (map if is_small else parallel_map)(render, list(run.targets)):
        if isinstance(result, BindgenError):
            problems.extend(result.diagnostics)
        else:
            rendered.append(result)
    problems.raise_errors()
    return rendered


def _render(run: Run, built: Mapping[str, "Build"], name: str) -> Rendered | BindgenError:
    try:
        build = built.get(name) or Build(run, run.targets[name], built)
        files = build.files(run.header)
    except BindgenError as failure:
        return failure
    folder = run.settings.folder(name)
    omissions = dict(sorted(build.omissions.items()))
    refused = dict(sorted(build.backend.context.refused_kernels.items()))
    report = TargetReport(
        name, folder, len(build.views), omissions, refused, _collisions(build), ()
    )
    return Rendered(report, files, build.published_names() if run.settings.lock else {})


def _collisions(build: "Build") -> list[str]:
    lines = {
        f"{change.op}: {change.wanted} is taken, so "
        + (f"{change.key} is {change.name}" if change.name else "that alias is not added")
        for change in build.changes()
        if change.reason in ("collision", "dropped")
    }
    return sorted(lines)


class Build:
    """One target's backend, with its view of each selected op."""

    def __init__(self, run: Run, target: Target, built: Mapping[str, "Build"] = {}) -> None:
        self.name = target.name
        self.omissions = dict(run.selection.omissions)
        self.views: dict[str, object] = {}
        self._names = Namer(
            run.lock.targets.get(target.name), skipped_ops(run.model.ops, run.settings)
        )
        self._added_templates = target.added_templates
        described = run.languages.values() if target.backend.describes_peers else ()
        context = Context(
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
            self.backend = target.backend(context)
        for op in run.selection.ops:
            try:
                self.views[op.name] = self.backend.view(op)
            except Unsupported as reason:
                self.omissions[op.name] = str(reason)
            except MemoryError:
                raise
            except Exception as cause:
                raise backend_error(self.name, f"on the op {op.name}", cause) from cause

    def peer(self) -> Peer:
        """What this target publishes."""
        with blamed_on(self.name, "to list its symbols"):
            symbols = {name: self.backend.symbols(view) for name, view in self.views.items()}
            exports = self.backend.context.model.exports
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
        owners = {*self.views, *map(owner_of, self.backend.context.model.exports)}
        return [change for change in self._names.changes if change.op in owners]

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
            added = {file.path: file for file in self._added_files()}
            # The user's licence and notice cannot stand in for those that the code requires.
            moved = {path: aside for path, aside in LEGAL_FILES.items() if path in added}
            planned = [file._replace(path=moved.get(file.path, file.path)) for file in planned]
            planned += added.values()
            self._check_paths([file.path for file in planned])
            return {file.path: _encode(file, banners) for file in planned}

    def _added_files(self) -> Iterator[File]:
        context, views = self.backend.context, list(self.views.values())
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
