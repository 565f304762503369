"""Add-on modules, op libraries, and kernels written in Go."""

import json
import re
import shutil
import sys

import pytest

import bindgen
from go.gotools import (
    HERE,
    assert_clean,
    declared_tests,
    go,
    make_module,
    passed_tests,
    read_sources,
)
from random_ops import write_random_inputs
from support import HARD_API_DEFS, HARD_OPS, REPO, run

pytestmark = pytest.mark.slow

SENTENCE = " Straße\nund  東京 tower\t🗼"
PYTHON_TOKENIZER = """
import json, pathlib, sys
import tensorflow_text as text
tokenizer = text.WhitespaceTokenizer()
pathlib.Path("config").write_bytes(tokenizer._config)
results = tokenizer.tokenize_with_offsets(sys.argv[1:])
tokens, starts, ends = (ragged.flat_values.numpy().tolist() for ragged in results)
print(json.dumps([[token.decode() for token in tokens], starts, ends]))
"""
EARLY_LIBRARY = """package main
import ("errors"; "log"; "example/runningsum"; "tfsdk/tensorflow/kernel/oplib")
func init() {
    log.Print(runningsum.Register())
    oplib.OnLoad(func() error { return errors.New("planted") })
}
func main() {}
"""


def add_on(folder, runtime, **settings):
    """An add-on that can be checked on its own, on top of the SDK in `runtime`."""
    options = {"go": {"runtime": "tfsdk/tensorflow"}}
    bindgen.generate(**settings, targets=["go"], out=folder, options=options)
    go("mod", "edit", "-require=tfsdk@v0.0.0", f"-replace=tfsdk={runtime}", cwd=folder / "go")
    assert_clean(folder / "go")
    return folder / "go"


def user_of(folder, runtime, add_on, sources):
    make_module(folder, runtime, sources)
    go("mod", "edit", "-require=tfaddon@v0.0.0", f"-replace=tfaddon={add_on}", cwd=folder)
    return folder


def test_tensorflow_text_is_wrapped_and_tokenizes_alike(tmp_path, sdk, text_libraries):
    wrappers = add_on(tmp_path, sdk("go", "bare"), ops=[text_libraries])
    assert not list(wrappers.rglob("*.[ch]"))
    for package, first in (("op", "scope"), ("eager", "ctx")):
        source = "".join(read_sources(wrappers / package).values())
        assert len(re.findall(rf"^func [A-Z]\w+\({first} ", source, re.MULTILINE)) == 38

    expected = json.loads(
        run(sys.executable, "-c", PYTHON_TOKENIZER, SENTENCE, cwd=tmp_path).stdout
    )
    assert expected[0] == SENTENCE.split()
    user = user_of(tmp_path / "user", sdk("go", "bare"), wrappers, read_sources(HERE / "text"))
    libraries = sorted(text_libraries.glob("python/*/_*.so"))
    assert len(libraries) == 23
    result = go("run", ".", tmp_path / "config", SENTENCE, *libraries, cwd=user)
    assert json.loads(result.stdout) == [expected, expected]


@pytest.fixture(scope="module")
def kernel_tests(tmp_path_factory, tensorflow_library):
    """Kernels in an add-on, on top of an SDK that was generated without any."""
    root = tmp_path_factory.mktemp("kernels")
    sources = read_sources(HERE / "kernels")
    shared = read_sources(HERE / "runtime")
    sources["helpers_test.go"] = shared["helpers_test.go"]
    sources["resident_test.go"] = shared["resident_test.go"]
    used = set(re.findall(r"\bbaseeager\.(\w+)", "".join(sources.values())))
    bindgen.generate(targets=["go"], out=root / "sdk", include=sorted(used))
    wrappers = add_on(root, root / "sdk/go", ops=[HERE / "kernels/ops.yaml"], kernels=["*"])
    return user_of(root / "user", root / "sdk/go", wrappers, sources)


def test_kernels_under_race_and_cgocheck2(kernel_tests):
    sources = read_sources(HERE / "kernels")
    del sources["leak_test.go"]
    result = go("test", "-v", "-race", cwd=kernel_tests, env={"GOEXPERIMENT": "cgocheck2"})
    assert passed_tests(result) == declared_tests("".join(sources.values()))


def test_kernels_do_not_leak(kernel_tests):
    name = "TestKernelsLeaveMemoryFlat"
    assert passed_tests(go("test", "-v", "-run", name, cwd=kernel_tests)) == [name]


CUBE = """ops:
  Cube:
    inputs: ["x: float"]
    outputs: ["y: float"]
    requires: [rank(x) == 1]
    gradient: {x: grad.y * 3 * Square(x)}
"""
CUBE_USER = """package main
import ("fmt"; tf "tfsdk/tensorflow"; base "tfsdk/tensorflow/eager"; "tfsdk/tensorflow/kernel"
    "tfaddon/eager"; "tfaddon/kernels")
type floats = kernel.Tensor[float32]
func main() {
    kernels.RegisterCubeFunc(func(_ *kernel.Context, x floats) (floats, error) {
        return kernel.Vector([]float32{x.Data[0] * x.Data[0] * x.Data[0]}), nil
    })
    ctx, _ := tf.NewContext(nil)
    x, _ := base.Const([]float32{2})
    tape, _ := tf.NewTape(ctx, x)
    y, _ := eager.Cube(tape.Context(), x)
    gradients, _ := tape.Gradient(y, x)
    scalar, _ := base.Const(float32(2))
    _, err := eager.Cube(ctx, scalar)
    fmt.Println(y, gradients[0].Values, err)
}
"""


