"""Checkpoints and new SavedModels in Python."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

pytestmark = pytest.mark.slow


def affine(tfsdk, weight):
    w, offset = tfsdk.Variable(np.float32([weight, 1])), tfsdk.constant(0.5)
    spec = tfsdk.TensorSpec(tfsdk.DType.FLOAT32, (None, 2))
    return {
        "serving_default": tfsdk.Function(lambda x: {"y": x * w + offset}, [spec]),
        "weights": tfsdk.Function(lambda: w * 1.0),
    }


def served(tfsdk, folder):
    return tfsdk.SavedModel(folder).signatures["serving_default"](x=[[1, 2]])["y"].numpy().tolist()


def restored(tfsdk, prefix):
    w = tfsdk.Variable(0.0)
    tfsdk.restore_checkpoint(prefix, {"w": w})
    return float(w)


def test_stock_tensorflow_reads_what_is_saved(tfsdk, stock, tmp_path):
    values = {"a/b": np.float32([[1, 2]]), "step": np.int64(7), "é": ["x", ""]}
    tfsdk.save_checkpoint(tmp_path / "c", {"old": tfsdk.Variable(1)})
    tfsdk.save_checkpoint(tmp_path / "c", {k: tfsdk.Variable(v) for k, v in values.items()})
    for name, weight in (("first", 3), ("second", 4)):
        tfsdk.save_model(tmp_path / name, affine(tfsdk, weight))
    assert sorted(os.listdir(tmp_path)) == ["c.data-00000-of-00001", "c.index", "first", "second"]
    assert stock(
        [tmp_path / "c"],
        [tmp_path / "first", "serving_default", {"x": [[1, 2]]}],
        [tmp_path / "second", "weights", {}],
    ) == [
        {"a/b": [[1, 2]], "step": 7, "é": ["x", ""]},
        {"y": [[3.5, 2.5]], "variables": 1},
        {"output_0": [4, 1], "variables": 1},
    ]
    assert served(tfsdk, tmp_path / "first") == [[3.5, 2.5]]


def test_a_checkpoint_of_tensorflows_is_restored_whole_or_not_at_all(tfsdk, exports):
    w, step = tfsdk.Variable(np.zeros((2, 2), np.float32)), tfsdk.Variable(np.int64(0))
    for wrong, error, words in [
        ({"gone": step}, tfsdk.errors.NotFoundError, "has no variable 'gone'"),
        ({"step": tfsdk.Variable(0.0)}, tfsdk.errors.InvalidArgumentError, "'step'.*float"),
        ({"step": tfsdk.Variable(np.int64([0]))}, tfsdk.errors.InvalidArgumentError, r"not \[1\]"),
    ]:
        with pytest.raises(error, match=words):
            tfsdk.restore_checkpoint(exports / "objects", {"w": w, **wrong})
    assert not w.numpy().any()
    tfsdk.restore_checkpoint(exports / "objects", {"w": w, "step/.ATTRIBUTES/VARIABLE_VALUE": step})
    assert (w.numpy().tolist(), int(step)) == ([[1, 2], [3, 4]], 7)
    with pytest.raises(tfsdk.errors.NotFoundError, match=r"absent\.index is missing"):
        tfsdk.restore_checkpoint(exports / "absent", {"w": w})


def test_a_path_is_no_pattern(tfsdk, tmp_path):
    prefix = tmp_path / "run[1]" / "c*"
    tfsdk.save_checkpoint(prefix, {"w": tfsdk.Variable(2.0)})
    assert restored(tfsdk, prefix) == 2


def test_saves_to_one_prefix_take_turns(tfsdk, tmp_path):
    def save_and_restore(number):
        tfsdk.save_checkpoint(tmp_path / "c", {"w": tfsdk.Variable(float(number))})
        return restored(tfsdk, tmp_path / "c")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_restore, range(1, 21))) <= set(range(1, 21))


def test_saving_keeps_the_users_files(tfsdk, tmp_path):
    folder, link = tmp_path / "model", tmp_path / "link"
    (folder / "assets").mkdir(parents=True)
    link.symlink_to(folder)
    with pytest.raises(tfsdk.errors.FailedPreconditionError, match="would replace its assets"):
        tfsdk.save_model(link, affine(tfsdk, 1))
    (folder / "assets").rename(folder / "notes")
    for weight in (1, 2):
        tfsdk.save_model(link, affine(tfsdk, weight))
    assert sorted(os.listdir(folder)) == ["notes", "saved_model.pb", "variables"]
    assert (link.is_symlink(), served(tfsdk, link)) == (True, [[2.5, 2.5]])


def test_a_failed_save_leaves_the_previous_model(tfsdk, exports, tmp_path):
    tfsdk.save_model(tmp_path / "model", affine(tfsdk, 1))
    text = tfsdk.models.Text(exports / "text")
    spec = tfsdk.TensorSpec(tfsdk.DType.STRING, (None,))
    with_table = tfsdk.Function(lambda x: text.serving_default(examples=x).scores, [spec])
    with pytest.raises(tfsdk.errors.UnimplementedError, match="only variables and plain values"):
        tfsdk.save_model(tmp_path / "model", {"f": with_table})
    assert (os.listdir(tmp_path), served(tfsdk, tmp_path / "model")) == (["model"], [[1.5, 2.5]])
