import json
from argparse import Namespace

from bindgen.api import check
from bindgen.cli import arguments_of, counted
from bindgen.diagnostics import Diagnostic

_GITHUB_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


def run(flags: Namespace) -> int:
    found = check(**arguments_of(flags))
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if flags.format == "json":
        print(json.dumps({"format": 1, "diagnostics": list(map(_as_object, found))}, indent=2))
    else:
        for diagnostic in found:
            print(_as_annotation(diagnostic) if flags.format == "github" else diagnostic)
        print(f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}")
    return int(bool(found if flags.strict else errors))


def _as_object(diagnostic: Diagnostic) -> dict[str, object]:
    fields = diagnostic._asdict()
    return {**fields.pop("location")._asdict(), **fields}


def _as_annotation(diagnostic: Diagnostic) -> str:
    values = (*diagnostic.location, diagnostic.code)
    properties = ",".join(
        f"{key}={str(value).translate(_GITHUB_PROPERTY)}"
        for key, value in zip(("file", "line", "col", "title"), values, strict=True)
        if value
    )
    text = f"{diagnostic.message}\n{diagnostic.hint}".translate(_GITHUB_TEXT)
    return f"::{diagnostic.severity} {properties}::{text}"
