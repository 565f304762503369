"""The generated source: clean under the checkers, and true to the model."""

import ast
import inspect
import math
import pydoc
import typing
from operator import attrgetter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bindgen
from bindgen.backend import Context, DType, FuncValue, Namer, Role, Shape, TensorValue, clean
from bindgen_python import PythonBackend, literals
from python.pytools import assert_clean, import_sdk
from random_ops import TEXTS, write_random_inputs
from support import HARD_API_DEFS, HARD_OPS, run

DIRECTIVES = """\
-*- coding: latin-1 -*-
type: ignore
mypy: nonsense
x # noqa
ruff: noqa: ZZ1
fmt: off
"""


@pytest.fixture(scope="module")
def hard(sdk):
    return import_sdk(sdk("python", "hard"), "hard_sdk").ops


def parameters(function):
    return list(inspect.signature(function).parameters)


def plain(value):
    """A default of the model or of an SDK, in a form that compares across the two."""
    match value:
        case str():
            return value.encode()
        case float():
            return repr(value)
        case _ if hasattr(value, "value"):
            return ("dtype", value.value)
        case Shape(dims):
            return dims
        case FuncValue(name):
            return name.encode() or None
        case TensorValue(dtype, dims, content, strings):
            return (plain(dtype), dims, strings if dtype is DType.STRING else content)
        case tuple():
            return tuple(map(plain, value))
    return value


def assert_wired(package, model):
    """Each wrapper hands its op the inputs in wire order, and the model's defaults."""
    wrappers = {}
    for name in package.ops.__all__:
        function = getattr(package.ops, name)
        if inspect.isfunction(function) and function.__name__ == name:
            function = inspect.unwrap(function)
            op = function.__globals__[f"_{name.upper()}"]
            op.run = lambda inputs, attrs, name: (inputs, attrs)
            wrappers[op.signature.name] = function
    assert sorted(wrappers) == [op.name for op in model.ops]
    for op in model.ops:
        required = [attr.name for attr in op.attrs_with(Role.REQUIRED)]
        inputs, attrs = wrappers[op.name](*op.call_order, *required)
        assert inputs == tuple(arg.name for arg in op.inputs)
        assert plain(attrs) == tuple(
            plain(attr.name if attr.role is Role.REQUIRED else attr.default)
            for attr in op.attrs
            if attr.role is not Role.INFERRED
        )
        assert "return" in typing.get_type_hints(wrappers[op.name])


@pytest.mark.slow
@pytest.mark.parametrize("flavour", ["full", "bare", "hard"])
def test_checkers_pass(sdk, flavour, mypy_cache):
    assert_clean(sdk("python", flavour), mypy_cache)


@pytest.mark.slow
def test_every_op_of_the_registry_is_wired(sdk, tf_data):
    model = bindgen.load(ops=[tf_data / "ops.pbtxt"], api_defs=[tf_data / "base_api"])
    assert len(model.ops) == 1563
    assert_wired(import_sdk(sdk("python", "full"), "full_sdk"), model)


def test_the_hard_cases_are_wired(sdk):
    model = bindgen.load(ops=[HARD_OPS], api_defs=[HARD_API_DEFS])
    assert_wired(import_sdk(sdk("python", "hard"), "wired_sdk"), model)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_ops(seed, tmp_path, mypy_cache):
    ops, api_defs = write_random_inputs(tmp_path, seed, 300)
    inputs = {"ops": [ops], "api_defs": [api_defs]}
    header = tmp_path / "header.txt"
    header.write_text(DIRECTIVES + " ".join(TEXTS), encoding="utf-8")
    bindgen.generate(**inputs, targets=["python"], out=tmp_path, visibility="all", header=header)
    assert_clean(tmp_path / "python", mypy_cache)
    assert_wired(import_sdk(tmp_path / "python", f"random_sdk{seed}"), bindgen.load(**inputs))


