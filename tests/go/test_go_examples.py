import re
import shutil
import sys

import pytest

from go.gotools import HERE, assert_clean, go, make_module
from support import REPO, run

pytestmark = pytest.mark.slow

# Go's own codecs make the input and read the output.
IMAGE_TOOL = """package main
import ("fmt"; "image"; "image/color"; "image/jpeg"; "image/png"; "os")
func main() {
    if os.Args[1] == "write" {
        picture := image.NewRGBA(image.Rect(0, 0, 64, 32))
        for i := 0; i < 64*32; i++ {
            picture.Set(i%64, i/64, color.RGBA{uint8(i % 64 * 4), uint8(i / 64 * 8), 50, 255})
        }
        file, _ := os.Create(os.Args[2])
        jpeg.Encode(file, picture, &jpeg.Options{Quality: 100})
        return
    }
    file, _ := os.Open(os.Args[2])
    picture, _ := png.Decode(file)
    fmt.Println(picture.Bounds().Max, picture.At(168, 56))
}
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory, sdk, tensorflow_library):
    """The examples as they are, beside the SDK that a bare `bindgen generate` writes."""
    root = tmp_path_factory.mktemp("examples")
    folder = shutil.copytree(REPO / "examples/go", root / "examples/go")
    shutil.copytree(sdk("go", "bare"), root / "sdk/go")
    assert_clean(folder)
    go("build", "-o", f"{root}/bin/", "./...", cwd=folder)
    return root / "bin"


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("regression", "w = 3.000, b = 2.000\n"),
        ("dataset", "0\n4\n16\n36\n64\n"),
        ("whileloop", "1597\n"),
    ],
)
def test_example(programs, name, output):
    assert run(programs / name).stdout == output


def test_training_lowers_the_loss_and_starts_with_tensorflows_gradients(programs, tmp_path):
    for name in ("cnn", "transformer", "recurrent"):
        output = run(programs / name, "-report", tmp_path / f"{name}.json").stdout
        first, last = map(float, re.fullmatch(r"loss: (.*) -> (.*)\n", output).groups())
        assert last < first / 10, name
    compared = run(sys.executable, HERE / "first_gradients.py", tmp_path).stdout
    assert compared == "cnn 4\ntransformer 7\nrecurrent 3\n"


def test_saved_model(programs, saved_model):
    output = run(programs / "savedmodel", saved_model).stdout
    assert output == "y = [[5.5 6.5 10] [-0.5 -2.5 -2]]\nbest = [2 0]\n"


def test_jpeg(programs, tmp_path):
    (tmp_path / "tool.go").write_text(IMAGE_TOOL)
    go("build", "tool.go", cwd=tmp_path)
    run(tmp_path / "tool", "write", "in.jpg", cwd=tmp_path)
    shapes = run(programs / "jpeg", "in.jpg", "out.png", cwd=tmp_path).stdout
    assert shapes == "[32 64 3] -> [224 224 3]\n"
    found = re.findall(r"\d+", run(tmp_path / "tool", "read", "out.png", cwd=tmp_path).stdout)
    # That pixel's centre falls at x = 47.6 and y = 7.6 of the source.
    assert list(map(int, found)) == pytest.approx([224, 224, 191, 61, 50, 255], abs=3)


@pytest.mark.parametrize("name", ["regression", "dataset"])
def test_a_missing_library_gives_one_message(programs, name):
    result = run(programs / name, env={"TENSORFLOW_LIBRARY": "/absent.so"}, check=False)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "/absent.so" in line and "pip install tensorflow" in line


def test_the_manual_is_true(tmp_path, sdk, tensorflow_library):
    """Its samples run in order as one program, and print what their comments say."""
    manual = (REPO / "docs/go.md").read_text(encoding="utf-8")
    head, *samples = re.findall(r"```go\n(.*?)```", manual, re.DOTALL)
    body = "".join(samples)
    source = f"package main\n{head}\nfunc main() {{\n{body}}}\n"
    folder = make_module(tmp_path, sdk("go", "bare"), {"main.go": source})
    promised = re.findall(r"fmt\.Println\(.*\) +// (.*)", body)
    assert promised
    assert go("run", ".", cwd=folder).stdout.splitlines() == promised
