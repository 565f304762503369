"""Two virtual CPUs, a pluggable device, typed options, and the oldest library."""

import pytest

from devices.mock import build_mock_device
from python.pytools import linux_only, run_script
from support import require_tool, run

START = """
    import os, sys, numpy as np, tfsdk
    from tfsdk import Config, DType, TensorSpec, ops

    def threads():
        return len(os.listdir("/proc/self/task"))

    def failure(work):
        try:
            work()
        except (tfsdk.TensorFlowError, OSError) as error:
            return error
"""


@pytest.fixture(scope="module")
def mock_device(tmp_path_factory, tensorflow_library):
    return build_mock_device(tmp_path_factory.mktemp("mock"), tensorflow_library)


@pytest.mark.slow
def test_branches_and_scopes_beside_an_accelerator(bare, mock_device):
    source = """
    tfsdk.load_pluggable_device(sys.argv[1])
    total = ops.add_v2([1.0, 2.0], 1.0)
    assert total.device.endswith("MOCK:0") and total.tolist() == [2, 3]
    handle, variable = ops.var_handle_op(DType.FLOAT32, []), tfsdk.Variable(3.0)
    read = tfsdk.Function(lambda: ops.read_variable_op(handle, DType.FLOAT32))
    assert "has_no_value" in str(failure(read))
    ops.assign_variable_op(handle, 5.0)

    def branches():
        return {
            "then_branch": lambda x: x + ops.string_length("ab").astype("float32"),
            "else_branch": lambda x: x,
        }

    for _ in range(2):
        assert float(ops.if_(True, [], None, read, lambda: 0.0)[0]) == 5
        assert float(ops.if_(True, [], None, lambda: -variable, lambda: 0.0)[0]) == -3
        assert float(ops.if_(True, [1.0], **branches())[0]) == 3
        assert float(tfsdk.function(lambda c: ops.if_(c, [1.0], **branches()))(np.True_)[0]) == 3
        with tfsdk.device("MOCK:0"):
            assert int(ops.string_length("abc")) == 3

    def step(i):
        variable.assign(variable + ops.string_length("ab").astype("float32"))
        return i + 1

    ops.while_([0], lambda i: i < 50, step)
    assert float(variable) == 103
    with tfsdk.GradientTape() as tape:
        loss = (variable + 1) * variable
    assert float(tape.gradient(loss, variable)) == 207
    with tfsdk.Graph().as_default() as graph, tfsdk.device("MOCK:0"):
        flag = ops.placeholder(DType.BOOL, shape=[])
        (result,) = ops.if_(flag, [1.0], **branches())
    assert float(tfsdk.Session(graph).run(result, {flag: True})) == 3
    """
    run_script(bare, START + source, mock_device)


@pytest.mark.slow
@pytest.mark.parametrize(("visible", "count"), [(None, 3), ([2], 1), ([], 0)])
def test_visible_devices(bare, mock_device, visible, count):
    source = f"""
    tfsdk.load_pluggable_device(sys.argv[1])
    with tfsdk.Graph().as_default():
        ops.add_v2(ops.placeholder(DType.FLOAT32), 1.0), tfsdk.constant("starts no device")
    tfsdk.configure(Config(visible_devices={visible}, memory_growth=True, soft_placement=False))
    print(sum("MOCK" in name for name in tfsdk.list_devices()))
    with tfsdk.device("MOCK:0"):
        assert failure(lambda: ops.string_length("abc"))
    """
    assert run_script(bare, START + source, mock_device, env={"MOCK_DEVICES": 3}) == f"{count}\n"


def test_equal_functions_on_two_devices(bare):
    source = """
    tfsdk.configure(Config(cpu_devices=2))
    variables = []
    for number in (0, 1):
        with tfsdk.device(f"CPU:{number}"):
            variables.append(tfsdk.Variable(number + 1.0))
    for it in variables * 2:
        print(float(ops.if_(True, [], None, lambda: it, lambda: 0.0)[0]))
    first, second = variables
    print(float(ops.if_(True, [], None, lambda: first + second, lambda: 0.0)[0]))
    """
    assert run_script(bare, START + source).split() == ["1.0", "2.0", "1.0", "2.0", "3.0"]


@linux_only
def test_a_session_has_its_own_threads_after_eager_ops(bare):
    source = """
    ops.neg(1.0)
    before = threads()
    with tfsdk.Session(tfsdk.Graph(), config=Config(intra_op_threads=20, inter_op_threads=10)):
        print(threads() - before >= 30)
    print(failure(lambda: tfsdk.configure(Config(intra_op_threads=-1))).code.name)
    """
    assert run_script(bare, START + source).split() == ["True", "INVALID_ARGUMENT"]


@pytest.mark.slow
def test_the_oldest_library(bare, old_library, tensorflow_library):
    source = """
    tfsdk.load_library(sys.argv[1], log_level="error")
    weights = tfsdk.Variable([[1.0, 2.0]])

    @tfsdk.function
    def slope(x):
        with tfsdk.GradientTape() as tape:
            loss = ops.mat_mul(x, weights)[0, 1]
        return tape.gradient(loss, weights)

    assert slope(np.float32([[3]])).tolist() == [[0, 3]]
    assert ops.while_([1], lambda n: n < 100, lambda n: n * 2)[0].item() == 128
    assert ops.string_upper(["a" * 50]).tolist() == [b"A" * 50]
    queue = ops.fifo_queue_v2([DType.INT32])
    ops.queue_enqueue_v2(queue, [4])
    assert ops.queue_dequeue_v2(queue, [DType.INT32])[0].item() == 4
    for work in (
        lambda: tfsdk.constant([1], DType.INT2),
        lambda: ops.cast(1, DType.INT2),
        lambda: ops.mat_mul([[1.0]], [[1.0]], grad_a=True),
        lambda: ops.weighted_flat_map_dataset([], [], [], []),
    ):
        print(failure(work).message)
    assert "open already" in str(failure(lambda: tfsdk.load_library(sys.argv[2])))
    """
    lines = run_script(bare, START + source, old_library, tensorflow_library).splitlines()
    assert len(lines) == 4
    for line, lacking in zip(
        lines, ("dtype int2", "dtype int2", "attr grad_a", "op W"), strict=True
    ):
        assert f"TensorFlow 2.14.0 has no {lacking}" in line
        assert "made for TensorFlow 2.22" in line


def test_a_library_that_is_too_old(bare, tmp_path):
    (tmp_path / "old.c").write_text('const char* TF_Version(void) { return "2.12.1"; }')
    run(require_tool("cc"), "-shared", "-fPIC", "old.c", "-o", "old.so", cwd=tmp_path)
    source = "    print(failure(lambda: ops.neg(1)))"
    message = run_script(bare, START + source, env={"TENSORFLOW_LIBRARY": tmp_path / "old.so"})
    assert "is TensorFlow 2.12.1" in message
    assert "needs 2.14.0" in message
