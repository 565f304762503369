"""Answers `nodes OP DEFAULTS` and `record CASE DEFAULTS`, one request on each line."""

import pickle
import sys

from bindgen.testing.case_files import read_cases
from bindgen.testing.reference.graphs import Workbench
from bindgen.testing.reference.raw_ops import RawOp, Refusal
from bindgen.testing.reference.recorder import record
from bindgen.testing.reference.search import nodes_of


def main() -> None:
    workbench = Workbench()
    print("ok", flush=True)
    for line in sys.stdin:
        verb, subject, pickled = line.split()
        defaults = pickle.loads(bytes.fromhex(pickled))
        try:
            answer = (
                nodes_of(RawOp(subject, defaults), workbench)
                if verb == "nodes"
                else record(read_cases()[int(subject)], defaults)
            )
            print("ok", pickle.dumps(answer).hex(), flush=True)
        except Refusal as refusal:
            print("error", *str(refusal).split(), flush=True)


if __name__ == "__main__":
    main()
