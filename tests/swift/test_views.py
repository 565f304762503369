"""Names, signatures and symbols, checked without a compiler."""

import re
from textwrap import dedent, indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bindgen
from bindgen.backend import Context, DType, Namer
from bindgen_swift import SwiftBackend
from bindgen_swift.comments import without_html
from bindgen_swift.names import CASES, KEYWORDS, TUPLE_LABELS, TYPES, VALUES, assign, bare
from bindgen_swift.rulebook import ops_called_by
from bindgen_swift.scalars import constraint_name
from support import HARD_API_DEFS, HARD_OPS

OPTIONS = {option.name: option.default for option in SwiftBackend.options}
SOURCES = st.text("aA1_ -é", max_size=5) | st.sampled_from(["self", "Self", "in", "in_", "Type"])


def backend_for(model):
    return SwiftBackend(Context(SwiftBackend, model, OPTIONS, Namer()))


def symbols_of(model, name):
    backend = backend_for(model)
    return backend.symbols(backend.view(model.op(name)))


@pytest.fixture(scope="module")
def registry():
    return bindgen.load()


@pytest.fixture(scope="module")
def hard():
    return bindgen.load(ops=[HARD_OPS], api_defs=[HARD_API_DEFS])


@given(st.sampled_from([VALUES, TUPLE_LABELS, TYPES, CASES]), st.sets(SOURCES, max_size=12))
def test_names_are_valid_and_distinct(rules, sources):
    names = assign(Namer().local("Op", "test", bare), rules, {s: s for s in sources}, "value")
    assert len({bare(name) for name in names.values()}) == len(sources)
    for name in names.values():
        assert re.fullmatch(r"[A-Za-z_]\w*", bare(name), re.ASCII)
        assert bare(name) not in rules.reserved
        assert rules is TUPLE_LABELS or name not in KEYWORDS


@given(st.frozensets(st.sampled_from(DType)), st.sampled_from(DType))
def test_each_set_of_types_has_its_own_protocol(allowed, toggled):
    assert constraint_name(allowed) != constraint_name(allowed ^ {toggled})


def test_a_signature(registry):
    assert symbols_of(registry, "TopKV2")[0].declaration == dedent("""\
        public static func topKV2<
          T: RealScalar,
          Tk: Int32OrInt16OrInt64Scalar,
          IndexType: Int32OrInt16OrInt64Scalar
        >(
          _ input: Tensor<T>,
          k: Tensor<Tk>,
          sorted: Bool = true,
          indexType: IndexType.Type = Int32.self
        ) throws -> (values: Tensor<T>, indices: Tensor<IndexType>)""")


def test_hard_names_are_natural(hard):
    assert symbols_of(hard, "Init")[0].name == "Ops.initOp"
    assert [symbol.name for symbol in symbols_of(hard, "SmoothV3")] == [
        "Ops.smoothV3",
        "Ops.Image.soften",
        "Ops.Image.Filters.smooth",
        "Ops.Import.default",
    ]
    names = [parameter.name for parameter in symbols_of(hard, "SwiftKeywordArgs")[0].parameters]
    assert not any("_" in name for name in names)


def test_enums_do_not_depend_on_other_ops(registry):
    alone = registry._replace(ops=(registry.op("Conv2D"),))
    assert symbols_of(alone, "Conv2D") == symbols_of(registry, "Conv2D")
    padding = next(p for p in symbols_of(alone, "Conv2D")[0].parameters if p.name == "padding")
    assert padding.type == "Options.Conv2D.Padding"
    assert padding.accepts == (".same", ".valid", ".explicit")


def test_symbols_are_unique_and_as_emitted(hard):
    backend = backend_for(hard)
    views = [backend.view(op) for op in hard.ops]
    text = "".join(file.content for file in backend.files(views))
    symbols = [symbol for view in views for symbol in backend.symbols(view)]
    assert len({symbol.name for symbol in symbols}) == len(symbols)
    for symbol in symbols:
        assert indent(symbol.declaration, "  ") + " {" in text


def test_no_html_reaches_a_comment():
    text = 'A <b>list</b> of vector<T>.\n\n<div id="x">\n<img\n src="a">\n</div>\n\n`<br>` a < b'
    assert without_html(text) == "A list of vector\\<T>.\n\n`<br>` a < b"
    assert without_html("```\n<div>\n```\n<script>") == "```\n<div>\n```\n\\<script>"


def test_the_runtime_holds_no_table_of_ops(registry):
    """Each op that it names is one that it calls, and the rules of those are generated."""
    sources = backend_for(registry).context.resources("runtime").values()
    named = {word for text in sources for word in re.findall(r'"(\w+)"', text)}
    ops = named & {op.name for op in registry.ops}
    # These it writes or reads as plain nodes, in graphs and in SavedModels.
    nodes = {"Const", "NoOp", "PartitionedCall", "Placeholder", "PlaceholderWithDefault"}
    assert ops - ops_called_by(sources) <= nodes | {"IdentityN"}  # which marks a custom gradient


def test_docs_use_the_emitted_labels(hard):
    backend = backend_for(hard)
    doc = backend.view(hard.op("Reordered")).functions[0].doc
    assert "Takes `first` first" in doc
    assert re.findall(r"///   - (\w+):", doc) == ["first", "a", "b", "needed", "type"]
