"""Asks TensorFlow's own Python, in a child process, what each call should give.

Only this module and `records` run in the kit's process. The others import TensorFlow, and know
nothing of bindgen's model.
"""

import pickle
import sys
from typing import Any

from bindgen.diagnostics import Location, error
from bindgen.testing.child import CannotStart, Child, Failure
from bindgen.testing.harness import Command
from bindgen.testing.reference.records import Defaults, Node, Recording

#: Answers by request. They hold for every target, so a process asks for each only once.
_answers: dict[str, Any] = {}


class Reference(Child):
    """Each answer is a record, or else the reason why TensorFlow gave none."""

    def __init__(self, defaults: Defaults) -> None:
        super().__init__(Command([sys.executable, "-P", "-m", __name__]))
        self._defaults = pickle.dumps(defaults).hex()

    def nodes(self, op: str) -> list[Node] | str:
        answer: list[Node] | str = self._answer(f"nodes {op} {self._defaults}")
        return answer

    def recording(self, case: int) -> Recording | str:
        answer: Recording | str = self._answer(f"record {case} {self._defaults}")
        return answer

    def _answer(self, request: str) -> Any:
        if request not in _answers:
            try:
                _answers[request] = pickle.loads(bytes.fromhex(self.ask(request)))
            except Failure as failure:
                _answers[request] = str(failure).partition("\n")[0]
            except CannotStart as cause:
                message = f"TensorFlow's Python does not start: {str(cause).splitlines()[-1]}"
                hint = "it is the reference; run `pip install tensorflow`, or pass --stage build"
                raise error("no-tensorflow", Location("tensorflow"), message, hint) from cause
        return _answers[request]
