import os
from argparse import Namespace

from bindgen.api import generate
from bindgen.cli import arguments_of, counted, print_warnings
from bindgen.output.report import TargetReport

_MOST_COLLISIONS = 10


def run(flags: Namespace) -> int:
    report = generate(
        check=flags.check, force=flags.force, cache=not flags.no_cache, **arguments_of(flags)
    )
    print_warnings(report.warnings)
    if report.lock_changed:
        print("the name lock lacks some names" if flags.check else "the name lock has new names")
    if report.skipped:
        print(f"not selected: {counted(report.skipped, 'op')} marked SKIP (see --visibility all)")
    if report.note and not flags.check:
        print(f"note: {report.note}")
    for target in report.targets:
        if flags.check:
            _print_differences(target)
        else:
            _print_notes(target)
    for target in report.targets:
        print(_summary(target, flags.check))
    return int(flags.check and not report.up_to_date)


def _print_differences(target: TargetReport) -> None:
    for path, kind in target.differences:
        print(f"{kind}: {os.path.join(target.folder, path)}")


def _print_notes(target: TargetReport) -> None:
    for collision in target.collisions[:_MOST_COLLISIONS]:
        print(f"{target.name}: note: {collision}")
    if (rest := len(target.collisions) - _MOST_COLLISIONS) > 0:
        print(f"{target.name}: note: {counted(rest, 'more name')} gave way; see `bindgen explain`")
    for op, reason in target.refused_kernels.items():
        print(f"{target.name}: no kernel interface for {op}: {reason}")
    for op, reason in target.omissions.items():
        print(f"{target.name}: left out {op}: {reason}")


def _summary(target: TargetReport, is_check: bool) -> str:
    left_out = f", {len(target.omissions)} left out" if target.omissions else ""
    files = f"{counted(len(target.differences), 'file')} {'to update' if is_check else 'updated'}"
    return (
        f"{target.name}: {counted(target.op_count, 'op')} {'in' if is_check else 'written to'} "
        f"{target.folder}{left_out} ({files if target.differences else 'up to date'})"
    )
