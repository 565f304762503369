"""Writes the tests' models with TensorFlow's own Python: export_models.py FOLDER.

`expected.json` holds inputs for some of them, and what TensorFlow computes from those.
"""

import json
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from tensorflow.core.protobuf import saved_model_pb2

v1 = tf.compat.v1
root = Path(sys.argv[1])
WORDS = ["good", "bad", "fine", "naïve"]


def image():
    keras.utils.set_random_seed(1)
    pixels = keras.Input((8, 8, 3), name="pixels")
    x = keras.layers.Conv2D(4, 3, activation="relu", name="conv")(pixels)
    x = keras.layers.BatchNormalization(name="norm")(x)
    x = keras.layers.Dropout(0.5)(keras.layers.GlobalAveragePooling2D()(x))
    model = keras.Model(pixels, {"scores": keras.layers.Dense(3, name="head")(x)})
    model.export(str(root / "image"), verbose=False)
    tf.saved_model.save(model, str(root / "lost"))

    batch = tf.constant(np.random.default_rng(1).random((2, 8, 8, 3), np.float32))
    loaded = tf.saved_model.load(str(root / "image"))
    with tf.GradientTape() as tape:
        scores = loaded.signatures["serving_default"](pixels=batch)["scores"]
        loss = tf.reduce_sum(scores * scores)
    variables = {it.name.removesuffix(":0"): it for it in tape.watched_variables()}
    gradients = tape.gradient(loss, variables)
    return {
        "pixels": batch.numpy().tolist(),
        "scores": scores.numpy().tolist(),
        "gradients": {name: it.numpy().ravel().tolist() for name, it in gradients.items()},
    }


class Text(tf.Module):
    def __init__(self, vocabulary):
        super().__init__()
        index = tf.lookup.TextFileIndex
        words = tf.lookup.TextFileInitializer(
            vocabulary, tf.string, index.WHOLE_LINE, tf.int64, index.LINE_NUMBER
        )
        self.table = tf.lookup.StaticHashTable(words, len(WORDS))
        self.embedding = tf.Variable(tf.random.stateless_normal((5, 2), (1, 2)), name="embedding")

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string, "examples")])
    def classify(self, examples):
        features = {
            "text": tf.io.FixedLenFeature([], tf.string),
            "stars": tf.io.FixedLenFeature([], tf.int64),
            "bias": tf.io.FixedLenFeature([2], tf.float32),
        }
        parsed = tf.io.parse_example(examples, features)
        ids = self.table.lookup(tf.strings.split(parsed["text"]).to_tensor(""))
        scores = tf.reduce_sum(tf.gather(self.embedding, ids), 1) + parsed["bias"]
        scores *= tf.cast(parsed["stars"], tf.float32)[:, None]
        return {"class": tf.gather(["no", "yes"], tf.argmax(scores, 1)), "scores": scores}


def text():
    vocabulary = root / "words.txt"
    vocabulary.write_text("\n".join(WORDS), "utf-8")
    model = Text(str(vocabulary))
    tf.saved_model.save(model, str(root / "text"), model.classify)
    reviews = [("good naïve film", 5, [0.5, -1.0]), ("bad", -(2**40), [0.0, 2.0])]
    examples = [tf.train.Example() for _ in reviews]
    for example, (words, stars, bias) in zip(examples, reviews, strict=True):
        example.features.feature["text"].bytes_list.value.append(words.encode())
        example.features.feature["stars"].int64_list.value.append(stars)
        example.features.feature["bias"].float_list.value.extend(bias)
    serialized = [it.SerializeToString(deterministic=True) for it in examples]
    result = model.classify(serialized)
    vocabulary.unlink()
    return {
        "examples": [it.hex() for it in serialized],
        "class": [it.decode() for it in result["class"].numpy()],
        "scores": result["scores"].numpy().tolist(),
    }


def session_model(name, build, tags=("serve",)):
    """A model in the style of TensorFlow 1. `build` gives each signature's inputs and outputs."""
    with tf.Graph().as_default(), v1.Session() as session:
        signatures = {
            key: v1.saved_model.build_signature_def(
                *({k: v1.saved_model.build_tensor_info(v) for k, v in it.items()} for it in sides)
            )
            for key, sides in build().items()
        }
        session.run(v1.global_variables_initializer())
        builder = v1.saved_model.Builder(str(root / name))
        builder.add_meta_graph_and_variables(session, list(tags), signatures)
        builder.save()


def odd(is_retrained=False):
    x = v1.placeholder(tf.float32, [None, 3 if is_retrained else 2])
    scale = v1.placeholder_with_default(2.0, [])
    key = v1.placeholder(tf.int64 if is_retrained else tf.string, [None])
    sparse = v1.sparse_placeholder(tf.float32, [None, 3])
    ragged = v1.ragged.placeholder(tf.int32, 1, [])
    narrow = tf.RaggedTensor.from_row_splits(
        v1.placeholder(tf.int32, [None]), v1.placeholder(tf.int32, [None]), validate=False
    )
    anything = v1.placeholder(tf.float64)
    signatures = {
        "serving_default": (
            {"input:0": x, "scale": scale, "class": key},
            {"dense/kernel": x * scale, "class": key, "scale": scale},
        ),
        "sparse": ({"x": sparse}, {"sums": tf.sparse.reduce_sum(sparse, 1), "twice": sparse * 2}),
        "ragged": ({"x": ragged}, {"sums": tf.reduce_sum(ragged, 1), "next": ragged + 1}),
        "narrow": ({"x": narrow}, {"next": narrow + 1}),
        "close": ({"self": anything}, {"count": tf.size(anything)}),
        '2 */ é\n"""': ({}, {"a b": tf.constant(1), "a_b": tf.constant(2), "": tf.constant(3)}),
    }
    if is_retrained:
        del signatures["ragged"]
        signatures["sparse"][0]["weights"] = v1.placeholder(tf.float32, [])
    return signatures


