"""Seeded mutations of valid files. Each must load, or give located errors and nothing else."""

import os
import random
import re

import pytest

import bindgen
from bindgen.model.json import encode_model
from bindgen.syntax.schema import message_class
from bindgen_specs import SNAPSHOT
from core.helpers import SCALE, write
from core.test_overlay import API_DEF, OVERLAY
from core.test_yaml_ops import SPEC

ROUNDS = int(os.environ.get("BINDGEN_FUZZ_ROUNDS", "300"))
PIECES = [
    *"{}[]<>:,;\"'#\\*&!|?%@`-=\n\t\0 é",
    *("<<END\n", "\nEND", "<<", "&a ", "*a", "<<: ", "- ", "---\n", "? ", "!!binary ", "null", "~"),
    *("-1", "9" * 30, "1e999", "nan", "0x", "²", '"\\ud800"', '"\\0"', "[]", "{}", "[[1]]", "''"),
    *("DT_INVALID", "DT_FLOAT_REF", "list {}", "tensor {}", "shape", "tensor", "func", "list("),
]
HEREDOCS = API_DEF.replace('"Two\\nlines."', "<<END\nTwo\nlines.\nEND\n")
CONFIG = """\
format: 1
ops: [scale.pbtxt]
api-defs: []
include: ["Sc*"]
latest_only: no
visibility: all
out: build
options: {go: {module: x}, swift.module: X}
templates: {go: .}
"""
BINARY = message_class("OpList")(
    op=message_class("OpList").FromString(SNAPSHOT.read_bytes()).op[::400]
).SerializeToString()
SAMPLES = {
    "ops.pbtxt": ("ops", SCALE),
    "ops.yaml": ("ops", SPEC),
    "ops.binpb": ("ops", BINARY),
    "layer.pbtxt": ("api_defs", HEREDOCS),
    "layer.yaml": ("api_defs", OVERLAY),
    "config.yaml": ("config", CONFIG),
}


def mutated(rng, sample):
    if isinstance(sample, bytes):
        at = rng.randrange(len(sample))
        return sample[:at] + rng.randbytes(1) + sample[at + 1 :]
    tokens = re.findall(r"\w+|\s+|.", sample)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(tokens))
        tokens[at : at + rng.choice([0, 1, 1, 3])] = [
            rng.choice(rng.choice([PIECES, tokens, [""]]))
        ]
    return "".join(tokens)


@pytest.mark.parametrize("name", SAMPLES)
def test_no_mutation_escapes_as_an_exception(name):
    setting, sample = SAMPLES[name]
    rng, outcomes = random.Random(name), set()
    base = {"ops": write("scale.pbtxt", SCALE)}
    for _ in range(ROUNDS):
        try:
            encode_model(bindgen.load(**base | {setting: write(name, mutated(rng, sample))}).ops)
            outcomes.add("loaded")
        except bindgen.BindgenError as failure:
            assert all(found.location.file and found.hint for found in failure.diagnostics)
            outcomes.add("refused")
    assert outcomes == {"loaded", "refused"}
