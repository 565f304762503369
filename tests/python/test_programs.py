"""Whole programs: the examples, installing, finding the library, and memory."""

import os
import re
import sys

import pytest

from python.pytools import RESIDENT, linux_only, run_script
from support import REPO, run

EXAMPLES = {
    "linear_regression": "w = 3.000, b = 2.000\n",
    "dataset_pipeline": "[0, 4, 16, 36, 64]\n",
    "while_loop": "eager: 5050\ngraph: 5050\n",
    "ref_variable": "[11, 12, 13]\n",
}


def example(bare, name, *args):
    script = REPO / f"examples/python/{name}.py"
    return run(sys.executable, script, *args, env={"PYTHONPATH": bare}).stdout


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(bare, name):
    assert example(bare, name) == EXAMPLES[name]


@pytest.mark.slow
def test_the_training_examples_start_with_tensorflows_gradients_and_learn(bare):
    path = os.pathsep.join(map(str, (bare, REPO / "examples/python")))
    result = run(sys.executable, REPO / "tests/python/training_checks.py", env={"PYTHONPATH": path})
    assert result.stdout.split() == ["cnn", "transformer", "recurrent"]


def test_jpeg_example(bare):
    shapes, colour = example(bare, "jpeg_resize").splitlines()
    assert shapes == "(32, 48, 3) -> (8, 8, 3)"
    assert list(map(int, re.findall(r"\d+", colour))) == pytest.approx([255, 128, 0], abs=2)


@pytest.mark.slow
def test_saved_model_example(bare, saved_model):
    expected = "best = [2, 0]\ny = [[5.5, 6.5, 10.0], [-0.5, -2.5, -2.0]]\n"
    assert example(bare, "saved_model", saved_model) == expected


def test_the_manuals_samples_print_what_they_say(bare):
    manual = (REPO / "docs/python.md").read_text(encoding="utf-8")
    source = "\n".join(re.findall(r"^```python\n(.*?)^```", manual, re.MULTILINE | re.DOTALL))
    expected = re.findall(r"print\(.*\)  # (.*)", source)
    assert len(expected) > 5
    assert run_script(bare, source).splitlines() == expected


def test_imports_are_lazy(bare):
    source = """
        import sys, tfsdk.ops

        def loaded():
            heavy = ("numpy", "tensorflow", "ml_dtypes", "tfsdk.ops._a", "tfsdk.ops._s")
            print(*[name for name in heavy if name in sys.modules], "|")

        loaded()
        result = tfsdk.ops.add_v2(1, 2)
        loaded()
        print(result.numpy())
        loaded()
    """
    assert run_script(bare, source).split() == "| tfsdk.ops._a | 3 numpy tfsdk.ops._a |".split()


@pytest.mark.slow
def test_pip_installs_it_and_it_finds_the_wheel(bare, tmp_path):
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        *offline,
        "--target",
        tmp_path,
        bare,
        env={"CC": "false"},
    )
    assert (tmp_path / "tfsdk/py.typed").exists()
    source = """
        import sys, tfsdk
        print(tfsdk.ops.add_v2(1, 2).numpy(), "tensorflow" in sys.modules, tfsdk.__file__)
    """
    output = run_script(tmp_path, source, env={"TENSORFLOW_LIBRARY": ""})
    assert output == f"3 False {tmp_path / 'tfsdk/__init__.py'}\n"


def test_a_missing_library_says_how_to_get_one(bare, tmp_path):
    source = """
        import tfsdk
        try:
            tfsdk.ops.add_v2(1, 2)
        except tfsdk.errors.LibraryNotFoundError as error:
            print(error)
    """
    message = run_script(bare, source, env={"TENSORFLOW_LIBRARY": tmp_path / "none.so"})
    assert "none.so" in message
    assert "pip install tensorflow" in message


@pytest.mark.slow
@pytest.mark.parametrize("start", ["import tensorflow", "tfsdk.ops.neg(1)"])
def test_sharing_a_process_with_tensorflow(bare, start):
    source = f"""
        import tfsdk
        {start}
        import tensorflow as tf
        ours = tfsdk.ops.add_v2(tf.constant([1, 2]) * 2, 1)
        print(tf.reduce_sum(ours.numpy()).numpy(), tfsdk.tensorflow_version() == tf.__version__)
    """
    assert run_script(bare, source, env={"TENSORFLOW_LIBRARY": ""}) == "8 True\n"