def legacy():
    x = v1.placeholder(tf.float32, [])
    total = v1.Variable(1.0, name="total", use_resource=False)
    return {"serving_default": ({"x": x}, {"total": v1.assign_add(total, x)})}


def blocking():
    queue = tf.queue.FIFOQueue(1, tf.float32, [[]])
    x = v1.placeholder(tf.float32, [])
    return {"serving_default": ({"x": x}, {"y": queue.dequeue() + x})}


def stored_default():
    @tf.function(input_signature=[tf.TensorSpec([], name="x"), tf.TensorSpec([], name="scale")])
    def scaled(x, scale=tf.constant(3.0)):  # noqa: B008
        return {"y": x * scale, "words": tf.strings.split(["a b", "c"])}

    tf.saved_model.save(tf.Module(), str(root / "stored_default"), scaled)


class Custom(tf.Module):
    """Each signature is a case of `test_custom_gradients.py`."""

    def __init__(self):
        self.w = tf.Variable(2.0)

    def clipped(self, x):
        @tf.custom_gradient
        def square(v, count):
            _, top = tf.split(tf.stack([v, v * 5]), 2)
            return v * v, lambda g: (tf.minimum(g * top[0], 20.0), None)

        return square(x * self.w, tf.constant(1))

    def stable(self, x):
        @tf.custom_gradient
        def softplus(v):
            return tf.math.log1p(tf.exp(v)), lambda g: g * tf.sigmoid(v)

        return softplus(x * self.w * 100)

    def argument(self, x):
        @tf.function
        @tf.custom_gradient
        def pair(v):
            return (v, v + 1), lambda first, second: first * v + second * 7

        return pair(x * self.w)[0]

    def through(self, x):
        return tf.grad_pass_through(tf.round)(x * self.w * 0.4)

    def branch(self, x):
        return tf.cond(x > 0, lambda: tf.nn.silu(x * self.w), lambda: x)

    def off_the_path(self, x):
        return self.overridden(x, 1.0) * self.w

    def reads_variable(self, x):
        @tf.custom_gradient
        def scaled(v):
            return v * self.w, lambda g, variables: (g, [g * self.w * 7])

        return scaled(x)

    def overridden(self, x, w=None):
        with tf.compat.v1.get_default_graph().gradient_override_map({"Round": "Identity"}):
            return tf.round(x * (w or self.w))


def custom():
    """Returns the derivative of each signature in w, for x = 3."""
    module, signatures, found = Custom(), {}, {}
    for name in [it for it in vars(Custom) if not it.startswith("_")]:
        signature = lambda x, name=name: {"y": getattr(module, name)(x)}  # noqa: E731
        spec = tf.TensorSpec([], name="x")
        signatures[name] = tf.function(signature).get_concrete_function(spec)
        with tf.GradientTape() as tape:
            y = signatures[name](tf.constant(3.0))["y"]
        found[name] = float(tape.gradient(y, module.w))
    tf.saved_model.save(module, str(root / "custom"), signatures)
    unsaved = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
    tf.saved_model.save(module, str(root / "unsaved"), signatures, options=unsaved)
    return found


@contextmanager
def edited(name):
    path = root / name / "saved_model.pb"
    model = saved_model_pb2.SavedModel.FromString(path.read_bytes())
    yield model.meta_graphs[0].graph_def.library.function
    path.write_bytes(model.SerializeToString())


def loop():
    @tf.function
    def step(total):
        return total + 1.0

    @tf.function(input_signature=[tf.TensorSpec([], tf.int32, "n")])
    def count(n):
        return {"y": tf.while_loop(lambda i, _: i < n, lambda i, y: (i + 1, step(y)), (0, 0.0))[1]}

    tf.saved_model.save(tf.Module(), str(root / "loop"), count)
    with edited("loop") as functions:
        for function in functions:
            function.attr["_noinline"].b = "step" in function.signature.name


def unknown_op():
    shutil.copytree(root / "stored_default", root / "unknown_op")
    with edited("unknown_op") as functions:
        for node in (node for function in functions for node in function.node_def):
            node.op = "SecretMul" if node.op == "Mul" else node.op


expected = {"image": image(), "text": text(), "custom": custom()}
session_model("odd", odd)
session_model("retrained", lambda: odd(is_retrained=True))
session_model("legacy", legacy, tags=())
session_model("blocking", blocking)
stored_default()
unknown_op()
loop()
weights = tf.Variable([[1.0, 2.0], [3.0, 4.0]])
tf.train.Checkpoint(w=weights, step=tf.Variable(7, dtype=tf.int64)).write(str(root / "objects"))
(root / "expected.json").write_text(json.dumps(expected))
