from argparse import Namespace

from bindgen.cli import arguments_of, print_warnings
from bindgen.diagnostics import Problems
from bindgen.diff.changes import Impact
from bindgen.diff.compare import compare
from bindgen.diff.formats import FORMATS
from bindgen.diff.sides import Side, read_sides


def run(flags: Namespace) -> int:
    problems = Problems()
    old, new = Side(flags.old, flags.old_api_defs), Side(flags.new, flags.new_api_defs)
    diffs = compare(*read_sides(old, new, arguments_of(flags), problems))
    print_warnings(problems.found)
    print(FORMATS[flags.format](diffs))
    return int(any(diff.having(Impact.BREAKING) for diff in diffs))
