"""The registries of earlier TensorFlow releases generate whole and build."""

import os
from pathlib import Path

import pytest

import bindgen
from bindgen.testing import verify
from support import require_tool, unavailable

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def registries():
    folder = os.environ.get("BINDGEN_OLD_OPS")
    found = sorted(Path(folder).resolve().glob("*.binpb")) if folder else []
    return found or unavailable("BINDGEN_OLD_OPS names no folder with snapshots of older releases")


def changed_ops(model):
    """The other tests build the rest."""
    current = {op.name: (op.inputs, op.outputs, op.attrs) for op in bindgen.load().ops}
    return [
        op.name for op in model.ops if current.get(op.name) != (op.inputs, op.outputs, op.attrs)
    ]


@pytest.mark.parametrize(("target", "tool"), [("go", "go"), ("swift", "swift"), ("python", "mypy")])
def test_an_older_registry_builds(registries, target, tool, tmp_path):
    require_tool(tool)
    for registry in registries:
        model = bindgen.load(ops=registry)
        report = bindgen.generate(ops=registry, targets=target, out=tmp_path / registry.stem)
        assert (report.warnings, report.targets[0].omissions) == ((), {})
        assert report.targets[0].op_count == len(model.ops) > 1500

        include = changed_ops(model)
        result = verify(target, stages=["build"], ops=registry, include=include, work=tmp_path)
        assert result.ok, str(result)
        assert result.stages["build"].passed
