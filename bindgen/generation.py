"""Renders every target, and only then touches the disk."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from bindgen import writer
from bindgen.build import Build
from bindgen.diagnostics import BindgenError
from bindgen.files import write_whole
from bindgen.name_lock import Lock, Pins, extended, read_lock
from bindgen.parallel import parallel_map
from bindgen.pipeline import Run
from bindgen.render import keeping_templates
from bindgen.report import Report, TargetReport
from bindgen.targets import Target

_OPS_WORTH_A_FORK = 100


class Rendered(NamedTuple):
    report: TargetReport
    files: dict[str, bytes]
    published: Pins


def render_all(run: Run) -> list[Rendered]:
    """Raises with the problems of every target."""
    targets = list(run.targets.values())
    # A target that describes the others needs their views in its own process.
    shares_views = any(target.backend.describes_peers for target in targets)
    is_serial = shares_views or len(run.selection.ops) < _OPS_WORTH_A_FORK
    results = (map if is_serial else parallel_map)(partial(_render, run), targets)
    rendered = []
    for result in results:
        if isinstance(result, BindgenError):
            run.problems.extend(result.diagnostics)
        else:
            rendered.append(result)
    run.problems.raise_errors()
    return rendered


def _render(run: Run, target: Target) -> Rendered | BindgenError:
    try:
        build = run.build(target)
        with keeping_templates(run.cache.store if run.cache else None):
            files = build.files(run.header)
    except BindgenError as failure:
        return failure
    folder = str(Path(run.settings.out, build.name))
    omissions = dict(sorted(build.omissions.items()))
    refused = dict(sorted(build.backend.context.refused_kernels.items()))
    report = TargetReport(
        build.name, folder, len(build.views), omissions, refused, _collisions(build), ()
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


def generate(run: Run, check: bool, force: bool) -> tuple[Report, dict[str, str]]:
    """The report, and the digest of each file that the output should hold."""
    settings, problems = run.settings, run.problems
    rendered = render_all(run)
    with writer.locked(settings.out, create=not check):
        updates = [writer.plan_update(r.report.folder, r.files, problems) for r in rendered]
        if not check:
            for update in updates:
                writer.check_update(update, force, problems)
            problems.raise_errors()
        lock_changed = _update_lock(run, rendered, write=not check)
        if not check:
            writer.apply_updates(updates)
    targets = tuple(
        result.report._replace(differences=update.differences)
        for result, update in zip(rendered, updates, strict=True)
    )
    report = Report(targets, run.selection.skipped, tuple(problems.found), lock_changed)
    return report, {path: digest for update in updates for path, digest in update.outcome()}


def _update_lock(run: Run, rendered: list[Rendered], write: bool) -> bool:
    if not run.settings.lock:
        return False
    # Read anew, since a run for other targets may have added its names meanwhile.
    before = read_lock(run.settings.lock)
    targets = {
        report.name: extended(run.lock.targets.get(report.name, {}), published)
        for report, _, published in rendered
    }
    aliases = {alias.name: op.name for op in run.selection.ops for alias in op.aliases}
    after = Lock({**before.targets, **targets}, {**aliases, **before.aliases})
    if after != before and write:
        write_whole(run.settings.lock, after.encode())
    return after != before
