import re
import sys
from pathlib import Path

import pytest

import bindgen
from bindgen.backend import Role
from bindgen.tensorflow.facts import bundled_summary
from support import run

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def recovered(tensorflow_library):
    return bindgen.load(ops="tensorflow")


def test_recovered_text_matches_base_api(recovered, tf_data, tensorflow_library):
    base = bindgen.load(ops=tf_data / "ops.pbtxt", api_defs=tf_data / "base_api")
    # Found apart from the code under test, so that an op which that misses counts against it.
    modules = (path.read_text("utf-8") for path in tensorflow_library.parent.rglob("gen_*.py"))
    wrapped = {name for text in modules for name in re.findall(r'"raw_ops\.(\w+)"', text)}
    summaries, arguments = [], []
    for expected in base.ops:
        if expected.name in wrapped:
            op = recovered.op(expected.name)
            summaries.append(
                [it.summary.removeprefix(bundled_summary(it)) for it in (op, expected)]
            )
            texts = {member.name: member.description for member in op.members}
            # The wheel documents only what its wrappers take.
            taken = [attr for attr in expected.attrs if attr.role is not Role.INFERRED]
            for member in (*expected.inputs, *taken):
                arguments.append((texts.get(member.name, ""), member.description.removeprefix("=")))
    for pairs, least in ((summaries, 1200), (arguments, 3500)):
        matches = [ours.split() == theirs.split() for ours, theirs in pairs if ours or theirs]
        print(f"{sum(matches)} of {len(matches)}")
        assert len(matches) > least
        assert sum(matches) / len(matches) >= 0.95


def test_text_follows_the_overlay_and_knows_its_line(recovered):
    op = recovered.op("Sum")
    assert op.inputs[1].api_name == "axis"
    assert op.inputs[1].description.startswith("The dimensions to reduce.")
    assert "`axis`" in op.description
    place = dict(op.origins)["attr.keep_dims.description"]
    assert (
        Path(place.file).read_text("utf-8").split("\n")[place.line - 1].startswith("    keep_dims:")
    )
    assert not any("TODO: add doc" in op.summary for op in recovered.ops)


def test_tensorflow_is_not_imported(tensorflow_library):
    script = (
        "import sys, bindgen; op = bindgen.load(ops='tensorflow').op('Abs');"
        "print(bool(op.summary), 'tensorflow' in sys.modules)"
    )
    assert run(sys.executable, "-c", script).stdout == "True False\n"
