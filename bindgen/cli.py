"""The command line. Each command's work is in `bindgen.commands`, imported only when it runs."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bindgen import __version__
from bindgen.flags import COMMANDS

#: Mako and protobuf import these for what a run seldom does. They would be a sixth of a small one.
_RARELY_USED = ("importlib.metadata", "google.protobuf.internal.python_message")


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
    for name in _RARELY_USED if owns_process else ():
        _defer(name)
    try:
        return int(import_module(f"bindgen.commands.{flags.command.replace('-', '_')}").run(flags))
    except BindgenError as failure:
        report = str(failure)
    except MemoryError:
        hint = "check that these are the right files, or give the run more memory"
        report = str(error("limit", Location("<arguments>"), "the memory ran out", hint))
    print(report, file=sys.stderr)
    return 1


def _defer(name: str) -> None:
    """Loads a submodule only once it is used, whoever imports it."""
    from importlib.util import LazyLoader, find_spec, module_from_spec

    if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
        package, _, attribute = name.rpartition(".")
        setattr(sys.modules[package], attribute, sys.modules[name])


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
        status = 141
    # Taking the interpreter apart would only add to the wait, so this is all that is left to do.
    atexit._run_exitfuncs()
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        os._exit(status)
