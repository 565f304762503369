"""Runs a harness's commands."""

import os
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bindgen.diagnostics import Location, error
from bindgen.testing.harness import Command

_TIMEOUT_SECONDS = 3600


def environment_of(command: Command) -> dict[str, str]:
    # Checkers that pip installed beside bindgen are found without activating its environment.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    return {**os.environ, "PATH": path, **command.environment}


class Toolchain(NamedTuple):
    target: str
    install_hint: str

    def require(self, commands: Iterable[Command]) -> None:
        """Raises unless each tool is installed. A path may name what a build has yet to make."""
        for command in commands:
            tool = command.words[0]
            if os.sep not in tool and not shutil.which(tool, path=environment_of(command)["PATH"]):
                message = f"verifying {self.target} needs `{tool}`, which is not on PATH"
                raise error("missing-tool", Location(self.target), message, self.install_hint)

    def complaint(self, command: Command, folder: Path) -> str:
        """Runs a command, and returns its output if it failed."""
        self.require([command])
        try:
            result = subprocess.run(
                command.words,
                cwd=folder,
                env=environment_of(command),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=_TIMEOUT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as cause:
            return str(cause)
        if result.returncode or (command.fails_on and re.search(command.fails_on, result.stdout)):
            return result.stdout.strip() or f"it exited with status {result.returncode}"
        return ""
