"""The release check: `bindgen ir` at one release, `bindgen diff` before the next."""

import json
from pathlib import Path

import pytest
import yaml

from bindgen.cli.main import main
from bindgen.diff.changes import Change, Finding, Impact, TargetDiff
from bindgen.diff.model_rules import compare_exports
from bindgen.diff.versions import next_version
from bindgen.model.exports import Export, Layout, Port, Signature
from bindgen.model.values import DType, Shape
from upgrades.cases import K, diff, op, write_spec

FACTS = {"gradient": {"x": "grad.z"}, "operator": "~"}
OPS = {"A": op() | FACTS, "B": op(attrs=[K]), "Foo_Bar": op()}
CONFIG = {"ops": "ops.yaml", "targets": ["go", "python"], "kernels": "B"}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Publishes, applies edits, and gives the exit code and the rules that fire for Go."""
    monkeypatch.chdir(tmp_path)

    def save(ops, config):
        write_spec(Path("ops.yaml"), OPS | ops)
        Path("bindgen.yaml").write_text(yaml.safe_dump(CONFIG | config))

    def run(ops=None, config=None, flags=()):
        save(ops or {}, config or {})
        status, targets = diff(capsys, "published.json", "bindgen.yaml", *flags)
        return status, {change["rule"] for changes in targets["go"].values() for change in changes}

    save({}, {})
    assert main(["ir"]) == 0
    Path("published.json").write_text(capsys.readouterr().out)
    return run


@pytest.mark.parametrize(
    ("ops", "config", "rule"),
    [
        ({}, {"exclude": "A"}, "op-removed"),
        ({}, {"include": "B"}, "op-removed"),
        ({}, {"targets": "python"}, "target-removed"),
        ({}, {"options": {"go.module": "example.com/other"}}, "option-changed"),
        ({}, {"kernels": []}, "kernel-removed"),
        ({"B": op(attrs=[K, "more: int = 1"])}, {}, "kernel-changed"),
        ({"FooBar": op()}, {}, "symbol-rebound"),
        ({"A": op() | {"operator": "~"}}, {}, "gradient-removed"),
        ({"A": op() | FACTS | {"gradient": "none"}}, {}, "gradient-removed"),
        ({"A": op() | FACTS | {"operator": "neg"}}, {}, "operator-removed"),
    ],
)
def test_what_was_published_is_recorded(check, ops, config, rule):
    status, rules = check(ops, config)
    assert (status, rule in rules) == (1, True)


@pytest.mark.parametrize(
    ("ops", "config", "rules"),
    [
        ({}, {}, set()),
        (
            {},
            {"options": {"go": {"version": "1.0.1", "description": "a", "license": "MIT"}}},
            set(),
        ),
        ({}, {"options": {"python": {"version": "2", "url": "https://example.com"}}}, set()),
        ({"A": op() | FACTS | {"summary": "New.", "category": "math"}}, {}, set()),
        ({"A": op() | FACTS | {"gradient": {"x": "-grad.z"}}}, {}, {"gradient-changed"}),
        ({"Foo_Bar": op() | {"gradient": {"x": "grad.z"}}}, {}, {"gradient-added"}),
        ({}, {"kernels": "A,B"}, {"kernel-added", "symbol-added"}),
    ],
)
def test_what_breaks_nobody(check, ops, config, rules):
    assert check(ops, config) == (0, rules)


def test_flags_narrow_both_sides(check):
    assert check({"A": None}, flags=["--exclude", "A"]) == (0, set())
    assert check(config={"targets": "go"}, flags=["--target", "go"]) == (0, set())


def test_names_come_from_the_record_and_not_from_todays_backend(check):
    path = Path("published.json")
    path.write_text(path.read_text().replace('"op.A"', '"op.Former"'))
    assert check() == (1, {"symbol-removed", "symbol-added"})


def test_the_next_version_heads_the_release_notes(check, capsys):
    check({"New": op() | {"gradient": {"x": "grad.z"}}})
    sides = ["diff", "published.json", "bindgen.yaml", "--target", "python", "--format"]
    main([*sides, "markdown"])
    assert capsys.readouterr().out == (
        "## Python\n\nVersion 0.2.0, compared with 0.1.0: 0 breaking, 0 behaviour, 1 added.\n\n"
        "### Added\n\n- `New`: the op is new, and has a gradient (`tfsdk.ops.new`)\n"
    )
    main([*sides, "json"])
    versions = json.loads(capsys.readouterr().out)["versions"]
    assert versions == {"python": {"old": "0.1.0", "next": "0.2.0"}}


@pytest.mark.parametrize(
    ("old", "new", "impact", "expected"),
    [
        ("1.2.3", "1.2.3", None, "1.2.4"),
        ("1.2.3", "1.2.3", Impact.ADDED, "1.3.0"),
        ("1.2.3", "1.2.4", Impact.BEHAVIOUR, "1.3.0"),
        ("1.2.3", "1.9.0", Impact.BREAKING, "2.0.0"),
        ("1.2.3", "3.0.0-rc.1", Impact.BREAKING, "3.0.0-rc.1"),
        ("0.2.3", "0.2.3", Impact.BREAKING, "0.3.0"),
        ("2.0.0-rc.1", "2.0.0-rc.1", Impact.BREAKING, "2.0.0"),
        ("2", "2", None, "2.0.1"),
        ("", "", None, ""),
    ],
)
def test_the_next_version(old, new, impact, expected):
    changes = [Change(Finding(impact, "", ""), "")] if impact else []
    assert next_version(TargetDiff("", "", changes, old, new)) == expected


def port(*dims, **fields):
    return [Port("x", DType.FLOAT, Shape(dims))._replace(**fields)]


@pytest.mark.parametrize(
    ("old", "new", "as_input", "as_output"),
    [
        (port(2), port(2), "", ""),
        (port(), [], "breaking", "breaking"),
        ([], port(), "breaking", "added"),
        ([], port(has_default=True), "added", "added"),
        (port(has_default=True), port(), "breaking", ""),
        (port(), port(dtype=DType.HALF), "breaking", "breaking"),
        (port(2), port(2, layout=Layout.SPARSE), "breaking", "breaking"),
        (port(2), port(-1), "added", "behaviour"),
        (port(-1), port(2), "breaking", "behaviour"),
        (port(2), port(3), "breaking", "breaking"),
        (port(-1), port(-1, 1), "breaking", "breaking"),
        (port(2), port(shape=Shape(None)), "added", "behaviour"),
    ],
)
def test_a_models_inputs_and_outputs(old, new, as_input, as_output):
    def verdict(*sides):
        exports = (Export("m", ("serve",), (Signature("s", *it),), (), None) for it in sides)
        return " ".join(finding.impact.value for finding in compare_exports(*exports))

    assert (verdict((old, ()), (new, ())), verdict(((), old), ((), new))) == (as_input, as_output)
