"""The bundled snapshot, overlay and C prototypes are true to TensorFlow."""

import sys
from collections import Counter

import pytest

import bindgen
from bindgen.backend import c_functions
from bindgen.tensorflow.locate import wheel_folder
from bindgen_specs import C_API, OVERLAY, SNAPSHOT
from core.helpers import write
from support import REPO, require_tool, run


def signature(op):
    """All but doc text."""
    groups = ("inputs", "outputs", "attrs")
    members = {g: [m._replace(description="") for m in getattr(op, g)] for g in groups}
    prose = {"summary": "", "description": "", "origins": (), "location": None}
    return repr(op._replace(**members, **prose, deprecation=op.deprecation is not None))


def test_the_bare_model_has_the_signatures_of_base_api(tf_data):
    bare = bindgen.load()
    real = bindgen.load(ops=SNAPSHOT, api_defs=tf_data / "base_api")
    assert list(map(signature, bare.ops)) == list(map(signature, real.ops))
    assert Counter(op.visibility.value for op in bare.ops) == {
        "visible": 931,
        "hidden": 631,
        "skip": 64,
    }
    assert bare.warnings == ()


def test_the_bundle_holds_no_descriptions():
    ops = bindgen.load().ops
    texts = {member.description for op in ops for member in (op, *op.members)}
    assert texts == {""}


def test_the_overlay_is_what_its_script_writes(tf_data):
    result = run(sys.executable, REPO / "specs/make_overlay.py", SNAPSHOT, tf_data / "base_api")
    assert result.stdout == OVERLAY.read_text()


@pytest.mark.slow
def test_the_snapshot_is_that_of_the_installed_tensorflow(tensorflow_library, cli, tmp_path):
    assert cli("snapshot", "--ops", "tensorflow", "--no-docs", "-o", "now.binpb").status == 0
    assert (tmp_path / "now.binpb").read_bytes() == SNAPSHOT.read_bytes()


@pytest.mark.slow
def test_each_prototype_has_the_type_in_tensorflows_headers(tensorflow_library):
    headers = ("c_api", "eager/c_api", "eager/c_api_experimental", "kernels", "ops", "tf_tstring")
    headers += ("c_api_experimental",)
    callbacks = [line for line in (C_API / "types.h").open() if line.startswith("typedef void")]
    functions = c_functions([(C_API / "functions.h").read_text()])
    assert len(functions) > 100
    source = "".join(f'#include "tensorflow/c/{header}.h"\n' for header in headers)
    source += "".join(callbacks) + "".join(
        f"{f.result} (*ours_{f.name})({f.parameter_list}) = {f.name};\n" for f in functions
    )
    include = wheel_folder() / "include"
    run(require_tool("g++"), "-fsyntax-only", "-I", include, write("check.cc", source))
