import errno
import json
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import bindgen
from bindgen.output import manifest, writer
from core.helpers import TOY_FLAGS, TOY_TARGET, only_error, op_list, tree, write

ADD = Path("sdk/toy/ops/add.txt")
MANIFEST = Path("sdk/toy", manifest.NAME)


def generate(*names, **arguments):
    return bindgen.generate(ops=write("ops.pbtxt", op_list(*names)), **TOY_TARGET, **arguments)


def fresh(*names, **arguments):
    shutil.rmtree("fresh", ignore_errors=True)
    generate(*names, out="fresh", cache=False, **arguments)
    return tree("fresh")


def test_unchanged_files_keep_their_time_and_stale_ones_go():
    generate("Add", "Mul")
    os.utime(ADD, (1, 1))
    mine = write("sdk/toy/ops/mine.txt", "mine")
    generate("Add", "Sub")
    assert ADD.stat().st_mtime == 1
    assert tree("sdk") == fresh("Add", "Sub") | {"toy/ops/mine.txt": mine.read_bytes()}


def test_a_folder_that_holds_only_stale_files_goes_too():
    generate("Add", options={"toy": {"index": "deep/down/index.txt"}})
    generate("Add", options={"toy": {"index": "deep"}})
    assert Path("sdk/toy/deep").is_file()
    generate("Add", options={"toy": {"index": "deep/index.txt"}})
    assert Path("sdk/toy/deep/index.txt").is_file()


@pytest.mark.parametrize("force", [False, True])
def test_a_file_that_bindgen_did_not_write_is_never_replaced(force):
    write(ADD, "mine")
    assert only_error(generate, "Add", force=force).code == "foreign-file"
    assert tree("sdk") == {"toy/ops/add.txt": b"mine"}


@pytest.mark.parametrize("next_ops", [["Add"], ["Mul"]])
def test_an_edit_is_lost_only_by_force(next_ops):
    generate("Add")
    write(ADD, ADD.read_text() + "my edit")
    before = tree("sdk")
    found = only_error(generate, *next_ops)
    assert (found.code, found.location.file) == ("edited-file", str(ADD))
    assert tree("sdk") == before
    generate(*next_ops, force=True)
    assert tree("sdk") == fresh(*next_ops)


def test_a_checkout_with_crlf_is_no_edit():
    generate("Add")
    for path, content in tree("sdk").items():
        write(Path("sdk", path), content.replace(b"\n", b"\r\n"))
    assert generate("Add", check=True).up_to_date
    generate("Mul")
    assert tree("sdk") == fresh("Mul")


@pytest.mark.parametrize("content", ["<<<<<<< HEAD", '{"format": 1, "files": [1]}'])
def test_a_damaged_manifest_is_written_anew(content):
    generate("Add")
    write(MANIFEST, content)
    assert [warning.code for warning in generate("Add").warnings] == ["damaged-manifest"]
    assert tree("sdk") == fresh("Add")
    assert generate("Add").warnings == ()


def test_check_names_what_differs_and_writes_nothing(cli):
    flags = ["generate", "--check", *TOY_FLAGS, "--ops", "ops.pbtxt"]
    write("ops.pbtxt", op_list("Add"))
    assert cli(*flags).status == 1
    assert not os.path.exists("sdk")
    generate("Add", "Mul")
    assert cli(*flags).status == 0
    before = tree("sdk")
    write("ops.pbtxt", op_list("Add", "Sub"))
    result = cli(*flags)
    assert result.status == 1
    assert result.out.splitlines()[:3] == [
        "changed: sdk/toy/index.txt",
        "stale: sdk/toy/ops/mul.txt",
        "missing: sdk/toy/ops/sub.txt",
    ]
    assert tree("sdk") == before


@pytest.mark.parametrize(
    "path",
    ["../x", "/x", "a/../../x", "a\\x", "", ".git/config", manifest.NAME, "OPS/Add.txt", "ops"],
)
def test_a_backend_cannot_write_outside_or_over_itself(path):
    assert only_error(generate, "Add", options={"toy": {"index": path}}).code == "unsafe-path"
    assert os.listdir() == ["ops.pbtxt"]


