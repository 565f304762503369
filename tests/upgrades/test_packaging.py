import tomllib

import pytest

import bindgen
from support import REPO
from upgrades.cases import op, write_spec

ADD_ONS = {"go": "tfsdk/tensorflow", "python": "tfsdk", "swift": "../../sdk"}


@pytest.fixture
def settings(tmp_path):
    return {"ops": write_spec(tmp_path / "ops.yaml", {"A": op()}), "out": tmp_path}


@pytest.mark.parametrize("is_add_on", [False, True])
@pytest.mark.parametrize("target", ADD_ONS)
def test_a_package_has_its_version_licence_and_notice(target, is_add_on, settings, tmp_path):
    options = {"version": "1.2.3-rc.1", "runtime": ADD_ONS[target] * is_add_on}
    bindgen.generate(**settings, targets=target, options={target: options})
    (readme,) = (tmp_path / target).rglob("README.md")
    assert (readme.parent / "LICENSE").read_text() == (REPO / "LICENSE").read_text()
    notice = (readme.parent / "NOTICE").read_text()
    assert "The bindgen Authors" in notice and "The TensorFlow Authors" in notice
    assert ("error messages" in notice) == (target == "go")
    sources = (it for it in readme.parent.rglob("*") if it.suffix in (".go", ".py", ".swift"))
    assert sum('= "1.2.3-rc.1"\n' in source.read_text() for source in sources) == 1


def test_a_description_stays_text(settings, tmp_path):
    text = 'a "b" \\ ${c} <script> [d](e) \U0001f600'
    bindgen.generate(**settings, targets="python", options={"python": {"description": text}})
    manifest = tomllib.loads((tmp_path / "python/pyproject.toml").read_text("utf-8"))
    assert manifest["project"]["description"] == text
    assert r"\<script> \[d\](e)" in (tmp_path / "python/README.md").read_text("utf-8")


def test_a_readme_does_not_call_another_op_named_add_v2(settings, tmp_path):
    write_spec(settings["ops"], {"AddV2": op()})
    bindgen.generate(**settings, targets=list(ADD_ONS))
    assert not any("(x, x)" in it.read_text() for it in tmp_path.glob("*/README.md"))


@pytest.mark.parametrize(
    ("module", "version", "warning"),
    [
        ("example.com/tf/v2", "0.1.0", ""),
        ("example.com/tf/v2", "2.0.1", ""),
        ("gopkg.in/tf.v3", "3.0.0", ""),
        ("example.com/tf", "2.0.0", "is example.com/tf/v2"),
        ("example.com/tf/v2", "1.0.0", "is example.com/tf"),
    ],
)
def test_gos_path_and_version_must_agree(module, version, warning, settings):
    options = {"go": {"module": module, "version": version}}
    found = bindgen.check(**settings, targets="go", options=options)
    assert [it.message.endswith(warning) for it in found] == [True] * bool(warning)


@pytest.mark.parametrize(
    "name",
    [
        *("go.module", "go.runtime", "go.version", "go.license", "go.url", "go.description"),
        *("python.package", "python.runtime", "python.distribution", "python.version"),
        *("swift.module", "swift.runtime_module", "swift.distribution"),
    ],
)
def test_a_bad_option_is_explained_in_words(name, settings):
    target, key = name.split(".")
    (found,) = bindgen.check(**settings, targets=target, options={target: {key: 'a"\nb'}})
    assert found.code == "invalid-option"
    assert found.hint.startswith("write ") and not set("[]*\\|") & set(found.hint)