def test_an_add_on_brings_its_gradients_and_guards(tmp_path, sdk, tensorflow_library):
    (tmp_path / "ops.yaml").write_text(CUBE)
    wrappers = add_on(tmp_path, sdk("go", "hard"), ops=[tmp_path / "ops.yaml"], kernels=["*"])
    user = user_of(tmp_path / "user", sdk("go", "hard"), wrappers, {"main.go": CUBE_USER})
    assert go("run", ".", cwd=user).stdout == "[8] [12] Cube needs rank(x) == 1\n"


def test_hard_kernel_interfaces_are_clean(tmp_path, sdk):
    inputs = {"ops": [HARD_OPS], "api_defs": [HARD_API_DEFS], "visibility": "all"}
    wrappers = add_on(tmp_path, sdk("go", "hard"), **inputs, kernels=["*"])
    assert "RefArgs: TensorFlow's C API" in (wrappers / "kernels/doc.go").read_text("utf-8")
    assert "func RefArgs(" in (wrappers / "op/ops_r.go").read_text("utf-8")


def test_random_kernel_interfaces_are_clean(tmp_path, sdk):
    ops, api_defs = write_random_inputs(tmp_path, 3, 150)
    inputs = {"ops": [ops], "api_defs": [api_defs], "visibility": "all"}
    wrappers = add_on(tmp_path, sdk("go", "hard"), **inputs, kernels=["*"])
    assert "".join(read_sources(wrappers / "kernels").values()).count(") Compute(") > 50


def test_only_package_kernel_binds_the_kernel_functions(sdk):
    home = sdk("go", "bare") / "tensorflow"
    for function in ("TF_RegisterKernelBuilder", "TF_RegisterOpDefinition"):
        assert function not in (home / "c_api.c").read_text("utf-8")
        assert function in (home / "kernel/c_api.c").read_text("utf-8")
    assert "kernel" not in go("list", "-deps", "./op", "./eager", cwd=home).stdout


def test_an_add_on_for_the_official_package_uses_only_its_api(tmp_path, sdk):
    runtime = "github.com/wamuir/graft/tensorflow"
    options = {"go": {"runtime": runtime, "module": "a.example/ops"}}
    bindgen.generate(targets=["go"], out=tmp_path, options=options, include=["If", "*Conv2D*"])
    assert not (tmp_path / "go/eager").exists()
    source = "".join(read_sources(tmp_path / "go").values())
    assert "func Conv2D(" in source and "func If(" not in source
    official = {"DataType", "Input", "OpSpec", "Operation", "Output", "OutputList"}
    assert set(re.findall(r"^[^/]*\btf\.([A-Z]\w+)", source, re.MULTILINE)) <= official


@pytest.fixture(scope="module")
def example(tmp_path_factory, tensorflow_library):
    """The example, after the first command of its README."""
    folder = shutil.copytree(
        REPO / "examples/custom-op/go", tmp_path_factory.mktemp("custom") / "go"
    )
    shutil.copy(REPO / "examples/custom-op/ops.yaml", folder.parent)
    readme = (folder / "README.md").read_text(encoding="utf-8")
    run(*re.search(r"^bindgen generate .*", readme, re.MULTILINE)[0].split(), cwd=folder)
    assert_clean(folder)
    return folder


def test_the_example_runs_through_its_wrappers(example):
    assert go("run", "./call", cwd=example).stdout.splitlines() == [
        "[2 4] 1",
        "[3 5] 2",
        "failed: invalid argument: the shape of x has changed from [2] to [3]",
        "[5 7] 3",
        "shapes: [3] []",
        "[10 20 30] 1",
        "[20 40 60] 2",
    ]


def test_stock_tensorflow_calls_the_example(example, monkeypatch):
    go("build", "-buildmode=c-shared", "-o", "running_sum.so", "./library", cwd=example)
    monkeypatch.setenv("TENSORFLOW_LIBRARY", "/absent.so")  # the loaded library wins
    output = run(sys.executable, "from_tensorflow.py", "./running_sum.so", cwd=example).stdout
    lines = output.splitlines()
    assert "the shape of x has changed from [2] to [3]" in lines.pop(2)
    assert lines == [
        "[2.0, 4.0] 1",
        "[3.0, 5.0] 2",
        "[5.0, 7.0] 3",
        "shapes: (3,) ()",
        "[10, 20, 30] 1",
        "[20, 40, 60] 2",
    ]


def test_a_library_that_registers_too_early_is_told_so(example):
    (example / "early").mkdir()
    (example / "early/main.go").write_text(EARLY_LIBRARY)
    go("build", "-buildmode=c-shared", "-o", "early.so", "./early", cwd=example)
    result = run(sys.executable, "-c", "import ctypes; ctypes.CDLL('./early.so')", cwd=example)
    assert "in an init function; use oplib.OnLoad" in result.stderr
    assert "registering Go kernels: planted" in result.stderr
    assert go("run", "./early", cwd=example).stderr.endswith("<nil>\n")  # as a program, it may


def test_the_manual_quotes_code_that_runs(example):
    manual = (REPO / "docs/go-custom-ops.md").read_text(encoding="utf-8")
    sources = [*read_sources(example).values(), *read_sources(HERE / "text").values()]
    sources.append((example / "from_tensorflow.py").read_text(encoding="utf-8"))
    samples = "".join(re.findall(r"```(?:go|python)\n(.*?)```", manual, re.DOTALL))
    lines = set(map(str.strip, samples.splitlines()))
    assert len(lines) > 10
    assert lines - set(map(str.strip, "".join(sources).splitlines())) == set()
