import json
import sys

import pytest

from support import run
from swift.swifttools import HERE

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

WRITE_JPEG = """
import json, sys
import tensorflow as tf
pixels = tf.cast(tf.reshape(tf.range(16 * 24 * 3) // 5, [16, 24, 3]), tf.uint8)
jpeg = tf.io.encode_jpeg(pixels)
tf.io.write_file(sys.argv[1], jpeg)
print(json.dumps(tf.image.resize(tf.io.decode_jpeg(jpeg), [2, 3]).numpy().ravel().tolist()))
"""


def printed_values(*command):
    lines = run(*command).stdout.splitlines()
    return {name: json.loads(value) for name, value in (line.split(" = ") for line in lines)}


def test_linear_regression(products):
    values = printed_values(products / "linear-regression")
    assert values == pytest.approx({"w": 3, "b": 2}, abs=1e-3)


@pytest.fixture(scope="module")
def first_steps():
    return json.loads(run(sys.executable, HERE / "training_reference.py").stdout)


@pytest.mark.parametrize("model", ["cnn", "transformer", "rnn"])
def test_training_starts_as_in_tensorflow_and_lowers_the_loss(products, first_steps, model):
    values = printed_values(products / f"train-{model}", "--gradients")
    assert values.pop("loss 40") < values["loss 1"] / 4
    expected = first_steps[model]
    assert values == {key: pytest.approx(it, rel=1e-3, abs=1e-5) for key, it in expected.items()}


def test_dataset_pipeline(products):
    assert run(products / "dataset-pipeline").stdout.split() == ["0", "4", "16", "36", "64", "end"]


def test_while_loop(products):
    assert printed_values(products / "while-loop") == {"sum": 5050}


def test_saved_model(products, saved_model):
    values = printed_values(products / "saved-model", saved_model)
    assert values == {"y": [9.5, 11.5, 16, -0.5, -2.5, -2], "best": [2, 0]}


def test_resize_jpeg(products, tmp_path):
    image = tmp_path / "ramp.jpg"
    expected = json.loads(run(sys.executable, "-c", WRITE_JPEG, image).stdout)
    before, after, pixels = run(products / "resize-jpeg", image, 2, 3).stdout.splitlines()
    assert (before, after) == ("from [16, 24, 3]", "to [1, 2, 3, 3]")
    assert json.loads(pixels) == pytest.approx(expected)


def test_ref_variable(products):
    assert run(products / "ref-variable").stdout.split() == ["15", "20", "25"]
