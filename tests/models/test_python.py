"""Clients, calls by signature and fine-tuning in Python."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bindgen
from support import run

pytestmark = pytest.mark.slow
X = [[1.0, 2.0]]
REVIEWS = [
    {"text": "good naïve film", "stars": 5, "bias": [0.5, -1.0]},
    {"text": b"bad", "stars": np.array([-(2**40)]), "bias": np.array([0.0, 2.0])},
]


@pytest.fixture(scope="module")
def odd(tfsdk, exports):
    return tfsdk.models.Odd(exports / "odd")


def plain(tensor):
    return tensor.numpy().tolist()


def test_the_clients_are_clean_and_typed(python_sdk, tmp_path):
    for command in (["check"], ["format", "--diff"]):
        run("ruff", *command, "--no-cache", "tfsdk/models.py", cwd=python_sdk)
    program = tmp_path / "program.py"
    program.write_text(
        "import tfsdk\n"
        "odd = tfsdk.models.Odd('odd')\n"
        "odd.ragged(x=tfsdk.RaggedTensor([1], [[0, 1]])).next.flat_values.numpy()\n"
        "odd.serving_default(input_0=[[1, 2]], class_=['a']).kernel\n"
        "odd.sparse(y=1)\n"
    )
    checked = ["--follow-imports=silent", "tfsdk/models.py", program]
    report = run("mypy", "--strict", "--cache-dir", tmp_path, *checked, cwd=python_sdk, check=False)
    places = [line.split(": ")[0] for line in report.stdout.splitlines() if ": error" in line]
    assert [Path(place).name for place in places] == ["program.py:4", "program.py:5"], report.stdout


def test_clients_match_tensorflow_under_concurrent_calls(tfsdk, exports, expected):
    image, text = tfsdk.models.Image(exports / "image"), tfsdk.models.Text(exports / "text")
    examples = list(map(tfsdk.example, REVIEWS))
    assert [it.hex() for it in examples] == expected["text"]["examples"]

    def call(number):
        row = number % 2
        scores = image.serving_default(pixels=[expected["image"]["pixels"][row]]).scores
        assert_allclose(scores, [expected["image"]["scores"][row]], atol=1e-5)
        result = text.serving_default(examples=examples)
        assert_allclose(result.scores, expected["text"]["scores"], rtol=1e-5)
        return [it.decode() for it in plain(result.class_)]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(call, range(200))) == [expected["text"]["class"]] * 200


def test_odd_keys_defaults_and_inputs_that_pass_through(tfsdk, odd, exports):
    result = odd.serving_default(input_0=X, class_=["a"])
    assert (plain(result.dense_kernel), plain(result.class_)) == ([[2, 4]], [b"a"])
    assert plain(result.scale) == 2
    result = odd.serving_default(input_0=X, class_=[], scale=5)
    assert (plain(result.dense_kernel), plain(result.scale)) == ([[5, 10]], 5)
    constants = odd.n2()
    assert [plain(it) for it in (constants.a_b2, constants.a_b, constants.empty)] == [1, 2, 3]
    assert plain(odd.close_(self_=np.zeros((2, 3, 4))).count) == 24
    stored = tfsdk.models.StoredDefault(exports / "stored_default")
    assert [plain(stored.serving_default(x=2, scale=it).y) for it in (None, 4)] == [6, 8]
    assert stored.serving_default(x=1).words.to_list() == [[b"a", b"b"], [b"c"]]


def test_sparse_and_ragged(tfsdk, odd):
    result = odd.sparse(x=tfsdk.SparseTensor([[0, 1], [1, 2]], [3, 4], [2, 3]))
    assert plain(result.sums) == [3, 4]
    assert list(map(plain, result.twice)) == [[[0, 1], [1, 2]], [6, 8], [2, 3]]
    rows = tfsdk.RaggedTensor([1, 2, 3], [[0, 2, 2, 3]])
    assert plain(odd.ragged(x=rows).sums) == [3, 0, 3]
    for call in (odd.ragged, odd.narrow):
        assert call(x=rows).next.to_list() == [[2, 3], [], [4]]


def test_errors_name_the_signature_and_the_input(tfsdk, odd):
    sparse, ragged = tfsdk.SparseTensor, tfsdk.RaggedTensor
    named = {"class": ["a"]}
    for key, inputs, words in [
        ("serving_default", {"clas": 1}, "has no input 'clas'; its inputs are ['class', 'input:0'"),
        ("serving_default", named, "needs the input 'input:0'"),
        ("serving_default", {**named, "input:0": [1, 2]}, "must have the shape"),
        ("serving_default", {**named, "input:0": tfsdk.constant([[1, 2]])}, "not int32"),
        ("sparse", {"x": X}, "must be a SparseTensor"),
        ("sparse", {"x": sparse([[0, 3]], [1], [1, 3])}, "do not fit together"),
        ("sparse", {"x": sparse([[0, 1]], [1], [1, 4])}, "the shape [?, 3], not [1, 4]"),
        ("ragged", {"x": ragged([1], [[0, 2]])}, "do not fit together"),
        ("ragged", {"x": ragged([1], [[0, 2, 1]])}, "do not fit together"),
        ("ragged", {"x": ragged([1], [])}, "1 lists of row splits"),
    ]:
        with pytest.raises(tfsdk.errors.InvalidArgumentError) as raised:
            odd.model.signatures[key](**inputs)
        assert f"signature '{key}'" in str(raised.value)
        assert words in str(raised.value)
    with pytest.raises(KeyError, match=r"no signature .*serve.*its signatures are.*sparse"):
        odd.model.signatures["serve"]


def test_loading_names_all_that_differs(tfsdk, exports):
    with pytest.raises(tfsdk.errors.FailedPreconditionError) as raised:
        tfsdk.models.Odd(exports / "retrained")
    for words in (
        "does not fit the client Odd",
        "the signature 'ragged' is gone",
        "the input 'input:0' of the signature 'serving_default' is float32 [?, 3], "
        "not float32 [?, 2]",
        "the output 'class' of the signature 'serving_default' is int64 [?], not string [?]",
        "the input 'weights' of the signature 'sparse' is new and has no default",
    ):
        assert words in str(raised.value)


def test_errors_give_their_likely_cause(tfsdk, exports, expected):
    lost = tfsdk.SavedModel(exports / "lost")
    for attempt in (
        lambda: lost.signatures["serving_default"](inputs=expected["image"]["pixels"]),
        lambda: lost.variables,
    ):
        with pytest.raises(tfsdk.errors.FailedPreconditionError, match=r"Keras 3.*model\.export"):
            attempt()
    with pytest.raises(tfsdk.errors.NotFoundError, match=r"op SecretMul.*load_op_library"):
        tfsdk.SavedModel(exports / "unknown_op")


def test_a_model_without_tags_keeps_its_refs_through_a_save(tfsdk, exports, tmp_path):
    legacy = tfsdk.models.Legacy(exports / "legacy")
    assert list(legacy.model.signatures) == ["serving_default"]
    totals = [legacy.serving_default(x=2).total for _ in range(2)]
    assert list(map(plain, totals)) == [3, 5]
    with pytest.raises(tfsdk.errors.UnimplementedError, match="total is a ref"):
        _ = legacy.model.variables
    legacy.model.save(tmp_path / "again")
    assert plain(tfsdk.models.Legacy(tmp_path / "again").serving_default(x=2).total) == 7


def test_a_long_loop_may_follow_short_calls(tfsdk, exports):
    count = tfsdk.SavedModel(exports / "loop").signatures["serving_default"]
    assert [plain(count(n=n)["y"]) for n in (0, 1, 1, 30_000)] == [0, 1, 1, 30_000]


def test_a_closed_model_refuses_calls(tfsdk, exports):
    with tfsdk.models.Text(exports / "text") as text:
        assert list(text.model.variables) == ["embedding"]
    with pytest.raises(tfsdk.errors.FailedPreconditionError, match="closed"):
        text.serving_default(examples=[])


def test_a_keras_export_is_fine_tuned_and_saved_over_itself(
    tfsdk, exports, expected, stock, tmp_path
):
    folder = shutil.copytree(exports / "image", tmp_path / "image")
    image, other = tfsdk.models.Image(folder), tfsdk.models.Image(folder)
    pixels, wanted = expected["image"]["pixels"], expected["image"]["gradients"]
    variables = image.model.trainable_variables
    assert variables.keys() == wanted.keys()
    assert "norm/moving_mean" in other.model.variables
    with tfsdk.GradientTape() as tape:
        scores = image.serving_default(pixels=pixels).scores
        squares = scores * scores
    gradients = tape.gradient(squares, list(variables.values()))
    for (name, variable), gradient in zip(variables.items(), gradients, strict=True):
        assert_allclose(gradient.numpy().ravel(), wanted[name], rtol=1e-4, atol=1e-6)
        variable.assign(variable - gradient * 0.01)

    tuned = plain(image.serving_default(pixels=pixels).scores)
    assert np.square(tuned).sum() < squares.numpy().sum() * 0.99
    assert_allclose(other.serving_default(pixels=pixels).scores, scores, atol=1e-6)
    image.model.save(folder)
    assert_allclose(
        tfsdk.models.Image(folder).serving_default(pixels=pixels).scores, tuned, atol=1e-5
    )
    (answer,) = stock([folder, "serving_default", {"pixels": pixels}])
    assert_allclose(answer["scores"], tuned, atol=1e-5)


def test_tables_and_assets_survive_fine_tuning(tfsdk, exports, expected, tmp_path):
    source = shutil.copytree(exports / "text", tmp_path / "text")
    text, examples = tfsdk.models.Text(source), list(map(tfsdk.example, REVIEWS))
    embedding = text.model.trainable_variables["embedding"]
    assert_allclose(
        text.serving_default(examples=examples).scores, expected["text"]["scores"], 1e-5
    )
    embedding.assign(np.arange(10, dtype=np.float32).reshape(5, 2))
    text.model.save(tmp_path / "tuned")
    shutil.rmtree(source)
    tuned = tfsdk.models.Text(tmp_path / "tuned")
    assert plain(tuned.serving_default(examples=examples[:1]).scores) == [[72.5, 80]]
    with pytest.raises(tfsdk.errors.NotFoundError, match=r"words\.txt is gone"):
        text.model.save(tmp_path / "tuned")


def test_a_loaded_model_becomes_part_of_a_new_one(tfsdk, exports, expected, tmp_path):
    image = tfsdk.models.Image(exports / "image")
    spec = tfsdk.TensorSpec(tfsdk.DType.FLOAT32, (None, 8, 8, 3))
    doubled = tfsdk.Function(lambda x: {"y": image.serve(pixels=x).scores * 2}, [spec])
    tfsdk.save_model(tmp_path, {"twice": doubled}, variables=image.model.variables)
    model = tfsdk.SavedModel(tmp_path)
    result = model.signatures["twice"](x=expected["image"]["pixels"])["y"]
    assert_allclose(result.numpy() / 2, expected["image"]["scores"], atol=1e-5)
    assert model.variables.keys() == image.model.variables.keys()


@pytest.mark.parametrize("value", [2**63, 1j, ["a", 1], 1e39, None])
def test_an_example_refuses_what_it_cannot_hold(tfsdk, value):
    with pytest.raises(tfsdk.ConversionError, match="the feature 'f'"):
        tfsdk.example({"f": value})


def test_an_add_on_has_clients_on_another_packages_runtime(python_sdk, exports, tmp_path):
    options = {"python": {"runtime": "tfsdk", "package": "reviews"}}
    models = {"counter": exports / "legacy"}
    bindgen.generate(models=models, wrappers=False, targets="python", options=options, out=tmp_path)
    program = f"import reviews as r; m = r.models.Counter('{exports}/legacy')\n"
    program += "print(float(m.serving_default(x=1).total))"
    env = {"PYTHONPATH": f"{python_sdk}:{tmp_path}/python"}
    assert run(sys.executable, "-c", program, env=env).stdout == "2.0\n"
