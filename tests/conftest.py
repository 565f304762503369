import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

import bindgen
from bindgen.tensorflow.locate import find_library
from support import HARD_API_DEFS, HARD_OPS, REPO, run, unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BINDGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("TF_CPP_MIN_LOG_LEVEL", "2")
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def tf_data():
    """The folder with TensorFlow 2.21's `ops.pbtxt` and `base_api`."""
    folder = os.environ.get("BINDGEN_TF_DATA")
    if not folder:
        unavailable("BINDGEN_TF_DATA does not name a folder with ops.pbtxt and base_api")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def tensorflow_library():
    """The path of the C library, also put in TENSORFLOW_LIBRARY for child processes."""
    try:
        path = find_library()
    except bindgen.BindgenError as problem:
        unavailable(str(problem))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENSORFLOW_LIBRARY", str(path))
        yield path


@pytest.fixture(scope="session")
def old_library():
    """The path of the oldest C library that the SDKs run on."""
    return os.environ.get("BINDGEN_OLD_LIBRARY") or unavailable(
        "BINDGEN_OLD_LIBRARY does not name TensorFlow 2.14's libtensorflow_cc.so.2"
    )


@pytest.fixture(scope="session")
def sdk(request, tmp_path_factory):
    """`sdk(target, flavour)` gives the folder of an SDK that the whole test run shares.

    Flavours: `bare` (no flags), `full` (2.21 with base_api, SKIP ops too), `hard` (tests/cases).
    """

    @cache
    def generate(target, flavour):
        inputs = {}
        if flavour == "full":
            data = request.getfixturevalue("tf_data")
            inputs = {"ops": [data / "ops.pbtxt"], "api_defs": [data / "base_api"]}
        elif flavour == "hard":
            inputs = {"ops": [HARD_OPS], "api_defs": [HARD_API_DEFS]}
        visibility = "public" if flavour == "bare" else "all"
        out = tmp_path_factory.mktemp(f"{target}-{flavour}")
        bindgen.generate(**inputs, targets=[target], out=out, visibility=visibility)
        return out / target

    return generate


@pytest.fixture(scope="session")
def saved_model(tmp_path_factory, tensorflow_library):
    """The SavedModel of examples/make_saved_model.py."""
    folder = tmp_path_factory.mktemp("saved_model")
    run(sys.executable, REPO / "examples/make_saved_model.py", folder)
    return folder


@pytest.fixture(scope="session")
def text_libraries(tensorflow_library):
    """The folder of the tensorflow-text package, which holds op libraries."""
    spec = find_spec("tensorflow_text") or unavailable("tensorflow-text is not installed")
    return Path(spec.origin).parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps each folder on one worker, so that its builds happen once."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.relative_to(REPO / "tests").parts[0]))
