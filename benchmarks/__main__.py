import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measure import Bench
from bindgen.tensorflow.locate import find_library

SUITES = (
    "generating",
    "commands",
    "docs_site",
    "python_sdk",
    "go_sdk",
    "swift_sdk",
    "model_clients",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description="Prints Markdown tables.")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}")
    parser.add_argument("--genop", type=Path, help="a built genop, the official Go generator")
    parser.add_argument("--swift-generator", type=Path, help="swift-apis' generate_wrappers.py")
    parser.add_argument("--rounds", type=int, default=7, help="how often each side runs")
    flags = parser.parse_args()
    if unknown := set(flags.suites) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)}")
    if "BINDGEN_TF_DATA" not in os.environ:
        parser.error("set BINDGEN_TF_DATA to a folder with TensorFlow's ops.pbtxt and base_api")
    data = Path(os.environ["BINDGEN_TF_DATA"]).resolve()

    peers = [path and path.resolve() for path in (flags.genop, flags.swift_generator)]

    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["BINDGEN_CACHE_DIR"] = f"{scratch}/cache"
        os.environ["TENSORFLOW_LIBRARY"] = str(find_library())
        os.environ["TF_CPP_MIN_LOG_LEVEL"] = "2"
        for suite in flags.suites or SUITES:
            folder = Path(scratch, suite)
            folder.mkdir()
            bench = Bench(folder, data, flags.rounds, *peers)
            print(f"\n{suite}\n\n| Work | bindgen | Peer | Result | Target |\n{'|---' * 5}|")
            for row in import_module(f"benchmarks.{suite}").rows(bench):
                print(f"| {' | '.join(row)} |", flush=True)


main()
