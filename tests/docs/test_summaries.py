import re

import pytest

import bindgen
from bindgen.backend import words
from bindgen.cli.main import main
from bindgen_docs.categories import CATEGORIES


@pytest.fixture(scope="module")
def ops():
    return {op.name: op for op in bindgen.load(visibility="all").ops}


def test_every_op_has_a_category_and_a_sentence_of_its_own(ops):
    for op in ops.values():
        assert op.category in CATEGORIES, op.name
        assert re.fullmatch(r"[A-Z][a-z]+s\b.{15,170}\.", op.summary), op.name
        added = set(re.findall("[a-z]{3,}", op.summary.lower())) - {*map(str.lower, words(op.name))}
        assert len(added) >= 3, op.name
        assert set(re.findall("`(.*?)`", op.summary)) <= ops.keys(), op.name
    assert len({op.summary for op in ops.values()}) == len(ops)


def test_no_summary_shares_a_phrase_with_tensorflows(ops, tf_data):
    def phrases(text):
        found = re.findall(r"\w+", text.lower())
        return {tuple(found[start : start + 9]) for start in range(len(found) - 8)}

    theirs = bindgen.load(ops=tf_data / "ops.pbtxt", api_defs=tf_data / "base_api").ops
    described = [op for op in theirs if op.name in ops and op.summary != ops[op.name].summary]
    assert len(described) > 1_100
    shared = [
        op.name
        for op in described
        if phrases(f"{op.summary} {op.description}") & phrases(ops[op.name].summary)
    ]
    assert shared == []


def test_a_layers_text_wins_and_ends_the_note(tmp_path, capsys):
    def generate(*flags):
        main(["generate", "--include", "Abs", "--target", "docs", "--out", str(tmp_path), *flags])
        return capsys.readouterr().out, (tmp_path / "docs/ops/Abs.html").read_text("utf-8")

    for _ in ("written", "up to date"):
        output, page = generate()
        assert "--ops tensorflow" in output and "distance from zero" in page
    (tmp_path / "layer.yaml").write_text("overlay: {Abs: {summary: Drops the sign.}}")
    output, page = generate("--api-defs", str(tmp_path / "layer.yaml"))
    assert "--ops tensorflow" not in output
    assert "Drops the sign." in page and "distance from zero" not in page
