import json
import sys
from functools import cache
from pathlib import Path

import pytest

import bindgen
from core.conftest import cli  # noqa: F401
from go.gotools import go, make_module, read_sources
from models.pages import samples
from python.pytools import import_sdk
from support import run
from swift.swifttools import add_target, build

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def exports(tmp_path_factory, tensorflow_library):
    """The folder of the models that export_models.py writes."""
    folder = tmp_path_factory.mktemp("exports")
    run(sys.executable, HERE / "export_models.py", folder)
    return folder


@pytest.fixture(scope="session")
def expected(exports):
    return json.loads((exports / "expected.json").read_text())


@pytest.fixture(scope="session")
def models(exports, saved_model):
    """The setting `models` of the SDKs under test."""
    names = ("image", "text", "odd", "legacy", "stored_default", "custom")
    return {"affine": saved_model, **{name: exports / name for name in names}}


@pytest.fixture(scope="session")
def stock(tensorflow_library):
    """`stock(*requests)` gives the answers of stock_checks.py."""

    def ask(*requests):
        text = json.dumps(requests, default=str)
        return json.loads(run(sys.executable, HERE / "stock_checks.py", text).stdout)

    return ask


@pytest.fixture(scope="session")
def python_sdk(models, tmp_path_factory):
    out = tmp_path_factory.mktemp("python")
    bindgen.generate(models=models, wrappers=False, targets="python", out=out)
    return out / "python"


@pytest.fixture(scope="session")
def tfsdk(python_sdk):
    return import_sdk(python_sdk, "models_sdk")


@pytest.fixture(scope="session")
def go_module(models, tmp_path_factory):
    """The module of the Go tests, beside its SDK."""
    out = tmp_path_factory.mktemp("go")
    include = ["Mul", "Sub", "ResourceApplyGradientDescent", "StatefulPartitionedCall"]
    bindgen.generate(models=models, include=include, targets="go", out=out)
    return make_module(out / "user", out / "go", read_sources(HERE / "go"))


@pytest.fixture(scope="session")
def swift_package(models, tmp_path_factory):
    """The Swift SDK, built with the program of the folder `swift`."""
    out = tmp_path_factory.mktemp("swift")
    bindgen.generate(models=models, wrappers=False, targets="swift", out=out)
    add_target(out / "swift", "executableTarget", "tool", [HERE / "swift"])
    shown = "".join(f"do {{\n{code}}}\n" for code in samples("swift")[:2])
    add_target(out / "swift", "executableTarget", "samples", f"import TFSDK\n{shown}")
    build(out / "swift")
    return out / "swift"


@pytest.fixture(scope="session")
def tool(request):
    """`tool(language)` gives the command that does what tool.py does."""

    @cache
    def command(language):
        if language == "python":
            sdk = request.getfixturevalue("python_sdk")
            return ["env", f"PYTHONPATH={sdk}", sys.executable, HERE / "tool.py"]
        if language == "swift":
            return [request.getfixturevalue("swift_package") / ".build/debug/tool"]
        module = request.getfixturevalue("go_module")
        go("build", "-o", "tool/tool", "./tool", cwd=module)
        return [module / "tool/tool"]

    return command
