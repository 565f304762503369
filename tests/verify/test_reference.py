"""The cases, and the calls that the reference chooses."""

import pytest

import bindgen
from bindgen.backend import AttrKind, Role, Visibility
from bindgen.testing.case_files import read_cases, read_file
from bindgen.testing.reference import Reference
from bindgen.testing.reference.records import Check, Defaults, Step


@pytest.fixture(scope="module")
def reference(tensorflow_library):
    with Reference(Defaults(has_base_api=True, from_layers={})) as started:
        yield started


def test_the_cases_cover_every_kind_of_public_op():
    model = bindgen.load()
    ops = [model.op(name) for name in {name for case in read_cases() for name in case.ops}]
    assert len(ops) >= 1050
    assert not {op.name for op in ops if op.visibility is Visibility.SKIP}
    assert {attr.kind for op in ops for attr in op.attrs} == set(AttrKind)
    assert any(op.has_refs for op in ops)


def test_an_eager_sdk_without_functions_can_prove_900_ops():
    cases = [case for case in read_cases() if not case.names & {"function", "run"}]
    assert len({op for case in cases for op in case.ops}) >= 900


@pytest.mark.slow
def test_each_case_runs_its_ops_and_has_values_to_compare(reference):
    for case in read_cases():
        actions = reference.recording(case)
        assert not isinstance(actions, str), f"{case.place}: {actions}"
        assert {it.use.op for it in actions if isinstance(it, Step)} == case.ops, case.place
        assert any(isinstance(it, Check) for it in actions), case.place


@pytest.mark.slow
def test_every_op_that_runs_is_wired_with_defaults_and_with_every_attr(reference):
    unchanged = set()
    for op in bindgen.load().ops:
        nodes = reference.nodes(op.name)
        if op.removal:
            assert nodes == "TensorFlow refuses this deprecated op"
            continue
        assert not isinstance(nodes, str), f"{op.name}: {nodes}"
        given = {attr.name for attr in op.attrs if attr.role is not Role.INFERRED}
        assert given in [node.use.attrs.keys() for node in nodes], op.name
        assert all(len(set(node.inputs)) == len(node.inputs) for node in nodes), op.name
        unchanged |= {
            f"{op.name}.{attr.name}"
            for attr in op.attrs_with(Role.OPTIONAL)
            if len(attr.allowed) != 1
            if all(node.attrs[attr.name] == attr.default for node in nodes)
        }
    # The shape functions of these refuse each other value that the kit tries.
    assert unchanged == {"SplitDedupData.config", "TPUPartitionedInputV2.is_packed"}


@pytest.mark.slow
def test_an_unknown_op_has_a_reason(reference):
    assert reference.nodes("NoSuchOp") == "the installed TensorFlow does not have it"


def test_a_case_keeps_the_line_that_seeds_it_whatever_was_read_before(tmp_path):
    path = tmp_path / "twice.cases"
    path.write_text("\nNeg(random(float, [2]))\n" * 2)
    cases = [*read_file(str(path)), *read_file(str(path))]
    assert [it.expression.lineno for it in cases] == [2, 4, 2, 4]
