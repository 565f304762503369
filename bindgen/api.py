"""The functions behind `bindgen.load`, `bindgen.generate` and `bindgen.check`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Unpack

from bindgen.diagnostics import BindgenError, Diagnostic, Problems
from bindgen.output.report import Report
from bindgen.run.arguments import make_settings
from bindgen.run.settings import Arguments

if TYPE_CHECKING:
    from bindgen.model.ops import Model


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A run makes many small objects and no garbage, so collections would only rescan the model."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def load(**arguments: Unpack[Arguments]) -> "Model":
    """The merged model of the selected ops, those marked SKIP too.

    Raises `BindgenError` with every problem in the inputs.
    """
    from bindgen.run.load import load_selected

    problems = Problems()
    return load_selected(make_settings(problems, **arguments), problems).model


@_collector_paused()
def generate(
    *, check: bool = False, force: bool = False, cache: bool = True, **arguments: Unpack[Arguments]
) -> Report:
    """Writes each target to its folder. With `check`, only reports what differs.

    Raises `BindgenError` with every problem, and then has changed nothing.
    """
    from bindgen.run.unchanged import LastRun

    problems = Problems()
    settings = make_settings(problems, **arguments)
    last_run = LastRun(settings) if cache and not check and not problems.error_count else None
    if last_run and (report := last_run.recall()):
        return report

    from bindgen.run.load import load_run
    from bindgen.run.render import render_all
    from bindgen.run.write import write_all

    written = None
    while not written:
        run = load_run(settings, problems)
        written = write_all(run, render_all(run, problems), problems, check, force)
    report, digests = written
    if last_run and not report.lock_changed:
        last_run.remember(report, digests)
    return report


@_collector_paused()
def check(**arguments: Unpack[Arguments]) -> tuple[Diagnostic, ...]:
    """Every error and warning that generating would give for these inputs."""
    from bindgen.run.load import load_run
    from bindgen.run.render import render_all

    problems = Problems()
    try:
        render_all(load_run(make_settings(problems, **arguments), problems), problems)
    except BindgenError as failure:
        return tuple(dict.fromkeys([*problems.found, *failure.diagnostics]))
    return tuple(problems.found)
