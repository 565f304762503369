"""Generated modules under Go's own checkers."""

import re

import pytest

import bindgen
from bindgen.backend import Context, Namer
from bindgen_go import GoBackend
from go.gotools import HERE, assert_clean, go, make_module, passed_tests, read_sources
from random_ops import write_random_inputs
from support import HARD_API_DEFS, HARD_OPS

HARD = {"ops": [HARD_OPS], "api_defs": [HARD_API_DEFS], "targets": ["go"]}


@pytest.mark.slow
@pytest.mark.parametrize("flavour", ["hard", "full", "bare"])
def test_sdk_is_clean(sdk, flavour):
    assert_clean(sdk("go", flavour))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_ops_are_clean(tmp_path, seed):
    ops, api_defs = write_random_inputs(tmp_path, seed, 200)
    bindgen.generate(ops=[ops], api_defs=[api_defs], targets=["go"], out=tmp_path, visibility="all")
    assert_clean(tmp_path / "go")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["NoOutputs", "RefArgs", "SmoothV3"])
def test_one_op_is_clean(tmp_path, name):
    bindgen.generate(**HARD, out=tmp_path, include=[name])
    assert_clean(tmp_path / "go")


@pytest.mark.slow
def test_layers_reach_tensorflow_under_another_module_and_a_header(tmp_path, tensorflow_library):
    module, layer = "github.com/wamuir/graft", HERE / "overridden/layer.pbtxt"
    header = tmp_path / "header.txt"
    header.write_text("+build ignore\ngo:build ignore //go:build x\n  */ Title\nA backslash \\\n")
    bindgen.generate(
        api_defs=[layer],
        targets=["go"],
        out=tmp_path,
        include=re.findall(r'graph_op_name: "(\w+)"', layer.read_text(encoding="utf-8")),
        visibility="all",
        options={"go": {"module": module}},
        header=header,
    )
    assert_clean(tmp_path / "go")
    folder = make_module(tmp_path / "user", tmp_path / "go", read_sources(layer.parent), module)
    assert passed_tests(go("test", "-v", cwd=folder)) == ["TestGraph", "TestEager"]


NAMESPACE_USER = """package main
import ("fmt"; tf "tfsdk/tensorflow"; "tfsdk/tensorflow/eager"; "tfsdk/tensorflow/eager/nn")
func main() {
    ctx, _ := tf.NewContext(nil)
    x, _ := eager.Const([][][][]float32{{{{1}, {3}}}})
    var format nn.AverageAttr = nn.AverageDataFormat(nn.AverageDataFormatNHWC)
    window, strides := []int64{1, 1, 2, 1}, []int64{1, 1, 1, 1}
    fmt.Println(nn.Average(ctx, x, window, strides, nn.AveragePaddingVALID, format))
}
"""


@pytest.mark.slow
def test_a_namespace_has_its_own_options_and_docs(tmp_path, tensorflow_library):
    layer = tmp_path / "layer.pbtxt"
    layer.write_text(
        'op { graph_op_name: "AvgPool" endpoint { name: "nn.Average" } summary: "Averages windows."'
        ' description: "It heeds `data_format`." }'
    )
    bindgen.generate(api_defs=[layer], targets=["go"], out=tmp_path, include=["AvgPool"])
    assert_clean(tmp_path / "go")
    source = (tmp_path / "go/tensorflow/op/nn/aliases.go").read_text(encoding="utf-8")
    assert "// Average averages windows.\n//\n// It heeds `AverageDataFormat`." in source
    folder = make_module(tmp_path / "user", tmp_path / "go", {"main.go": NAMESPACE_USER})
    assert go("run", ".", cwd=folder).stdout == "[[[[2]]]] <nil>\n"


@pytest.mark.parametrize("module", ["", "a b", 'a"', "../a", "a/", "a\nb"])
def test_a_bad_module_path_is_refused(tmp_path, module):
    with pytest.raises(bindgen.BindgenError, match="module"):
        bindgen.generate(**HARD, out=tmp_path, options={"go": {"module": module}})


@pytest.fixture(scope="module")
def hard_source(sdk):
    return "".join(read_sources(sdk("go", "hard") / "tensorflow/op").values())


@pytest.mark.parametrize(
    "text",
    [
        "func AddonsSharpen(scope *Scope, x tf.Output, optional ...AddonsSharpenAttr)",
        "func ScopeOp(scope *Scope, x tf.Output)",
        "func BlurMode(scope *Scope, x tf.Output)",
        "func BlurModeOption(value int64) BlurAttrs",
        "func GoKeywordArgs(scope *Scope, func_ tf.Output, type_ tf.Output,",
        "func Reordered(scope *Scope, first tf.Output, a tf.Output, b tf.Output, needed int64,",
        'addNode(scope, "Reordered", attrs, a, b, first)',
        'addNode(scope, "SwappedNames", nil, b, a)',
        'optionalAttr{"adaptive": true, "depth": int64(3)}',
        'return node.next(), node.next(), node.list("c"), node.next(), node.list("e"), node.next()',
        'OddEnumsPeriodEmpty   string = ""',
        "// Deprecated: Use SmoothV3, which handles edges.\nfunc SmoothV2(",
        "// Deprecated: Use op.SmoothV3 instead.\nfunc Soften(scope *op.Scope,",
        "// Soften smooths `x`, edges included.",
        "// SwappedNames computes `b` minus `a`.",
    ],
)
def test_hard_cases_read_naturally(hard_source, text):
    assert text in hard_source


def test_symbols_are_the_declarations_that_are_emitted(sdk):
    model = bindgen.load(ops=[HARD_OPS], api_defs=[HARD_API_DEFS])
    defaults = {option.name: option.default for option in GoBackend.options}
    backend = GoBackend(Context(GoBackend, model, defaults, Namer()))
    published = [
        (symbol.name.partition(".")[0], symbol.declaration.removeprefix("const "))
        for op in model.ops
        for symbol in backend.symbols(backend.view(op))
    ]
    declaration = re.compile(
        r"^(?:func .*(?= \{$)|type .*|const \w+ = .*|\t\w+ +string = .*)", re.MULTILINE
    )
    emitted = [
        (path.rpartition("/")[0], re.sub(r"^\t(\w+) +", r"\1 ", text).removeprefix("const "))
        for path, source in read_sources(sdk("go", "hard") / "tensorflow").items()
        if re.search(r"/(ops_.|aliases)\.go", path)
        for text in declaration.findall(source)
    ]
    assert sorted(published) == sorted(emitted)
