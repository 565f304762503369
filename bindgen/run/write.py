"""Puts the rendered targets on disk, and their names in the lock."""

import os
from contextlib import nullcontext

from bindgen.diagnostics import Location, Problems
from bindgen.emit.doctext import FULL_TEXT_HINT, has_only_summaries
from bindgen.emit.name_lock import Lock, extended, read_lock
from bindgen.files import written_aside
from bindgen.output import manifest, writer
from bindgen.output.report import Report
from bindgen.run.load import Run
from bindgen.run.render import Rendered


def write_all(
    run: Run, rendered: list[Rendered], problems: Problems, check: bool, force: bool
) -> tuple[Report, dict[str, str]] | None:
    """The report, and the digest of each file that the output should hold.

    None if another run has changed the name lock meanwhile, so that this one must start again.
    """
    settings = run.settings
    _check_overlap(run, rendered, problems)
    places = [settings.folders.get(name) for name in run.targets]
    parents = [_parent(it) if it else settings.out for it in places]
    with writer.locked(*parents, *map(_parent, filter(None, [settings.lock])), create=not check):
        if read_lock(settings.lock) != run.lock:
            return None
        updates = [
            writer.plan_update(
                report.folder,
                files,
                problems,
                report.name,
                writer.AT_A_ROOT if report.name in settings.folders else writer.LEGAL_FILES,
            )
            for report, files, _ in rendered
        ]
        lock = _grown_lock(run, rendered) if settings.lock else run.lock
        if not check:
            for update in updates:
                writer.check_update(update, force, problems)
            problems.raise_errors()
            path = settings.lock if lock != run.lock else None
            with written_aside(path, lock.encode()) if path else nullcontext():
                writer.apply_updates(updates)
    targets = tuple(
        result.report._replace(differences=update.differences)
        for result, update in zip(rendered, updates, strict=True)
    )
    is_bare = has_only_summaries(run.selection.ops)
    note = f"ops have one-line summaries; {FULL_TEXT_HINT}" if is_bare else ""
    skipped = run.selection.skipped
    report = Report(targets, skipped, tuple(problems.found), lock != run.lock, note)
    return report, {path: digest for update in updates for path, digest in update.outcome()}


def _parent(path: str) -> str:
    return os.path.dirname(writer.real_path(path))


def _check_overlap(run: Run, rendered: list[Rendered], problems: Problems) -> None:
    owners: dict[str, str] = {}
    for report, files, _ in rendered if run.settings.folders else ():
        root = writer.real_path(report.folder)
        for path in (manifest.NAME, *files):
            if (owner := owners.setdefault(f"{root}/{path}", report.name)) != report.name:
                message = f"the targets {owner} and {report.name} would both write {path} here"
                hint = "give each target a folder of its own"
                problems.error("conflict", Location(report.folder), message, hint)
                break
    problems.raise_errors()


def _grown_lock(run: Run, rendered: list[Rendered]) -> Lock:
    targets = {
        report.name: extended(run.lock.targets.get(report.name, {}), published)
        for report, _, published in rendered
    }
    aliases = {alias.name: op.name for op in run.selection.ops for alias in op.aliases}
    return Lock({**run.lock.targets, **targets}, {**aliases, **run.lock.aliases})
