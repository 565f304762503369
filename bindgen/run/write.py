"""Puts the rendered targets on disk, and their names in the lock."""

from bindgen.diagnostics import Problems
from bindgen.emit.name_lock import Lock, extended, read_lock
from bindgen.files import write_whole
from bindgen.output import writer
from bindgen.output.report import Report
from bindgen.run.load import Run
from bindgen.run.render import Rendered


def write_all(
    run: Run, rendered: list[Rendered], problems: Problems, check: bool, force: bool
) -> tuple[Report, dict[str, str]]:
    """The report, and the digest of each file that the output should hold."""
    settings = run.settings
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
