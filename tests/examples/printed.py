"""Puts a target's examples into one program, and compares what that prints with what they show.

Each test replaces its language's print function with one that writes the dtype's number, the shape
and the elements as a line of JSON. So the code that runs is the code that the site shows.
"""

import json
from typing import NamedTuple

import pytest

from bindgen.backend import EXAMPLE_PLACE, Shown
from bindgen.diagnostics import Problems
from bindgen.run.arguments import make_settings
from bindgen.run.build import Build
from bindgen.run.load import load_run


class Spelled(NamedTuple):
    op: str
    code: str
    results: list


def spell_all(target, **arguments):
    """The guide's program, and each distinct example of the selected ops."""
    run = load_run(make_settings(Problems(), targets=[target], **arguments), Problems())
    build = Build(run, run.targets[target])
    spelled = {}
    for op in run.selection.ops:
        examples = build.backend.context.examples(op)
        assert len(examples) == len(op.examples), op.name
        for example in examples:
            code = build.example(example)
            assert code, f"{target} does not spell an example of {op.name}"
            results = [step.value for step in example.steps if isinstance(step, Shown)]
            spelled.setdefault(code, Spelled(op.name, code, results))
    return build.guide().program, list(spelled.values())


def placed(program, marker, code):
    assert f"{marker} {EXAMPLE_PLACE}" in program
    return program.replace(f"{marker} {EXAMPLE_PLACE}", code)


def assert_printed(output, spelled):
    """A string is printed as its bytes, and a number as the text of its one or two parts."""
    assert spelled
    lines = iter(output.splitlines())
    wrong = []
    for example in spelled:
        for shown in example.results:
            dtype, dims, elements = json.loads(next(lines))
            if shown.dtype.family == "string":
                same = [bytes(it) for it in elements] == list(shown.elements)
            else:
                numbers = [complex(*map(_number, it.split())) for it in elements]
                is_exact = shown.dtype.family not in ("float", "complex")
                # Results are shown to four digits.
                margin = {"abs": 0, "rel": 0} if is_exact else {"abs": 1e-5, "rel": 6e-4}
                same = numbers == pytest.approx(list(map(complex, shown.elements)), **margin)
            if not same or (dtype, tuple(dims)) != (shown.dtype, shown.dims):
                wrong.append(f"{example.code}\ngave {elements} of dtype {dtype} and shape {dims}")
    assert not wrong, "\n\n".join(wrong)
    assert not list(lines)


def _number(text):
    return float({"true": 1, "false": 0}.get(text.lower(), text))
