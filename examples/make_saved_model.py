"""Writes the SavedModel that the inference examples load: make_saved_model.py FOLDER.

Its signature `serving_default` takes `x` of shape [batch, 2]. It returns `y`, which is
x @ [[1, 2, 3], [4, 5, 6]] + [0.5, -0.5, 1], and `best`, the index of each row's largest value.
"""

import sys

import tensorflow as tf


class Affine(tf.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weights = tf.Variable([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
        self.bias = tf.Variable([0.5, -0.5, 1.0])

    @tf.function(input_signature=[tf.TensorSpec([None, 2], tf.float32, name="x")])
    def serve(self, x: tf.Tensor) -> dict[str, tf.Tensor]:
        y = x @ self.weights + self.bias
        return {"y": y, "best": tf.argmax(y, axis=1)}


model = Affine()
tf.saved_model.save(model, sys.argv[1], signatures={"serving_default": model.serve})
