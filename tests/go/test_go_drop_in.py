"""The API of TensorFlow's own Go package, and every wrapper's answer to missing arguments."""

import csv
import re

import pytest

from go.gotools import HERE, go, make_module, passed_tests, read_sources

pytestmark = pytest.mark.slow

HEADER = """package drop_in
import (
    tf "tfsdk/tensorflow"
    "tfsdk/tensorflow/eager"
    "tfsdk/tensorflow/op"
)
"""


def assertion(row):
    def qualify(types):
        return re.sub(r"\b(Scope|\w+Attr)\b", r"op.\1", types)

    signature = f"func({qualify(row['parameters'])}) ({qualify(row['results'])})"
    return f"var _ {signature} = op.{row['function']}\n"


def wrapper_table(sdk, package):
    source = "".join(path.read_text("utf-8") for path in sdk.glob(f"tensorflow/{package}/ops_*.go"))
    names = re.findall(r"^func (\w+)\((?:scope|ctx) ", source, re.MULTILINE)
    entries = "".join(f'"{name}": {package}.{name},\n' for name in names)
    return f"var {package}Wrappers = map[string]any{{\n{entries}}}\n"


def test_the_api_is_whole(tmp_path, sdk, tensorflow_library):
    with (HERE / "go-op-signatures.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) == 2477
    full = sdk("go", "full")
    generated = [HEADER, *map(assertion, rows), *(wrapper_table(full, p) for p in ("op", "eager"))]
    sources = {**read_sources(HERE / "drop_in"), "generated_test.go": "".join(generated)}
    result = go("test", "-v", "-vet=off", cwd=make_module(tmp_path, full, sources))
    assert passed_tests(result) == ["TestGraphWrappers", "TestEagerWrappers"]
