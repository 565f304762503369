"""The functions behind `bindgen.load`, `bindgen.generate` and `bindgen.check`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Unpack

from bindgen.diagnostics import BindgenError, Diagnostic, Problems
from bindgen.report import Report
from bindgen.settings import Arguments, make_settings

if TYPE_CHECKING:
    from bindgen.ir import Model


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
    from bindgen.frontend.load import load_selected

    problems = Problems()
    return load_selected(make_settings(problems, **arguments), problems).model


@_collector_paused()
def generate(
    *, check: bool = False, force: bool = False, cache: bool = True, **arguments: Unpack[Arguments]
) -> Report:
    """Writes each target to `out/<target>`. With `check`, only reports what differs.

    Raises `BindgenError` with every problem, and then has changed nothing.
    """
    from bindgen.cache.run_cache import discover_with_cache

    problems = Problems()
    settings = make_settings(problems, **arguments)
    with discover_with_cache(settings, problems, cache) as (sources, memory):
        if memory and (report := memory.recall()):
            return report

        from bindgen import generation
        from bindgen.cache.memos import Memos
        from bindgen.pipeline import Run

        memos = Memos(memory, settings) if memory else None
        run = Run(settings, problems, sources=sources, cache=memos)
        report, digests = generation.generate(run, check, force)
        if memory and not report.lock_changed:
            memory.remember(report, digests)
    return report


@_collector_paused()
def check(**arguments: Unpack[Arguments]) -> tuple[Diagnostic, ...]:
    """Every error and warning that generating would give for these inputs."""
    from bindgen.generation import render_all
    from bindgen.pipeline import Run

    problems = Problems()
    try:
        render_all(Run(make_settings(problems, **arguments), problems))
    except BindgenError as failure:
        problems.extend(failure.diagnostics)
    return tuple(dict.fromkeys(problems.found))
