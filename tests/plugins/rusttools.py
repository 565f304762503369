import bindgen
from bindgen.diagnostics import Problems
from bindgen.run.arguments import make_settings
from bindgen.run.build import Build
from bindgen.run.load import load_run
from support import REPO, require_tool, run

PACKAGE = REPO / "examples/rust-backend/bindgen_rust"
BACKEND = {"backends": {"rust": PACKAGE}}
STRICT = {"RUSTFLAGS": "-D warnings", "RUSTDOCFLAGS": "-D warnings", "CARGO_INCREMENTAL": "0"}


def generate(out, **arguments):
    bindgen.generate(**BACKEND, targets="rust", out=out, visibility="all", **arguments)
    return out / "rust"


def cargo(crate, *words, env=None, check=True):
    settings = {**STRICT, "CARGO_TARGET_DIR": crate / "target", **(env or {})}
    return run(require_tool("cargo"), *words, cwd=crate, env=settings, check=check)


def spelled_examples(target, **arguments):
    """The source of each example that the target can spell."""
    loaded = load_run(make_settings(Problems(), targets=target, **arguments), Problems())
    build = Build(loaded, loaded.targets[target])
    examples = [it for op in loaded.selection.ops for it in build.backend.context.examples(op)]
    spell = build.backend.example
    texts = [spell(it, build.views) for it in examples if it.ops <= build.views.keys()]
    return list(filter(None, texts))
