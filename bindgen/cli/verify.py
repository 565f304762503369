import json
from argparse import Namespace

from bindgen.cli import arguments_of
from bindgen.diagnostics import Location, Problems, error
from bindgen.files import write_whole
from bindgen.testing import STAGES, verify


def run(flags: Namespace) -> int:
    targets = list(dict.fromkeys(flags.names))
    if flags.sdk and len(targets) > 1:
        hint = "verify one target at a time"
        raise error("conflict", Location("--sdk"), "a folder holds the SDK of one target", hint)
    arguments = arguments_of(flags)
    results = []
    # A target whose toolchain is missing does not hide the others.
    problems = Problems()
    for target in targets:
        with problems:
            stages = flags.stages or STAGES
            own = {key: getattr(flags, key) for key in ("work", "sdk", "cases", "libraries")}
            results.append(verify(target, stages=stages, **own, **arguments))
            print(results[-1], end="\n\n" if target != targets[-1] else "\n", flush=True)
    ok = not problems.error_count and all(result.ok for result in results)
    if flags.json:
        content = {"format": 1, "ok": ok, "targets": [result.as_json() for result in results]}
        write_whole(flags.json, json.dumps(content, indent=2).encode() + b"\n")
    problems.raise_errors()
    return int(not ok)
