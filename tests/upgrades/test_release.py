"""A whole release: three repositories, their tags, their READMEs' commands, and a breaking edit."""

import json
import re
import site
import sys
from pathlib import Path

import pytest

import bindgen
from support import require_tool, run

pytestmark = pytest.mark.slow

VERSION = "2.1.0"
DESCRIPTION = 'Our "ops" \\ <b>é</b>'
MODULE = "git.test/team/tf.git/v2"
CONFIG = """\
include: [AddV2, Abs]
targets: [go, python, swift]
out: {{go: ../tf-go, python: ../tf-python, swift: ../tf-swift}}
lock: names.lock.json
options:
  go: {{module: {module}, url: "file://{root}/tf-go", <<: &all {shared}}}
  python: {{package: our_tf, distribution: our-ops, url: "file://{root}/tf-python", <<: *all}}
  swift: {{module: OurTF, distribution: our-ops, url: "file://{root}/tf-swift", <<: *all}}
"""
MANIFEST = """\
// swift-tools-version: 6.0
import PackageDescription
let package = Package(name: "App", platforms: [.macOS(.v14)], {})
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory, tensorflow_library):
    """Holds the project, a tagged repository for each language, and SDKs without AddV2."""
    root = tmp_path_factory.mktemp("release")
    (project := root / "project").mkdir()
    shared = json.dumps({"version": VERSION, "description": DESCRIPTION, "license": "MIT"})
    (project / "bindgen.yaml").write_text(CONFIG.format(module=MODULE, root=root, shared=shared))
    repositories = [root / f"tf-{target}" for target in ("go", "python", "swift")]
    for repository in repositories:
        run(require_tool("git"), "init", "-q", repository)
        (repository / "LICENSE").write_text("The maintainer's own.\n")
    run("bindgen", "check", "--strict", cwd=project)
    run("bindgen", "generate", cwd=project)
    (project / "published.json").write_text(run("bindgen", "ir", cwd=project).stdout)
    settings = ("user.name=Test", "user.email=test@git.test", "commit.gpgsign=false")
    git = ("git", *(part for setting in settings for part in ("-c", setting)))
    for repository in repositories:
        for command in (("add", "."), ("commit", "-qm", "Release"), ("tag", f"v{VERSION}")):
            run(*git, *command, cwd=repository)
    bindgen.generate(config=project / "bindgen.yaml", include="Abs", out=root / "small")
    return root


def blocks(folder, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", (folder / "README.md").read_text())


def programs(root, target):
    """Those of the READMEs with and without AddV2, each with what its comments say it prints."""
    for folder in (root / f"tf-{target}", root / "small" / target):
        code = blocks(folder, target)[-1]
        assert ("2, 3]" in code or "2, 3}" in code) and VERSION in code
        assert ("add" in code.lower()) == (folder.parent == root)
        yield code, re.findall(r"(?m)rint.* (?://|#) (.*)$", code)


def test_pip_installs_the_tag_and_the_folder(root, tmp_path):
    # The dependencies are those of the test run, so that nothing is fetched.
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path)
    (packages,) = tmp_path.glob("lib/*/site-packages")
    outer = [path for path in (*site.getsitepackages(), *sys.path) if path.endswith("-packages")]
    (packages / "outer.pth").write_text("\n".join(outer))
    python = tmp_path / "bin/python"
    env = {"PIP_NO_INDEX": 1, "PIP_NO_BUILD_ISOLATION": 0, "PIP_DISABLE_PIP_VERSION_CHECK": 1}
    from_tag, _ = blocks(root / "tf-python", "sh")
    _, from_folder = blocks(root / "small/python", "sh")
    steps = zip((from_tag, from_folder), programs(root, "python"), strict=True)
    for command, (code, printed) in steps:
        run("sh", "-c", f"'{python}' -m {command}", cwd=root / "small/python", env=env)
        assert run(python, "-I", "-c", code).stdout.splitlines() == printed
        info = packages / f"our_ops-{VERSION}.dist-info"
        metadata = (info / "METADATA").read_text("utf-8").splitlines()
        assert {f"Summary: {DESCRIPTION}", "License-Expression: MIT"} <= set(metadata)
        assert any("Apache License" in it.read_text() for it in info.glob("licenses/LICENSE*"))
        assert "TensorFlow Authors" in (info / "licenses/NOTICE").read_text()


def test_go_gets_the_tag_and_replaces_with_the_folder(root, tmp_path):
    # Git reads the module's path from the local repository, and may use no other protocol.
    git = {f"url.file://{root}/tf-go.insteadOf": "https://git.test/team/tf"}
    git |= {"protocol.allow": "never", "protocol.file.allow": "always"}
    env = {"GOPROXY": "direct", "GOPRIVATE": "git.test", "GIT_CONFIG_COUNT": len(git)}
    env |= {"GOMODCACHE": tmp_path / "modules", "GOFLAGS": "-modcacherw -trimpath"}
    for index, (key, value) in enumerate(git.items()):
        env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    (app := tmp_path / "app").mkdir()
    run(require_tool("go"), "mod", "init", "app", cwd=app, env=env)
    from_tag, from_folder = blocks(root / "tf-go", "sh")
    run("sh", "-c", from_tag, cwd=app, env=env)
    for code, printed in programs(root, "go"):
        (app / "main.go").write_text(code)
        assert run("go", "run", ".", cwd=app, env=env).stdout.splitlines() == printed
    folder = root / "small/go"
    run("sh", "-c", from_folder.replace("PATH/TO/THIS/FOLDER", str(folder)), cwd=app, env=env)
    assert str(folder) in run("go", "list", "-deps", "-f", "{{.Dir}}", cwd=app, env=env).stdout


def test_swiftpm_resolves_the_tag_and_the_folder(root, tmp_path):
    swift = require_tool("swift")
    flags = ("--cache-path", tmp_path / "cache", "--disable-dependency-cache")
    from_tag, from_folder, _ = blocks(root / "tf-swift", "swift")
    (main := tmp_path / "Sources/App/main.swift").parent.mkdir(parents=True)
    (tmp_path / "Package.swift").write_text(MANIFEST.format(from_tag))
    for code, printed in programs(root, "swift"):
        main.write_text(code)
        run(swift, "build", *flags, cwd=tmp_path)
        assert run(tmp_path / ".build/debug/App").stdout.splitlines() == printed
    folder = str(root / "small/swift")
    local = from_folder.replace("path/to/this/folder", folder)
    (tmp_path / "Package.swift").write_text(MANIFEST.format(local))
    assert folder in run(swift, "package", *flags, "show-dependencies", cwd=tmp_path).stdout


def test_a_swift_add_on_depends_on_the_tag(root, tmp_path):
    options = {"runtime": f"file://{root}/tf-swift", "runtime_version": "2.0.0"}
    options |= {"runtime_module": "OurTF"}
    settings = {"include": "Neg", "targets": "swift", "options": {"swift": options}}
    bindgen.generate(**settings, out={"swift": tmp_path})
    swift = require_tool("swift")
    flags = ("--cache-path", tmp_path / "cache", "--disable-dependency-cache")
    assert f"@{VERSION}" in run(swift, "package", *flags, "show-dependencies", cwd=tmp_path).stdout


def test_the_check_fails_after_a_breaking_edit(root):
    project = root / "project"
    config = (project / "bindgen.yaml").read_text()

    def check(text):
        Path(project, "next.yaml").write_text(text)
        return run("bindgen", "diff", "published.json", "next.yaml", cwd=project, check=False)

    assert check(config.replace(VERSION, "2.1.1")).returncode == 0
    result = check(config.replace("AddV2, Abs", "AddV2"))
    assert result.returncode == 1
    assert result.stdout.count("Abs: the op is gone") == 3
    assert result.stdout.count("Next version: 3.0.0 (after 2.1.0)") == 3
