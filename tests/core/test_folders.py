"""Targets in folders of their own, beside the user's files."""

import os
from pathlib import Path

import pytest

import bindgen
from core.helpers import SCALE, TOY, TOY_FLAGS, only_error, tree, write
from support import REPO

TWO = {"backends": {"one": TOY, "two": TOY}, "targets": "one,two"}


def generate(**arguments):
    return bindgen.generate(ops=write("ops.pbtxt", SCALE), **arguments)


def folders(**arguments):
    return [target.folder for target in generate(**TWO, **arguments).targets]


def test_out_takes_a_root_and_own_folders_from_the_config_and_from_arguments():
    config = write("project/bindgen.yaml", "out: [build, {one: ../mine}]")
    assert folders(config=config) == ["project/../mine", "project/build/two"]
    assert folders(config=config, out={"two": "other"}) == ["project/../mine", "other"]
    assert folders(config=config, out="trial") == ["trial/one", "trial/two"]
    assert tree("mine") == tree("trial/one")


def test_the_flag_tells_a_target_from_a_folder(cli):
    flags = ["generate", *TOY_FLAGS, "--ops", write("ops.pbtxt", SCALE), "--out"]
    assert cli(*flags, "toy=.").status == 0
    assert cli(*flags, "toy=.", "--check").status == 0
    assert cli(*flags, "./a=b").status == 0
    assert "start it with ./" in cli(*flags, "tyo=c").err
    assert sorted(os.listdir()) == [
        ".bindgen-manifest.json",
        "a=b",
        "index.txt",
        "ops",
        "ops.pbtxt",
    ]


def test_two_targets_cannot_share_a_folder():
    assert only_error(folders, out={"one": "sdk/two"}).code == "conflict"
    assert not os.path.exists("sdk")
    generate(**TWO | {"targets": "one"}, out={"one": "shared"})
    second = TWO | {"targets": "two", "out": {"two": "shared"}}
    assert only_error(generate, **second).code == "conflict"
    generate(**second, force=True)


@pytest.mark.parametrize("is_later", [False, True])
def test_the_users_readme_and_licence_stay(is_later):
    settings = {"targets": "python", "out": {"python": "repo"}}
    if is_later:
        generate(**settings)
    for name in ("README.md", "LICENSE"):
        write(f"repo/{name}", "Mine.")
    generate(**settings)
    assert generate(**settings, check=True).up_to_date
    generate(**settings, force=True, cache=False)
    files = tree("repo")
    assert files["README.md"] == files["LICENSE"] == b"Mine."
    assert files["LICENSE.bindgen"] == (REPO / "LICENSE").read_bytes()
    assert b"pip install" in files["README.bindgen.md"]


def test_a_licence_from_a_template_does_not_displace_the_required_one():
    write("mine/LICENSE.mako", "Mine.")
    generate(targets="python", templates={"python": "mine"})
    assert Path("sdk/python/LICENSE").read_text() == "Mine."
    assert "Apache License" in Path("sdk/python/LICENSE.bindgen").read_text()


def test_a_swift_add_on_sits_at_the_root_of_its_own_folder():
    generate(targets="swift", out={"swift": "repo"}, options={"swift": {"runtime": "../sdk"}})
    assert Path("repo/Package.swift").is_file()
