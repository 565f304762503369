import pytest

from python.pytools import import_sdk


@pytest.fixture(scope="session")
def bare(sdk, tensorflow_library):
    return sdk("python", "bare")


@pytest.fixture(scope="session")
def tfsdk(bare):
    return import_sdk(bare, "bare_sdk")


@pytest.fixture(scope="module")
def ops(tfsdk):
    return tfsdk.ops


@pytest.fixture(scope="module")
def errors(tfsdk):
    return tfsdk.errors


@pytest.fixture(scope="session")
def dt(tfsdk):
    return tfsdk.DType


@pytest.fixture(scope="session")
def mypy_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("mypy")


@pytest.fixture(params=["eager", "graph"])
def compute(request, tfsdk):
    """`compute(build)` gives the values of the tensors that `build` returns, in each mode."""

    def evaluate(build):
        if request.param == "eager":
            result = build()
        else:
            with tfsdk.Graph().as_default() as graph:
                fetches = build()
            with tfsdk.Session(graph) as session:
                result = session.run(fetches)
        if isinstance(result, tfsdk.Tensor):
            return result.numpy().tolist()
        return [tensor.numpy().tolist() for tensor in result]

    return evaluate
