"""Runs the stages for one target."""

import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Unpack

from bindgen.diagnostics import Location, Problems, error
from bindgen.run.arguments import make_settings
from bindgen.run.settings import Arguments, PathLike, Settings
from bindgen.run.targets import blamed_on
from bindgen.testing.case_files import HARD_API_DEFS, HARD_OPS
from bindgen.testing.child import CannotStart
from bindgen.testing.harness import STAGES, Harness, Stage
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.report import StageReport, Verification
from bindgen.testing.sdk import Sdk
from bindgen.testing.stages import Comparison
from bindgen.testing.stages.behaviour import Behaviour
from bindgen.testing.stages.build import check_builds
from bindgen.testing.stages.gradients import Gradients
from bindgen.testing.stages.values import Values
from bindgen.testing.stages.wiring import Wiring
from bindgen.testing.tools import Toolchain

_COMPARISONS: dict[Stage, Callable[[Sdk, Reference, CallProgram], Comparison]] = {
    "wiring": Wiring,
    "values": Values,
    "behaviour": Behaviour,
    "gradients": Gradients,
}


def verify(
    target: str,
    *,
    stages: Iterable[Stage] = STAGES,
    work: PathLike | None = None,
    sdk: PathLike | None = None,
    hard_sdk: PathLike | None = None,
    cases: PathLike | Iterable[PathLike] = (),
    libraries: PathLike | Iterable[PathLike] = (),
    **arguments: Unpack[Arguments],
) -> Verification:
    """Proves a target against TensorFlow. The other keywords are those of `bindgen.generate`.

    `work` is a folder to build in and keep. `sdk` and `hard_sdk` are folders that hold the SDK of
    these settings and that of the hard cases already, so that their builds are used again.
    `cases` are files of further cases, and `libraries` hold kernels for ops from other sources.

    Raises `BindgenError` for bad input or a missing tool. Findings are in the result.
    """
    wanted = set(stages)
    if not wanted or not wanted <= set(STAGES):
        raise ValueError(f"stages must be some of {STAGES}")
    problems = Problems()
    settings = make_settings(problems, **arguments)._replace(targets=(target,))
    problems.raise_errors()
    with nullcontext(work) if work else tempfile.TemporaryDirectory(prefix="bindgen-") as root:
        folder = Path(root, target).absolute()
        subject = Sdk(
            settings, Path(sdk or folder / "sdk"), bool(sdk), _paths(cases), _paths(libraries)
        )
        harness = _harness_of(subject)
        chosen = [stage for stage in STAGES if stage in wanted and stage in harness.stages]
        if not chosen:
            message = f"{target} has none of these stages"
            hint = f"choose from: {', '.join(harness.stages)}"
            raise error("no-harness", Location(target), message, hint)
        tools = Toolchain(target, harness.install_hint)
        subject.provide()
        reports: dict[Stage, StageReport] = {}
        if "build" in chosen:
            with blamed_on(target, "to list its checks"):
                commands = harness.checks()
            tools.require(commands)
            hard = Sdk(_hard(settings), Path(hard_sdk or folder / "hard"), is_ready=bool(hard_sdk))
            hard.provide()
            reports["build"] = check_builds({"sdk": subject, "hard cases": hard}, commands, tools)
        program = CallProgram(subject, harness, tools, folder / "program")
        reports |= _compare([s for s in chosen if s in _COMPARISONS], subject, program)
    return Verification(target, reports, tuple(s for s in STAGES if s in wanted - {*chosen}))


def _paths(given: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(it) for it in ([given] if isinstance(given, str | os.PathLike) else given)]


def _harness_of(sdk: Sdk) -> Harness[object]:
    target = sdk.build.name
    with blamed_on(target, "to load its harness"):
        harness = sdk.build.backend.harness()
    if harness is None:
        message = f"the backend {target} has no harness, so it cannot be verified"
        hint = "return a bindgen.testing.Harness from its method `harness`"
        raise error("no-harness", Location(target), message, hint)
    return harness


def _hard(settings: Settings) -> Settings:
    return Settings(
        ops=(str(HARD_OPS),),
        api_defs=(str(HARD_API_DEFS),),
        visibility="all",
        targets=settings.targets,
        options=settings.options,
        header=settings.header,
        backends=settings.backends,
        templates=settings.templates,
    )


def _compare(stages: Sequence[Stage], sdk: Sdk, program: CallProgram) -> dict[Stage, StageReport]:
    if not stages:
        return {}
    with Reference(sdk.defaults(), program.libraries) as reference:
        planned = {stage: _COMPARISONS[stage](sdk, reference, program) for stage in stages}
    program.build()
    for comparison in planned.values():
        try:
            with program.driver() as driver:
                comparison.run(driver)
        except CannotStart as cause:
            comparison.report.failed["the program"] = str(cause)
    return {stage: comparison.report for stage, comparison in planned.items()}