def test_loading_an_op_library(bare, text_libraries):
    source = """
        import sys, tfsdk
        from tfsdk.runtime import Arg, Attr, DType, Op

        print("CaseFoldUTF8" in tfsdk.load_op_library(sys.argv[1]))
        fold = Op("CaseFoldUTF8", inputs=[Arg("x", DType.STRING)], outputs=[Arg("y", DType.STRING)])
        print(fold.run((["ABC"],)).numpy())
    """
    library = text_libraries / "python/ops/_normalize_ops.so"
    assert run_script(bare, source, library) == "True\n[b'abc']\n"


def test_live_objects_at_exit_are_quiet(bare):
    source = """if True:
        import tfsdk
        from tfsdk import ops
        tfsdk.kept = [ops.neg(1), ops.neg([2]).numpy(), tfsdk.Function(lambda: 1)]
        tfsdk.kept.append(tfsdk.Session(tfsdk.Graph()))
    """
    assert "Exception" not in run(sys.executable, "-c", source, env={"PYTHONPATH": bare}).stderr


@linux_only
@pytest.mark.slow
def test_a_million_calls_leave_memory_flat(bare):
    source = """
    x, text = tfsdk.constant([[1.0, 2.0], [3.0, 4.0]]), tfsdk.constant("a" * 100)
    failures = 0

    def fifty_calls(i):
        global failures
        for _ in range(10):
            ops.add_v2(x, x), ops.split(0, x, 2), ops.string_join([text, text]), ops.neg(x)
        ops.mul(x, i + 0.5).numpy(), ops.mat_mul(x, x), ops.string_length("b" * 100)
        ops.add_v2(x, x.numpy()), ops.reshape(x, [4]), ops.string_upper(text).numpy()
        ops.assign_variable_op(ops.var_handle_op(DType.FLOAT32, [2, 2]), x)
        for failing in (lambda: ops.add_v2(x, text), lambda: ops.add_v2(x, 1e300)):
            try:
                failing()
            except tfsdk.TensorFlowError:
                failures += 1

    print(growth(fifty_calls, 500, 20_000), failures)
    """
    mebibytes, failures = run_script(bare, RESIDENT + source).split()
    assert failures == "41000"
    assert float(mebibytes) < 1


@linux_only
@pytest.mark.slow
def test_dropped_objects_free_their_memory(bare):
    source = """
    import gc
    gc.disable()
    big = lambda: ops.fill([2**20], 1.0)  # 4 MiB

    def variable(_):
        handle = ops.var_handle_op(DType.FLOAT32, [2**20])
        ops.assign_variable_op(handle, big())
        ops.if_(True, [], [], lambda: ops.assign_add_variable_op(handle, big()), lambda: None)

    def table(_):
        handle = ops.mutable_dense_hash_table_v2(-1, -2, DType.INT32, initial_num_buckets=2**19)
        ops.lookup_table_insert_v2(handle, [1], [1])

    def session(_):
        with tfsdk.Graph().as_default() as graph:
            fetch = ops.assign(ops.variable_v2([2**20], DType.FLOAT32), big())
        tfsdk.Session(graph).run(fetch).numpy()

    def queue(_):
        ops.queue_enqueue_v2(ops.fifo_queue_v2([DType.FLOAT32]), [big()])

    print(*[growth(work, 10, 50) for work in (variable, table, session, queue)])
    """
    # A leak would be 200 MiB.
    assert max(map(float, run_script(bare, RESIDENT + source).split())) < 50


@linux_only
@pytest.mark.slow
def test_distinct_functions_and_queues_leave_memory_flat(bare):
    source = """
    def branch(i):
        ops.if_(True, [1], [DType.INT32], lambda x: ops.add_v2(x, i), ops.neg)

    def queue(_):
        ops.fifo_queue_v2([DType.FLOAT32])

    print(growth(branch, 300, 500), growth(queue, 100, 1500))
    """
    # Were nothing freed, these would be 19 and 6 MiB.
    assert max(map(float, run_script(bare, RESIDENT + source).split())) < 2


@linux_only
def test_a_big_array_is_copied_once_going_in_and_never_coming_out(bare):
    source = """
        import re, numpy as np, tfsdk

        def peak():
            with open("/proc/self/status") as file:
                return int(re.search(r"VmHWM:\\s*([0-9]+)", file.read())[1]) / 1024

        tfsdk.ops.identity(np.ones(2**16)).numpy()
        array = np.ones(2**23)  # 64 MiB
        before = peak()
        result = tfsdk.ops.identity(array).numpy()
        print(result.sum() == len(array), round((peak() - before) / 64))
    """
    assert run_script(bare, source) == "True 1\n"
