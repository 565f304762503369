"""Runs the backends over the selected ops, in memory."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, Problems
from bindgen.emit.name_lock import Pins
from bindgen.output.report import TargetReport
from bindgen.parallel import started, together
from bindgen.run.build import Build
from bindgen.run.load import Run

_OPS_WORTH_A_FORK = 100


class Rendered(NamedTuple):
    report: TargetReport
    files: dict[str, bytes]
    published: Pins


def render_all(run: Run, problems: Problems) -> list[Rendered]:
    """Raises with the problems of every target."""
    is_large = len(run.selection.ops) >= _OPS_WORTH_A_FORK
    built: dict[str, Build] = {}
    # The failure of a backend is reported when it recurs in `_render`.
    for name, language in run.languages.items():
        with suppress(BindgenError):
            built[name] = Build(run, language)
    # Docs come last, since this process does the last task, and they have the most to hand over.
    order = sorted(run.targets, key=lambda name: name not in run.languages)
    with _working_ahead(run, built, is_large):
        if order and order[-1] not in run.languages:
            built = {name: build for name, build in built.items() if _has_views(build)}
        tasks = [partial(_render, run, built, name) for name in order]
        results = dict(zip(order, together(tasks, is_large), strict=True))
    rendered = []
    for result in map(results.__getitem__, run.targets):
        if isinstance(result, BindgenError):
            problems.extend(result.diagnostics)
        else:
            rendered.append(result)
    problems.raise_errors()
    return rendered


@contextmanager
def _working_ahead(run: Run, built: Mapping[str, Build], is_large: bool) -> Iterator[None]:
    """One process serves all targets, so that it lowers the rules once."""
    works = [it for name in run.targets if name in built for it in built[name].context.work_ahead]
    ops = tuple(op.name for op in run.selection.ops)
    with started(*(partial(it.work, ops) for it in works), is_large=is_large) as stand_ins:
        for work, stand_in in zip(works, stand_ins, strict=True):
            work.started[ops] = stand_in
        yield


def _has_views(build: Build) -> bool:
    """Makes the views before any fork, for the target and for the docs alike."""
    try:
        return build.views is not None
    except BindgenError:
        return False


def _render(run: Run, built: Mapping[str, Build], name: str) -> Rendered | BindgenError:
    try:
        build = built.get(name) or Build(run, run.targets[name], built)
        files = build.files(run.header)
    except BindgenError as failure:
        return failure
    folder = run.settings.folder(name)
    omissions = dict(sorted(build.omissions.items()))
    refused = dict(sorted(build.context.refused_kernels.items()))
    report = TargetReport(
        name, folder, len(build.views), omissions, refused, _collisions(build), ()
    )
    return Rendered(report, files, build.published_names() if run.settings.lock else {})


def _collisions(build: Build) -> list[str]:
    lines = {
        f"{change.op}: {change.wanted} is taken, so "
        + (f"{change.key} is {change.name}" if change.name else "that alias is not added")
        for change in build.changes()
        if change.reason in ("collision", "dropped")
    }
    return sorted(lines)
