import html
import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import bindgen
from bindgen.backend import TENSORFLOW_VERSION
from bindgen_docs.family import MOST_OPS
from bindgen_docs.to_html import HtmlProse
from bindgen_docs.to_markdown import MarkdownProse
from support import REPO

_GITHUB = MarkdownIt("commonmark").enable("table")
_GITHUB.validateLink = lambda url: True
_ACTIVE = re.compile(r'<(?:script|img|iframe)|href="javascript|<\w+[^<>]* (?:onerror|style)=', re.I)


def text_of(path):
    return html.unescape(re.sub(r"<[^>]*>", "", path.read_text(encoding="utf-8")))


def generate(folder, ops, **arguments):
    (folder / "ops.pbtxt").write_text(ops)
    bindgen.generate(ops=folder / "ops.pbtxt", out=folder, **{"targets": "docs", **arguments})
    return folder / "docs"


@pytest.mark.slow
@pytest.mark.parametrize("flavour", ["bare", "hard"])
def test_no_link_is_broken(sdk, flavour):
    folder = sdk("docs", flavour)
    for page in folder.rglob("*.html"):
        source = page.read_text(encoding="utf-8")
        for link in re.findall(r'<[^<>]* (?:href|src)="(?!https?:|data:)([^"]*)"', source):
            path, _, anchor = link.partition("#")
            assert not path or os.path.isfile(page.parent / path), (page, link)
            if anchor:
                target = (page.parent / path).read_text(encoding="utf-8") if path else source
                assert f'id="{anchor}"' in target, (page, link)


@pytest.mark.slow
def test_a_page_has_types_aliases_deprecation_and_family(site):
    conv = text_of(site / "ops/Conv2D.html")
    for fact in ("strides list(int)", 'default "NHWC"', 'one of "SAME", "VALID", "EXPLICIT"'):
        assert fact in conv
    assert "ReduceSum" in text_of(site / "ops/Sum.html").partition("Aliases")[2]
    top_k = (site / "ops/TopK.html").read_text(encoding="utf-8")
    assert 'Use <a href="TopKV2.html">' in top_k
    assert 'class="stated"' in top_k and "guessed" not in top_k
    assert "guessed from the version suffix" in text_of(site / "ops/FusedBatchNormV2.html")


@pytest.mark.slow
def test_the_front_page_has_the_version_the_installation_and_the_categories(site):
    front = text_of(site / "index.html")
    for part in (f"TensorFlow {TENSORFLOW_VERSION}", "go mod edit", "pip install ./", ".package("):
        assert part in front
    assert "Neural networks" in front and "--ops tensorflow" in front
    assert "Conv2DSlides a bank of filters" in text_of(site / "category-nn.html")


@pytest.mark.slow
def test_gradients_and_behaviour_are_shown(site):
    listed = re.findall(r'href="ops/(\w+)', (site / "gradients.html").read_text(encoding="utf-8"))
    wrapped = [op for op in bindgen.load().ops if (site / f"ops/{op.name}.html").exists()]
    assert sorted(listed) == [op.name for op in wrapped if op.gradient]
    expected = {
        "MatMul": "It has a gradient for a and b.",
        "ArgMax": "It has no gradient",
        "InplaceAdd": "The kernel would overwrite x",
        "VarHandleOp": "Each call makes a resource of its own",
        "RandomUniform": "It is stateful",
        "Add": "A later version of this op is AddV2.",
    }
    for op, sentence in expected.items():
        assert sentence in text_of(site / f"ops/{op}.html"), op


def test_a_custom_op_has_its_category_and_its_example_in_each_tab(described):
    page = text_of(described / "ops/Total.html")
    for call in ("eager.Total(ctx, x)", "ops.total(x)", "Ops.total(x)"):
        assert call in page
    assert page.count(" 3.0\n") == 3
    assert "Adds up a vector." in text_of(described / "category-ours.html")
    assert "--ops tensorflow" not in text_of(described / "index.html")


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "suffix"), [("html", ".html"), ("markdown", ".md")])
def test_a_model_has_a_page_with_its_signatures_and_clients(saved_model, tmp_path, kind, suffix):
    options = {"docs": {"format": kind}}
    models = {"affine": saved_model}
    bindgen.generate(models=models, wrappers=False, targets="docs", out=tmp_path, options=options)
    page = text_of(tmp_path / f"docs/model-affine{suffix}")
    for part in ("float [?, 2]", "ServingDefault(", "servingDefault(", "def serving_default("):
        assert part in page
    front = tmp_path / "docs" / ("index.html" if kind == "html" else "README.md")
    assert f"model-affine{suffix}" in front.read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_manual_shows_an_example_as_the_site_does(site):
    manual = (REPO / "docs/site.md").read_text(encoding="utf-8")
    shown = manual.partition("```python\n")[2].partition("```")[0]
    assert shown and shown.strip() in text_of(site / "ops/TopKV2.html")


def test_an_example_is_left_out_if_one_of_its_ops_is(tmp_path):
    bindgen.generate(include=["ReadVariableOp", "Abs"], targets="docs", out=tmp_path)
    assert "Example" in text_of(tmp_path / "docs/ops/Abs.html")
    assert "Example" not in text_of(tmp_path / "docs/ops/ReadVariableOp.html")


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_reference_links_cannot_expand_without_bound(tmp_path, kind):
    def described_by(text):
        ops = f'op {{ name: "A" description: "{text}" }}'
        return generate(tmp_path, ops, options={"docs": {"format": kind}})

    with pytest.raises(bindgen.BindgenError, match=r"ops\.pbtxt:1.*\[limit\].* of A "):
        described_by(f"> [a]:\\n> https://a.invalid/{'x' * 50_000}\\n\\n" + "[A] " * 12_000)
    (page,) = (described_by(r"[a]: https://a.invalid/x\n\n" + "[a] " * 500) / "ops").iterdir()
    assert page.read_text(encoding="utf-8").count("https://a.invalid/x") == 500


