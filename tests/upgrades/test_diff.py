import pytest

from bindgen.cli.main import main
from upgrades.cases import K, X, Y, diff, op, write_spec


def rules(changes):
    return {f"{impact}:{change['rule']}" for impact in changes for change in changes[impact]}


@pytest.fixture
def specs(tmp_path):
    def write(old, new):
        return write_spec(tmp_path / "old.yaml", old), write_spec(tmp_path / "new.yaml", new)

    return write


def typed(dtypes, y="T", more=()):
    return op(["x: T", f"y: {y}"], [f"T: {{{dtypes}}}", *more])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (op(attrs=[K]), op(attrs=["k: int = 2"]), "behaviour:default-changed"),
        (op(attrs=["f: float = nan"]), op(attrs=["f: float = nan"]), ""),
        (op(), op() | {"summary": "Other words."}, ""),
        (op(), op() | {"stateful": True}, "behaviour:stateful-changed"),
        (op([X, Y]), op([Y, X]), "breaking:parameter-moved"),
        (op(attrs=["k: int >= 1"]), op(attrs=["k: int >= 2"]), "breaking:minimum-raised"),
        (op(attrs=["k: int >= 2"]), op(attrs=["k: int >= 1"]), ""),
        (typed("float, half"), typed("float"), "breaking:value-removed"),
        (typed("float"), typed("float, half"), "added:value-added"),
        (op(), op(["x: int32"]), "breaking:value-removed added:value-added"),
        (typed("float", "U", ["U: {float}"]), typed("float"), "breaking:dtypes-tied"),
        (op(), op(outputs=["z: double"]), "behaviour:output-dtype-changed"),
    ],
)
def test_what_gos_compiler_cannot_see(old, new, expected, specs, capsys):
    status, targets = diff(capsys, *specs({"A": old}, {"A": new}), "--target", "go")
    assert rules(targets["go"]) == set(expected.split())
    assert status == ("breaking" in expected)


def test_a_new_op_that_takes_a_name_breaks_unless_the_name_is_locked(specs, tmp_path, capsys):
    old, new = specs({"Foo_Bar": op()}, {"Foo_Bar": op(), "FooBar": op()})
    flags = ["--target", "go", "--lock", str(tmp_path / "names.lock")]
    assert "breaking:symbol-rebound" in rules(diff(capsys, old, new, *flags)[1]["go"])
    main(["generate", "--ops", str(old), "--out", str(tmp_path / "sdk"), *flags])
    capsys.readouterr()
    assert rules(diff(capsys, old, new, *flags)[1]["go"]) == {"added:op-added"}


def test_configs_and_saved_models(specs, tmp_path, capsys):
    old, _ = specs({"A": op()}, {})
    main(["ir", "--ops", str(old)])
    (tmp_path / "model.json").write_text(capsys.readouterr().out)
    (tmp_path / "layer.yaml").write_text("overlay: {A: {deprecated: true}}")
    config = tmp_path / "config.yaml"
    config.write_text("ops: [old.yaml]\napi_defs: layer.yaml\ntargets: go\noptions: {go.module: b}")
    assert diff(capsys, tmp_path / "model.json", old)[0] == 0
    _, targets = diff(capsys, tmp_path / "model.json", config)
    assert rules(targets["go"]) == {"breaking:option-changed", "behaviour:op-deprecated"}
    assert rules(targets["swift"]) == {"breaking:target-removed"}


def test_a_glob_must_match_on_one_side(specs, capsys):
    sides = specs({"A": op()}, {"B": op()})
    status, targets = diff(capsys, *sides, "--include", "B")
    assert (status, rules(targets["python"])) == (0, {"added:op-added"})
    assert main(["diff", *map(str, sides), "--include", "C"]) == 1
    assert "error[no-match]" in capsys.readouterr().err


def test_both_bad_sides_are_reported(tmp_path, capsys):
    assert main(["diff", str(tmp_path / "a.json"), str(tmp_path / "b.pbtxt")]) == 1
    assert capsys.readouterr().err.count("error[missing-file]") == 2


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("text", ["Go: 0 breaking, 1 behaviour, 0 added", "  Changes behaviour"]),
        ("markdown", ["## Go", "### Changes behaviour"]),
    ],
)
def test_formats(kind, lines, specs, capsys):
    sides = specs({"A": op(attrs=[K])}, {"A": op(attrs=["k: int = 2"])})
    assert main(["diff", *map(str, sides), "--format", kind]) == 0
    output = capsys.readouterr().out
    assert set(lines) <= set(output.split("\n"))
    assert "the default of `k` is `2`, no longer `1`" in output


@pytest.mark.slow
def test_two_real_releases(tf_data, capsys):
    old = (tf_data / "ops.pbtxt", "bundled", "--old-api-defs", tf_data / "base_api")
    status, targets = diff(capsys, *old)
    assert status == 1
    assert list(targets) == ["go", "python", "swift"]
    for changes in targets.values():
        assert [change["op"] for change in changes["breaking"]] == ["TpuHandleToProtoKey"]
        assert {c["op"] for c in changes["added"] if c["rule"] != "op-added"} == {"BatchFunction"}
