"""Prints what tensorflow-text's own package gives, as the JSON that TextTests.swift reads."""

import json
from pathlib import Path

import tensorflow_text as text

texts = ["Never  tell ME", "", "die Straße\u3000ＴＯＫＹＯ\tnow"]  # noqa: RUF001
tokenizer = text.WhitespaceTokenizer()
tokens, starts, _ = tokenizer.tokenize_with_offsets(text.case_fold_utf8(texts))
reference = {
    "libraries": [str(path) for path in Path(text.__file__).parent.glob("python/*/_*.so")],
    "texts": texts,
    "config": list(tokenizer._config),
    "tokens": [token.decode() for token in tokens.flat_values.numpy()],
    "rowSplits": tokens.row_splits.numpy().tolist(),
    "starts": starts.flat_values.numpy().tolist(),
}
print(json.dumps(reference))
