import pytest

from bindgen.cli.main import main
from upgrades.cases import K, op, write_spec


def test_fields_name_the_last_layer_that_set_them(tmp_path, capsys):
    spec = write_spec(tmp_path / "ops.yaml", {"Scale": op(attrs=[K])})
    first, second = tmp_path / "first.pbtxt", tmp_path / "second.pbtxt"
    first.write_text(
        'op { graph_op_name: "Scale"\nsummary: "One."\nin_arg { name: "x" rename_to: "lambda" }\n'
        "visibility: SKIP }"
    )
    second.write_text('op { graph_op_name: "Scale"\n\nsummary: "Two." }')
    layers = [f"--api-defs={first}", f"--api-defs={second}"]
    assert main(["explain", "Scale", f"--ops={spec}", *layers]) == 0
    output = capsys.readouterr().out
    for expected in (
        f"summary: Two.  (set at {second}:3:",
        f"rename_to: lambda  (set at {first}:3:",
        "default: 1  (from the op's definition)",
        "marked SKIP",
        "lambda becomes lambda_: it is a keyword",
        "Scale is spelled scale",
        "func Scale(scope *Scope, lambda tf.Output",
        "public static func scale(",
    ):
        assert expected in output


def test_an_endpoint_without_an_alias_is_explained(capsys):
    assert main(["explain", "ConcatV2", "--target", "go", "--visibility", "all"]) == 0
    assert "the endpoint Concat adds no alias: another op has that name" in capsys.readouterr().out


def test_facts_are_shown(tmp_path, capsys):
    facts = {
        "gradient": {"x": "2 * grad.z"},
        "category": "math",
        "overwrites": "x",
        "operator": "~",
    }
    spec = write_spec(tmp_path / "ops.yaml", {"Twice": op() | facts, "Plain": op()})
    assert main(["explain", "Twice", f"--ops={spec}", "--target=go"]) == 0
    output = capsys.readouterr().out
    for line in (
        "category: math",
        "gradient: yes, for x",
        "overwrites: x",
        "operator: ~, as Twice(x)",
    ):
        assert f"\n  {line}  (set at {spec}:" in output
    assert "\n    x: 2 * grad.z\n" in output
    assert main(["explain", "Plain", f"--ops={spec}", "--target=go"]) == 0
    assert "gradient: none, so differentiating it is an error" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("word", "meant"), [("MatMull", "MatMul"), ("add_v2", "AddV2"), ("Ops.reduceSum", "Sum")]
)
def test_a_misspelt_op_gets_suggestions(word, meant, capsys):
    assert main(["explain", word]) == 1
    assert f'did you mean "{meant}"' in capsys.readouterr().err


def test_a_bundled_summary_is_not_credited_to_tensorflow(capsys):
    assert main(["explain", "AddV2", "--target", "python"]) == 0
    (line,) = (it for it in capsys.readouterr().out.splitlines() if it.startswith("  summary: "))
    assert line.endswith("(bindgen's own)")
