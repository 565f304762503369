"""What one SDK saves, the others and TensorFlow read, even if the save was killed."""

import os
import re
import shutil
import signal
import subprocess

import pytest

from support import require_tool, run

pytestmark = pytest.mark.slow
LANGUAGES = ("go", "python", "swift")
SAVED = ["c.data-00000-of-00001", "c.index", "model"]


def test_every_sdk_and_tensorflow_run_what_each_saves(tool, stock, tmp_path):
    """Go's tool finds its weight by training."""
    for writer in LANGUAGES:
        run(*tool(writer), "save", tmp_path / writer, 3)
        for reader in LANGUAGES:
            assert run(*tool(reader), "serve", tmp_path / writer).stdout == "3.00 5.00\n"
    models = [[tmp_path / it / "model", "serving_default", {"x": [2]}] for it in LANGUAGES]
    answers = stock(*models, *([tmp_path / it / "c"] for it in LANGUAGES))
    assert answers == [{"y": [5], "variables": 1}] * 3 + [{"w": 3}] * 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_files_reach_the_disk_before_they_take_their_place(language, tool, tmp_path):
    folder, log = tmp_path / "saves", tmp_path / "log"
    run(*tool(language), "save", folder, 1)
    tracing = [require_tool("strace"), "-f", "-y", "-e", "trace=/^(rename|fsync)", "-o", log]
    run(*tracing, *tool(language), "save", folder, 2)
    steps = re.findall(r'fsync\(\d+<(.*?)>|rename.*?"(.*?)".*?"(.*?)"', log.read_text())
    placed = [i for i, (*_, target) in enumerate(steps) if os.path.dirname(target) == str(folder)]
    assert {os.path.basename(steps[i][2]) for i in placed} >= set(SAVED)
    for i in placed:
        assert steps[i][1] in [path for path, *_ in steps[:i]]
        assert steps[i + 1][0] == str(folder)
    flushed = {os.path.basename(path) for path, *_ in steps}
    assert flushed >= {"saved_model.pb", "variables.index", "variables.data-00000-of-00001"}


def states_on_the_way(command, folder):
    """Copies of `folder` as a kill would leave it after each rename, link or removal."""
    calls = "/^(rename|link|unlink|rmdir)"
    tracing = ["-f", "-e", f"trace={calls}", "-e", f"inject={calls}:signal=STOP"]
    copies, stopping = [], None
    arguments = list(map(str, (require_tool("strace"), *tracing, "-o", "/dev/stdout", *command)))
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            if found := re.match(r"(\d+) +--- SIGSTOP", line):
                stopping = found[1]
            elif re.match(rf"{stopping} +--- stopped by SIGSTOP", line):
                copies.append(shutil.copytree(folder, f"{folder}-{len(copies)}"))
                os.kill(int(stopping), signal.SIGCONT)
                stopping = None
    assert process.returncode == 0
    return copies


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_killed_save_leaves_the_old_or_the_new(language, tool, tfsdk, tmp_path):
    folder = tmp_path / "saves"
    run(*tool(language), "save", folder, 1)
    (folder / "model/notes").write_text("mine")
    copies = states_on_the_way([*tool(language), "save", folder, 2], folder)
    w, seen = tfsdk.Variable(0.0), []
    for copy in copies:
        tfsdk.restore_checkpoint(f"{copy}/c", {"w": w})
        y = tfsdk.SavedModel(f"{copy}/model").signatures["serving_default"](x=[1])["y"]
        seen.append((float(w), float(y) + 1))
    assert list(dict.fromkeys(seen)) == [(1, 1), (2, 1), (2, 2)]

    # The two states that leave the most to clear up.
    bridged = next(it for it in copies if os.path.exists(f"{it}/c.data-00001-of-00002"))
    for copy in (bridged, copies[seen.index((2, 2))]):
        run(*tool(language), "save", copy, 3)
        assert sorted(os.listdir(copy)) == SAVED
        assert os.path.exists(f"{copy}/model/notes")
        tfsdk.restore_checkpoint(f"{copy}/c", {"w": w})
        assert float(w) == 3
