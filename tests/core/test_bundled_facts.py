"""A bundled fact that does not fit its op is dropped without a word, so this is its check."""

from collections import Counter
from pathlib import Path

import pytest

import bindgen
from bindgen.backend import Apply, walk
from bindgen.diagnostics import Problems
from bindgen.syntax.yaml_nodes import read_yaml
from bindgen.tensorflow.fact_keys import with_fact
from bindgen.tensorflow.facts import check_rules
from bindgen_specs import FACTS

FILES = {str(path.relative_to(FACTS)): str(path) for path in sorted(Path(FACTS).rglob("*.yaml"))}


def section(path, key):
    top = read_yaml(path, Problems()).mapping()
    return top[key].mapping() if key in top else {}


@pytest.fixture(scope="module")
def model():
    return bindgen.load()


@pytest.mark.parametrize("path", FILES.values(), ids=FILES)
def test_every_fact_fits_its_op(model, path):
    problems = Problems()
    for name, entry in section(path, "overlay").items():
        op = model.op(name)
        for key, node in entry.mapping().items():
            with problems:
                op = with_fact(op, key, node, problems)
        check_rules(model.rules, op, entry.mapping(), problems)
    assert not problems.found, "\n".join(map(str, problems.found))


def test_no_fact_or_helper_is_stated_twice():
    stated = Counter()
    for path in FILES.values():
        stated.update(heading.partition("(")[0] for heading in section(path, "helpers"))
        for name, entry in section(path, "overlay").items():
            stated.update(f"{name}.{key}" for key in entry.mapping())
    assert [fact for fact, count in stated.items() if count > 1] == []


def test_a_layers_default_changes_no_rule(tmp_path):
    layer = tmp_path / "layer.yaml"
    layer.write_text("overlay: {MatMul: {attrs: {transpose_a: {default: true}}}}")
    product = bindgen.load(api_defs=layer).rules.program([]).operators["@"]
    (call,) = (it for it in walk(product.body) if isinstance(it, Apply) and it.op == "MatMul")
    assert call.attrs[0][0] == "transpose_a"
    assert call.attrs[0][1].value is False
