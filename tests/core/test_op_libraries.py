import pytest

import bindgen
from core.helpers import errors_of, only_error, write
from support import require_tool, run

pytestmark = pytest.mark.slow


def test_a_folder_or_a_glob_gives_just_its_libraries_ops_with_docs(text_libraries):
    model = bindgen.load(ops=text_libraries)
    assert len(model.ops) == 38
    assert sum(">" in op.name for op in model.ops) == 13
    assert sum(bool(op.summary) for op in model.ops) == 26
    assert bindgen.load(ops=f"{text_libraries}/**/*.so").ops == model.ops


def test_one_library_gives_only_its_own_ops(text_libraries):
    model = bindgen.load(ops=text_libraries / "python/ops/_wordpiece_tokenizer.so")
    assert [op.name for op in model.ops] == ["WordpieceTokenizeWithOffsets"]
    assert "word piece" in (model.ops[0].summary + model.ops[0].description).lower()


def test_bad_libraries_are_errors_and_not_crashes(tensorflow_library):
    source = write(
        "crash.c", "#include <stdlib.h>\n__attribute__((constructor)) void f(){abort();}"
    )
    run(require_tool("gcc"), "-shared", "-fPIC", "-o", "crash.so", source)
    crash, junk = errors_of(bindgen.load, ops=["crash.so", write("junk.so", "not a library")])
    assert (crash.code, crash.location.file) == ("bad-library", "crash.so")
    assert "ended the process" in crash.message
    assert (junk.code, junk.location.file) == ("bad-library", "junk.so")
    assert only_error(bindgen.load, ops="gone.so").code == "missing-file"


def test_a_library_that_is_not_linked_to_tensorflow_is_refused(tensorflow_library):
    code = "void* TF_NewStatus(); __attribute__((constructor)) void f(){TF_NewStatus();}"
    build = (require_tool("gcc"), "-shared", "-fPIC", write("ops.c", code))
    run(*build, "-o", "loose.so")
    run(*build, "-o", "linked.so", "-Wl,--no-as-needed", tensorflow_library)
    assert "TF_NewStatus" in only_error(bindgen.load, ops="loose.so").message
    assert bindgen.load(ops="linked.so").ops == ()


def test_a_library_that_is_not_tensorflow(monkeypatch):
    monkeypatch.setenv("TENSORFLOW_LIBRARY", str(write("junk.so", "not a library")))
    assert only_error(bindgen.load, ops="tensorflow").code == "bad-library"
