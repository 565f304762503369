"""Asks TensorFlow's own Python, in a child process, what each call should give.

Only this module and `records` run in the kit's process. The others import TensorFlow, and know
nothing of bindgen's model.
"""

import pickle
import sys
from collections.abc import Sequence
from typing import Any

from bindgen.diagnostics import Location, error
from bindgen.testing.case_files import Case
from bindgen.testing.child import CannotStart, Child, Failure
from bindgen.testing.harness import Command
from bindgen.testing.reference.records import Action, Defaults, Node

#: Answers by request. They hold for every target, so a process asks for each only once.
_answers: dict[bytes, Any] = {}


class Reference(Child):
    """Each answer is a record, or else the reason why TensorFlow gave none."""

    def __init__(self, defaults: Defaults, libraries: Sequence[str] = ()) -> None:
        super().__init__(Command([sys.executable, "-P", "-m", __name__, *libraries]))
        self._defaults = defaults
        # A library may have been built again since it was last asked about.
        self._answers = {} if libraries else _answers

    def nodes(self, op: str) -> list[Node] | str:
        answer: list[Node] | str = self.answer("nodes", op)
        return answer

    def recording(self, case: Case) -> list[Action] | str:
        answer: list[Action] | str = self.answer("record", case)
        return answer

    def devices(self) -> dict[str, set[str]]:
        """The device types of each op's kernels."""
        answer: dict[str, set[str]] = self.answer("devices", None)
        return answer

    def answer(self, verb: str, subject: object) -> Any:
        request = pickle.dumps((verb, subject, self._defaults))
        if request not in self._answers:
            try:
                self._answers[request] = pickle.loads(bytes.fromhex(self.ask(request.hex())))
            except Failure as failure:
                self._answers[request] = str(failure).partition("\n")[0]
            except CannotStart as cause:
                message = f"TensorFlow's Python does not start: {str(cause).splitlines()[-1]}"
                hint = "it is the reference; run `pip install tensorflow`, or pass --stage build"
                raise error("no-tensorflow", Location("tensorflow"), message, hint) from cause
        return self._answers[request]
