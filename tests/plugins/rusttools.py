import bindgen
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