@pytest.mark.parametrize("op", ["NoOp", "AddV2", "TopKV2", "Const", "Case"])
def test_one_op_is_clean(op, tmp_path):
    options = {"python": {"package": "tiny_ops"}}
    bindgen.generate(targets=["python"], out=tmp_path, include=[op], options=options)
    run("ruff", "check", "--no-cache", "tiny_ops", cwd=tmp_path / "python")
    run("ruff", "format", "--no-cache", "--diff", "tiny_ops", cwd=tmp_path / "python")


@pytest.mark.parametrize("package", ["import", "numpy", "My-Ops", "../up", "ops_"])
def test_bad_package_names(package, tmp_path):
    with pytest.raises(bindgen.BindgenError, match="package"):
        bindgen.generate(targets=["python"], out=tmp_path, options={"python": {"package": package}})


def test_names_of_the_hard_cases(hard):
    assert parameters(hard.python_keyword_args) == [
        *("lambda_", "from_", "class_", "name", "list", "self", "count"),
        *("none", "async_", "kwargs", "node_name"),
    ]
    assert hard.PythonKeywordArgsResult._fields == ("yield_", "index")
    assert parameters(hard.escape_twins) == ["in2", "in_", "var", "var_", "name"]
    assert parameters(hard.reordered) == ["first", "a", "b", "needed", "type", "name"]
    assert {"lambda_", "import_", "tensor", "addons_sharpen", "extras_sharpen"} <= set(dir(hard))
    assert hard.image.filters.smooth is hard.import2.default is hard.smooth_v3
    with pytest.raises(AttributeError, match="no attribute 'sharpen'"):
        hard.sharpen  # noqa: B018


def test_symbols_match_the_source(sdk, hard):
    model = bindgen.load(ops=[HARD_OPS], api_defs=[HARD_API_DEFS])
    backend = PythonBackend(
        Context(PythonBackend, model, {"package": "tfsdk", "runtime": ""}, Namer())
    )
    symbols = {it.name: it for op in model.ops for it in backend.symbols(backend.view(op))}
    source = "".join(path.read_text("utf-8") for path in sdk("python", "hard").rglob("_?.py"))
    for name, symbol in symbols.items():
        member = attrgetter(name.removeprefix("tfsdk.ops."))(hard)
        if symbol.kind != "support":
            own_name = f"def {name.rpartition('.')[2]}("
            assert own_name in symbol.declaration
            assert symbol.declaration.replace(own_name, f"def {member.__name__}(") in source
            assert [it.name for it in symbol.parameters] == parameters(member)
    casing = symbols["tfsdk.ops.odd_enums"].parameters[2]
    assert casing[:6] == ("casing", "casing", "Literal", True, False, '"SAME"')
    assert casing.accepts == ('"same"', '"SAME"', '"Same"')
    assert symbols["tfsdk.ops.image.soften"].kind == "alias"


def test_deprecations_name_the_replacement(hard):
    assert hard.smooth.__deprecated__.startswith("Use smooth_v3 instead.")
    assert hard.image.soften.__deprecated__ == "Use smooth_v3 instead."
    assert not hasattr(hard.smooth_v3, "__deprecated__")


def test_help_shows_signatures_and_docs(hard):
    text = pydoc.render_doc(hard, renderer=pydoc.plaintext)
    assert "new_default(x: 'TensorLike', *, adaptive: 'bool' = True, depth: 'int' = 3," in text
    assert "Computes `b` minus `a`." in text
    assert r"""holds """ + '"""' + r""" and ''' and \x \U \N{ \(x).""" in text
    defaults = hard.edge_defaults.__kwdefaults__
    assert (defaults["tenth"], defaults["neg_inf"]) == (0.1, -math.inf)
    assert (defaults["smallest"], defaults["raw_bytes"]) == (-(2**63), b"\xff\0z")


@given(st.binary() | st.text().map(str.encode))
def test_string_literals_hold_their_value(content):
    assert plain(ast.literal_eval(literals.scalar(content))) == content


@given(st.lists(st.sampled_from(TEXTS) | st.text()))
def test_docstrings_hold_their_text(parts):
    text = clean("".join(parts) + "x") + "\n\nArgs:"
    assert inspect.cleandoc(ast.literal_eval(literals.docstring(text))).rstrip() == text
