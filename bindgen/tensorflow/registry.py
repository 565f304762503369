"""Asks TensorFlow for ops, in a child process so that a bad library cannot end this one."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from bindgen.diagnostics import Location, Problems, error
from bindgen.tensorflow.locate import find_library

_PROBE = Path(__file__).with_name("registry_probe.py")
_TIMEOUT_SECONDS = 120


def read_registry() -> tuple[str, bytes]:
    """The path of the installed library, and its OpList."""
    library = str(find_library())
    results, failure = _probe(library, ())
    if not results:
        hint = "set TENSORFLOW_LIBRARY to a libtensorflow that loads on this machine"
        raise error("bad-library", Location(library), f"cannot list its ops: {failure}", hint)
    return library, results[0]


def read_op_libraries(paths: Sequence[str], problems: Problems) -> Iterator[tuple[str, bytes]]:
    """Each library's own OpList."""
    tensorflow = str(find_library())
    while paths:
        results, failure = _probe(tensorflow, [os.path.abspath(path) for path in paths])
        yield from zip(paths, results, strict=False)
        # A library that fails after others may only clash with them, so it is tried again first.
        if not results:
            hint = f"give an op library that is linked to the TensorFlow in {tensorflow}"
            problems.error("bad-library", Location(paths[0]), f"cannot load it: {failure}", hint)
        paths = paths[len(results) or 1 :]


def _probe(tensorflow: str, op_libraries: Sequence[str]) -> tuple[list[bytes], str]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            child = subprocess.run(
                [sys.executable, "-I", "-S", _PROBE, tensorflow, folder, *op_libraries],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=_TIMEOUT_SECONDS,
                env={**os.environ, "TF_CPP_MIN_LOG_LEVEL": "2", "TF_ENABLE_ONEDNN_OPTS": "0"},
            )
            failure = _describe_failure(child)
        except subprocess.TimeoutExpired:
            failure = f"it did not finish loading in {_TIMEOUT_SECONDS} s"
        saved = sorted(Path(folder).iterdir(), key=lambda path: int(path.name))
        return [path.read_bytes() for path in saved], failure


def _describe_failure(child: subprocess.CompletedProcess[str]) -> str:
    lines = child.stderr.strip().splitlines()
    if child.returncode == 1 and lines:
        return lines[-1]
    # TensorFlow's fatal log lines start with F, and a stack trace follows them.
    fatal = [line.partition("] ")[2] for line in lines if line.startswith("F") or ": F " in line]
    return ": ".join([f"it ended the process with status {child.returncode}", *fatal[:1]])
