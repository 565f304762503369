"""The merged model equals TF_ApiDefMapGet's answer, but where TensorFlow is at fault."""

import json
import random
import sys
from pathlib import Path

import pytest

import bindgen
from bindgen.syntax.schema import message_class
from bindgen.tensorflow.attr_values import to_value
from bindgen.tensorflow.facts import bundled_summary
from core.helpers import write
from random_ops import random_ops
from support import HARD_API_DEFS, HARD_OPS, run

pytestmark = pytest.mark.slow


def ask_tensorflow(*jobs):
    oracle = Path(__file__).with_name("api_def_oracle.py")
    return json.loads(run(sys.executable, oracle, json.dumps(jobs, default=str)).stdout)


def differences(job, expected):
    """The fields that differ, by op."""
    ops = bindgen.load(ops=job[0], api_defs=job[1:]).ops
    assert [op.name for op in ops] == sorted(expected)
    found = {}
    for op in ops:
        ours, theirs = in_oracle_form(op), expected[op.name]
        theirs["summary"] = theirs["summary"] or bundled_summary(op)
        theirs["defaults"] = {
            name: repr(decoded(op.attr(name), content))
            for name, content in theirs["defaults"].items()
        }
        if fields := {field for field in theirs if ours[field] != theirs[field]}:
            found[op.name] = fields
    return found


def decoded(attr, content):
    message = message_class("AttrValue").FromString(bytes.fromhex(content))
    return to_value(message, attr.kind, attr.is_list)


def in_oracle_form(op):
    groups = ("inputs", "outputs", "attrs")
    return {
        "visibility": op.visibility.value,
        "summary": op.summary,
        "description": op.description,
        "endpoints": list(map(list, op.endpoints)),
        "call_order": list(op.call_order),
        **{g: [[m.name, m.api_name, m.description] for m in getattr(op, g)] for g in groups},
        "defaults": {a.name: repr(a.default) for a in op.attrs if a.default is not None},
        "deprecation_message": op.deprecation.message if op.deprecation else "",
    }


def test_base_api_differs_only_in_the_deprecations_that_tensorflow_drops(
    tf_data, tensorflow_library
):
    job = [tf_data / "ops.pbtxt", tf_data / "base_api"]
    (expected,) = ask_tensorflow(job)
    assert len(expected) == 1563
    found = differences(job, expected)
    assert len(found) == 27
    assert all(fields == {"deprecation_message"} for fields in found.values())


def test_hard_cases_and_random_layers(tmp_path, tensorflow_library):
    jobs = []
    for seed in range(5):
        rng = random.Random(seed)
        ops = random_ops(rng, 80)
        job = [write(tmp_path / f"{seed}.pbtxt", "".join(op.definition(rng) for op in ops))]
        for depth in range(3):
            layer = "".join(op.api_def(rng) for op in rng.sample(ops, 60))
            job.append(write(tmp_path / f"{seed}_{depth}.pbtxt", layer))
        jobs.append(job)
    hard = [HARD_OPS, HARD_API_DEFS]
    hard_expected, *expected = ask_tensorflow(hard, *jobs)

    assert differences(hard, hard_expected) == {
        "SmoothV2": {"deprecation_message"},
        "SwappedNames": {"summary"},
    }
    for job, answer in zip(jobs, expected, strict=True):
        assert set().union(*differences(job, answer).values()) == {"deprecation_message"}
