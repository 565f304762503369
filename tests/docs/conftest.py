import json

import pytest

import bindgen

_MARKUP = """<script>window.ran = 1</script> <img src=x onerror="window.ran = 1"> </textarea>
[a](javascript:window.ran=1) <javascript:window.ran=1> ![b](https://figure.invalid/b.png)
$\\href{javascript:window.ran=1}{c}$ $\\text{<img/src=x/onerror=window.ran=1>}$

<iframe src="https://frame.invalid"></iframe>

```"><script>window.ran = 1</script>
</code><script>window.ran = 1</script>
```"""
_DESCRIBED = r"""
ops:
  Total:
    summary: Adds up a vector.
    description: |
      It gives $y = \sum_j x_j$.

      >>> total([1, 2])
      3
    inputs: {x: float}
    outputs: {y: float}
    category: ours
    overwrites: [x]
    gradient: {x: grad.y * OnesLike(x)}
    examples: Total([1, 2]) == 3
"""


@pytest.fixture(scope="session")
def site(sdk):
    return sdk("docs", "bare")


@pytest.fixture(scope="session")
def described(tmp_path_factory):
    """The site of a custom op with formulas, code, a category and an example."""
    folder = tmp_path_factory.mktemp("described")
    (folder / "ops.yaml").write_text(_DESCRIBED)
    bindgen.generate(ops=folder / "ops.yaml", targets="docs", out=folder)
    return folder / "docs"


@pytest.fixture(scope="session")
def marked_up(tmp_path_factory):
    """Generates docs for an op that has HTML in each of its texts."""
    folder, text = tmp_path_factory.mktemp("marked-up"), json.dumps(_MARKUP)
    (folder / "ops.pbtxt").write_text(
        f"""op {{ name: "Markup" summary: {text} description: {text}
          input_arg {{ name: "x" type: DT_FLOAT description: {text} }}
          attr {{ name: "mode" type: "string" default_value {{ s: {text} }}
                  allowed_values {{ list {{ s: {text} }} }} }}
          deprecation {{ version: 1 explanation: {text} }} }}"""
    )

    def generate(kind):
        options = {"docs": {"format": kind, "title": "<script>window.ran = 1</script>"}}
        bindgen.generate(
            ops=folder / "ops.pbtxt", targets="docs", out=folder / kind, options=options
        )
        return folder / kind / "docs"

    return generate
