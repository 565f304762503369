"""The build stage: the language's compiler and checkers accept the SDKs."""

import shlex
from collections.abc import Mapping, Sequence

from bindgen.testing.harness import Command
from bindgen.testing.report import StageReport
from bindgen.testing.sdk import Sdk
from bindgen.testing.tools import Toolchain


def check_builds(
    sdks: Mapping[str, Sdk], commands: Sequence[Command], tools: Toolchain
) -> StageReport:
    report = StageReport()
    for label, sdk in sdks.items():
        for command in commands:
            subject = f"{label}: {shlex.join(command.words)}"
            if complaint := tools.complaint(command, sdk.folder):
                report.failed[subject] = complaint
            else:
                report.passed.append(subject)
    return report
