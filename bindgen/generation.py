"""Renders every target, and only then touches the disk."""

from pathlib import Path

from bindgen import writer
from bindgen.build import Build
from bindgen.diagnostics import Problems
from bindgen.files import write_whole
from bindgen.name_lock import encode_lock
from bindgen.pipeline import Run
from bindgen.report import Report, TargetReport
from bindgen.settings import Settings


def generate(
    settings: Settings, problems: Problems, check: bool, force: bool
) -> tuple[Report, dict[str, str]]:
    """The report, and the digest of each file that the output should hold."""
    run = Run(settings, problems)
    rendered: dict[Build, dict[str, bytes]] = {}
    for target in run.targets.values():
        with problems:
            build = run.build(target)
            rendered[build] = build.files(run.header)
    problems.raise_errors()

    with writer.locked(settings.out, create=not check):
        updates = {
            build: writer.plan_update(Path(settings.out, build.name), files, problems)
            for build, files in rendered.items()
        }
        if not check:
            for update in updates.values():
                writer.check_update(update, force, problems)
            problems.raise_errors()
        lock_changed = _update_lock(run, list(rendered), write=not check)
        if not check:
            writer.apply_updates(list(updates.values()))
    targets = tuple(_report(build, update) for build, update in updates.items())
    report = Report(targets, run.selection.skipped, tuple(problems.found), lock_changed)
    return report, {
        path: digest for update in updates.values() for path, digest in update.outcome()
    }


def _update_lock(run: Run, builds: list[Build], write: bool) -> bool:
    if not run.settings.lock:
        return False
    content = encode_lock(run.lock, {build.name: build.published_names() for build in builds})
    changed = content != encode_lock(run.lock, {})
    if changed and write:
        write_whole(run.settings.lock, content)
    return changed


def _report(build: Build, update: writer.Update) -> TargetReport:
    collisions = {
        f"{change.op}: {change.wanted} is taken, so "
        + (f"{change.key} is {change.name}" if change.name else "that alias is not added")
        for change in build.changes()
        if change.reason in ("collision", "dropped")
    }
    return TargetReport(
        build.name,
        str(update.folder),
        len(build.views),
        dict(sorted(build.omissions.items())),
        sorted(collisions),
        update.differences,
    )