def test_a_manifest_entry_cannot_delete_outside():
    generate("Add")
    outside = write("outside/precious.txt", "precious")
    os.symlink("../../outside", "sdk/toy/link")
    digest = manifest.digest(b"precious")
    for entry, is_refused in (
        ("../../outside/precious.txt", False),
        (str(outside.resolve()), False),
        ("link/precious.txt", True),
    ):
        write(MANIFEST, json.dumps({"format": 1, "files": {entry: digest}}))
        if is_refused:
            assert only_error(generate, "Add", force=True).code == "foreign-file"
        else:
            generate("Add", force=True)
        assert outside.read_text() == "precious"


@pytest.mark.parametrize("link", ["sdk/toy", "sdk/toy/ops", "sdk/toy/index.txt"])
def test_nothing_is_written_through_a_link(link):
    os.mkdir("outside")
    os.makedirs(os.path.dirname(link))
    os.symlink(os.path.abspath("outside/x" if link.endswith(".txt") else "outside"), link)
    assert only_error(generate, "Add", force=True).code == "foreign-file"
    assert os.listdir("outside") == []


def test_nothing_is_written_until_every_target_has_rendered():
    backends = TOY_TARGET["backends"] | {"later": TOY_TARGET["backends"]["toy"]}
    templates = {"later": write("mine/index.mako", "${missing}").parent}
    arguments = {"backends": backends, "targets": "toy,later", "templates": templates}
    only_error(bindgen.generate, ops=write("ops.pbtxt", op_list("Add")), **arguments)
    assert not os.path.exists("sdk")


def test_a_full_disk_changes_nothing(monkeypatch):
    generate("Add", "Mul")
    before = tree("sdk")

    def fill_up(path, *arguments, **keywords):
        if path.endswith("staging/3"):
            Path(path).write_bytes(b"cut")
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return open(path, *arguments, **keywords)

    monkeypatch.setattr(writer, "open", fill_up, raising=False)
    assert "No space left" in only_error(generate, "Sub", "Div").message
    assert tree("sdk") == before


def killed_before_step(step):
    """Whether a run was still under way when it was killed."""
    child = os.fork()
    if child == 0:
        steps, move = count(), writer._move
        writer._move = lambda *paths: os._exit(9) if next(steps) == step else move(*paths)
        try:
            generate("Add", "Sub", options={"toy": {"greeting": "bye"}})
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("next_ops", [["Add", "Mul"], ["Div"]])
def test_a_kill_at_any_step_leaves_whole_files_and_the_next_run_repairs(next_ops):
    old, new = fresh("Add", "Mul"), fresh("Add", "Sub", options={"toy": {"greeting": "bye"}})
    for step in count():
        shutil.rmtree("sdk", ignore_errors=True)
        generate("Add", "Mul")
        if not killed_before_step(step):
            break
        for path, content in tree("sdk").items():
            assert ".bindgen-" in path or content in (old.get(path), new.get(path))
        generate(*next_ops)
        assert tree("sdk") == fresh(*next_ops)
    assert step == 5


@pytest.mark.slow
def test_runs_at_once_leave_one_whole_result():
    choices = [[f"Op{letter}{i}" for i in range(300)] for letter in "ABC"]
    command = [sys.executable, "-m", "bindgen", "generate", *TOY_FLAGS, "--ops"]
    runs = [
        subprocess.Popen([*command, write(f"{index}.pbtxt", op_list(*names))])
        for index, names in enumerate(choices)
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert tree("sdk") in [fresh(*names) for names in choices]
    subprocess.run([*command, "0.pbtxt"], check=True)
    assert tree("sdk") == fresh(*choices[0])


def test_an_output_root_that_is_a_file_is_kept():
    mine = write("sdk", "mine")
    found = only_error(bindgen.generate, **TOY_TARGET, include="Abs")
    assert (found.code, mine.read_text()) == ("foreign-file", "mine")
