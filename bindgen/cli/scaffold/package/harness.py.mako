"""What `bindgen verify` needs to know about the language."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bindgen.testing import Command, Harness

from .views import View


class SdkHarness(Harness[View]):
    # Add "values" and "wiring", with the methods `spell` and `program`, once wrappers can run.
    stages = ("build",)

    def checks(self) -> Sequence[Command]:
        return [Command([sys.executable, str(Path(__file__).with_name("check.py")), "ops.txt"])]
