"""After any series of edits, the built-in backends write the same with and without the cache."""

import random

import pytest

import bindgen
from core.helpers import write

LANGUAGES = ["go", "swift", "python"]
SPEC = """{inputs: ["x: T", "%s: float"], outputs: ["y: T", "n: int32"],
  attrs: ["T: type", "limit: float = %s", "mode: {'a', 'b'} = 'a'"%s]}"""
# Close names, so that one op's edit can take a name from another.
OPS = ["Blend", "BlendLimit", "BlendAttr", "BlendModeA", "BLEND", "BlendResult", "Math", "Mix"]
OVERLAYS = [
    "{}",
    "{summary: One.}",
    "{summary: Two., description: Uses `limit`.}",
    "{visibility: skip}",
    "{visibility: hidden}",
    "{attrs: {limit: {rename: bound}}}",
    "{attrs: {mode: {rename: limit_option}}}",
    "{attrs: {limit: {default: 0.0}}}",
    "{attrs: {limit: {default: -0.0}}}",
    "{inputs: {x: {rename: lambda}}}",
    "{endpoints: [Stir]}",
    "{endpoints: [Mix]}",
    "{endpoints: [math.Stir, a.b.Whisk]}",
    "{endpoints: [func.Stir, func_.Stir]}",
    *(f"{{deprecated: Use {name} instead.}}" for name in ("Blend", "BLEND", "BlendLimit", "Mix")),
]


class Project:
    def __init__(self, root, **settings):
        self.root, self.settings = root, {"targets": LANGUAGES, **settings}
        (root / "api").mkdir()

    def define(self, op, other="by", limit="1", more=""):
        write(self.root / f"ops/{op}.yaml", f"ops: {{{op}: {SPEC % (other, limit, more)}}}")

    def overlay(self, op, entry, file="a"):
        write(self.root / f"api/{file}{op}.yaml", f"overlay: {{{op}: {entry}}}")

    def generate(self, **flags):
        inputs = {"ops": self.root / "ops", "api_defs": self.root / "api"}
        return bindgen.generate(**inputs, **self.settings, out=self.root / "sdk", **flags)

    def check(self):
        assert self.generate(cache=False, check=True) == self.generate()
        assert self.generate(cache=False, check=True).up_to_date


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_random_edits(tmp_path, seed):
    choose = random.Random(seed).choice
    project = Project(tmp_path, lock=tmp_path / "names.lock" if seed == 3 else None)
    project.define("Keep")
    edits = [
        lambda: project.define(choose(OPS), choose(["by", "in"]), choose(["0.0", "-0.0", "1"])),
        lambda: project.define(choose(OPS), more=', "f: func"'),
        lambda: (tmp_path / f"ops/{choose(OPS)}.yaml").unlink(missing_ok=True),
        lambda: project.overlay(choose(OPS), choose(OVERLAYS)),
        lambda: project.overlay(choose(OPS), choose(OVERLAYS[:5]), file="b"),
        lambda: (tmp_path / f"api/a{choose(OPS)}.yaml").unlink(missing_ok=True),
        lambda: project.settings.update(kernels=choose([[], ["*"], ["Keep"]])),
        lambda: project.settings.update(exclude=choose([[], ["Blend*"]])),
        lambda: project.settings.update(options=choose([{}, {"go": {"module": "other"}}])),
    ]
    for op in OPS:
        project.define(op)
    for _ in range(25 if seed else 6):
        for _ in range(3):
            choose([*edits, edits[3], edits[3]])()
        project.check()


def test_an_op_follows_the_name_of_its_replacement(tmp_path):
    project = Project(tmp_path)
    project.define("Old")
    project.define("Blend")
    project.overlay("Old", "{deprecated: Use Blend instead.}")
    project.check()
    project.define("BLEND")
    project.check()
    project.overlay("Blend", "{deprecated: Use BLEND instead.}")
    project.check()


def test_an_op_follows_names_that_another_op_takes(tmp_path):
    project = Project(tmp_path)
    project.define("Blend")
    project.overlay("Blend", "{endpoints: [math.Stir]}")
    project.check()
    for op in ("BlendLimit", "Math"):
        project.define(op)
        project.check()


def test_kernels_come_and_go_and_reports_stay_whole(tmp_path):
    project = Project(tmp_path)
    project.define("Blend", more=', "a_b: int", "aB: int"')
    write(tmp_path / "ops/Call.yaml", 'ops: {Call: {inputs: ["x: Ref(float)"]}}')
    project.define("Mix")
    for kernels in (["Mix"], ["*"], ["Blend", "Call"]):
        project.settings["kernels"] = kernels
        project.check()
    report = project.generate().targets[0]
    assert report.collisions
    assert report.refused_kernels


def test_views_follow_the_options(tmp_path):
    project = Project(tmp_path)
    project.define("Call", more=', "f: func"')
    project.check()
    project.settings["options"] = {
        "go": {"runtime": "example.org/tensorflow", "api": "official"},
        "swift": {"runtime": "../base"},
    }
    for op in ("Blend", "Mix"):
        project.define(op)
        project.check()
    assert project.generate().targets[0].omissions


@pytest.mark.slow
def test_an_edit_on_top_of_the_bundled_ops(tmp_path):
    layer = tmp_path / "mine.yaml"
    for entry in ("{summary: Mine.}", "{attrs: {keep_dims: {rename: keep}}, endpoints: [a.B]}"):
        write(layer, f"overlay: {{Sum: {entry}}}")
        settings = {"api_defs": layer, "targets": LANGUAGES, "out": tmp_path / "sdk"}
        assert not bindgen.generate(**settings).up_to_date
    assert bindgen.generate(**settings, cache=False, check=True).up_to_date


def test_docs_are_the_same_from_kept_views(tmp_path):
    project = Project(tmp_path, targets=[*LANGUAGES, "docs"], kernels=["*"])
    project.define("Blend")
    project.define("Mix")
    project.overlay("Blend", "{endpoints: [math.Stir]}")
    project.generate()
    project.overlay("Mix", "{summary: New.}")
    project.check()