def test_signatures_are_those_of_the_sdks(tmp_path):
    bindgen.generate(include="Conv2D", out=tmp_path)
    page = (tmp_path / "docs/ops/Conv2D.html").read_text(encoding="utf-8")
    for target, suffix in (("go", "go"), ("swift", "swift"), ("python", "py")):
        shown = re.search(rf'id="in-{target}".*?</p>\n<pre>(.*?)</pre>', page, re.DOTALL)[1]
        declaration = " ".join(html.unescape(re.sub("<[^>]*>", "", shown)).split())
        sources = (path.read_text("utf-8") for path in (tmp_path / target).rglob(f"*.{suffix}"))
        assert any(declaration in " ".join(source.split()) for source in sources)


def test_a_plug_in_gets_a_tab_and_a_column(tmp_path):
    (tmp_path / "toy.py").write_text(
        """from bindgen.backend import Backend, Symbol, Unsupported
class Toy(Backend):
    surface, title = 1, "Toy"
    def view(self, op):
        if op.name == "B":
            raise Unsupported("no <b> here")
        return op
    def files(self, views):
        return []
    def symbols(self, view):
        return [Symbol("toy:a", "wrapper", "proc a()")]
"""
    )
    ops = 'op { name: "A" } op { name: "B" } op { name: "Text>Split" }'
    site = generate(tmp_path, ops, backends={"toy": tmp_path / "toy.py"})
    assert "proc a()" in text_of(site / "ops/A.html")
    assert "Left out: no <b> here" in text_of(site / "ops/B.html")
    assert "Toy 2 of 3" in text_of(site / "coverage.html")
    assert 'id="namespace-Text"' in (site / "names.html").read_text(encoding="utf-8")


def test_a_large_family_shows_only_a_part(tmp_path):
    old = 'op {{ name: "Old{}" deprecation {{ version: 1 explanation: "Use New" }} }}\n'
    site = generate(tmp_path, 'op { name: "New" }' + "".join(map(old.format, range(40))))
    assert (site / "ops/New.html").read_text(encoding="utf-8").count("<rect") == MOST_OPS
    assert "The family has 39 more." in text_of(site / "ops/Old7.html")


def test_markdown_keeps_html_as_text(marked_up):
    folder = marked_up("markdown")
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.md"))
    assert {"README.md", "category-other.md", "coverage.md", "ops/Markup.md"} <= set(names)
    for name in names:
        shown = _GITHUB.render((folder / name).read_text(encoding="utf-8"))
        assert not _ACTIVE.search(shown)
        assert "&lt;script&gt;" in shown or name.startswith(("sdk-", "gradients"))


@pytest.mark.parametrize(
    ("source", "as_html", "as_markdown"),
    [
        (r"\\(x^2\\)", "<msup><mi>x</mi><mn>2</mn></msup>", "$`x^2`$"),
        ("$$a_i$$", 'display="block"', "```math\na_i\n```"),
        ("costs $5 or $6", "costs $5 or $6", r"costs \$5 or \$6"),
        ("$x_1_2$", "<code>x_1_2</code>", "$`x_1_2`$"),
        (">>> 1\n1", '<span class="gp">', "```pycon\n>>> 1\n1\n```"),
        ("see `Abs`", '<a href="abs"><code>Abs</code></a>', "see [`Abs`](abs)"),
        ("f[i](input)", "f[i](input)", r"f\[i\](input)"),
        ("# Title", "<h3>Title</h3>", "### Title"),
        ("1. a\n   - b", "<li>b</li>", "1. a\n\n   - b"),
        (
            '<div style="x">\n<img src="https://a.invalid/b.png" alt>\n</div>',
            '<a href="https://a.invalid/b.png">Figure: b.png</a>',
            "[Figure: b.png](https://a.invalid/b.png)",
        ),
    ],
)
def test_prose(source, as_html, as_markdown):
    assert as_html in HtmlProse({"Abs": "abs"}).blocks(source)
    assert MarkdownProse({"Abs": "abs"}).blocks(source) == as_markdown


def test_deep_emphasis_keeps_its_words():
    assert MarkdownProse({}).blocks("*a " * 1000 + "a* " * 1000).count("a") == 2000


@given(
    st.lists(st.sampled_from([*"aB1 ,.;:'()/^+=-`", "`x_1`", "`Abs`"]), max_size=12).map("".join)
)
def test_the_shortcut_for_plain_lines_agrees_with_the_parser(text):
    for prose in (HtmlProse({"Abs": "abs"}), MarkdownProse({"Abs": "abs"})):
        # An entity makes the parser run, and adds only its letter.
        assert prose.line(f"A{text}z") == prose.line(f"&#65;{text}z")


_PIECES = [
    *"` `` ``` ~~~ $ $$ \\ \\( \\) | - * # > ! [ ] ( ) a &lt; &#10; &#96; <script> <br>".split(),
    *("\n", "\n\n", " ", "    ", "\n|-|\n", "\\text{", "}", ">>> ", "<img src=x onerror=y>"),
    *("](javascript:x)", "](https://a.invalid)"),
]


@given(st.lists(st.sampled_from(_PIECES), max_size=20).map("".join))
def test_no_text_becomes_active_content(source):
    assert not _ACTIVE.search(HtmlProse({}).blocks(source))
    assert not _ACTIVE.search(_GITHUB.render(MarkdownProse({}).blocks(source)))
