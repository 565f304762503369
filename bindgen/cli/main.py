"""The command line. Each command's work is in `bindgen.cli`, imported only when it runs."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bindgen import __version__
from bindgen.cli.flags import COMMANDS


def make_parser(command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bindgen",
        description="Generates SDKs and docs from TensorFlow's op definitions.",
        epilog="Exit codes: 0 success, 1 a finding (bad input, drift, a breaking change), "
        "2 wrong usage.",
    )
    parser.add_argument("--version", action="version", version=f"bindgen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in [command] if command in COMMANDS else COMMANDS:
        summary, add_flags = COMMANDS[name]
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == command:
            add_flags(subparser)
    return parser


def main(arguments: Sequence[str], owns_process: bool = False) -> int:
    flags = make_parser(arguments[0] if arguments else None).parse_args(arguments)

    from bindgen import parallel
    from bindgen.diagnostics import BindgenError, Location, error

    parallel.may_fork = owns_process
    try:
        return int(import_module(f"bindgen.cli.{flags.command.replace('-', '_')}").run(flags))
    except BindgenError as failure:
        report = str(failure)
    except MemoryError:
        hint = "check that these are the right files, or give the run more memory"
        report = str(error("limit", Location("<arguments>"), "the memory ran out", hint))
    print(report, file=sys.stderr)
    return 1


def run() -> None:
    # A run makes many small objects and no garbage worth collecting.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        status = main(sys.argv[1:], owns_process=True)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    # Without this, the collector would scan the whole model once more on the way out.
    gc.freeze()
    sys.exit(status)
