import ast

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bindgen.backend import bracket, clean, inert_inline, inert_markdown, line_comment, quote_bytes
from random_ops import TEXTS

PIECES = [*TEXTS, *"`\\<[]|~_>\n", "\n```\n", "\n```py\n", "\n~~~\n", "\n\n", "===", "&lt;", "![a]"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(clean)
parser = MarkdownIt("commonmark").enable("table")
parser.validateLink = lambda url: True


def test_a_list_breaks_only_when_it_is_too_wide():
    assert bracket("  S {", ["a", "b"], "}", width=12, pad=" ") == "  S { a, b }"
    assert (
        bracket("  S {", ["a", "b"], "}", width=11, pad=" ", step=1) == "  S {\n   a,\n   b,\n  }"
    )
    assert bracket("long(", [], ")", width=3) == "long()"


def test_a_comment_skips_empty_paragraphs():
    assert line_comment("  #", "a\nb", "", "c") == "  # a\n  # b\n  #\n  # c"


@given(st.binary())
def test_quoted_bytes_read_back(content):
    assert quote_bytes(content).isprintable()
    assert ast.literal_eval("b" + quote_bytes(content)) == content


def test_prose_keeps_its_code_spans_and_other_blocks_are_fenced():
    assert inert_inline("`a[0]<b` a[0]<b `") == r"`a[0]<b` a\[0\]\<b \`"
    assert inert_markdown("Prose.\n\n```python\nf()\n\ng()\n```\n\n* item") == (
        "Prose.\n\n```text\nf()\n\ng()\n```\n\n```text\n* item\n```"
    )


@settings(max_examples=1000)
@given(texts)
def test_inert_markdown_is_only_paragraphs_and_text_fences(text):
    result = inert_markdown(text)
    for block in parser.parse(result):
        assert (block.type, block.info) in {
            *(("paragraph_open", ""), ("inline", ""), ("paragraph_close", "")),
            ("fence", "text"),
        }
        for token in block.children or ():
            assert token.type in {"text", "code_inline", "softbreak", "em_open", "em_close"}
    if "```" not in text:
        kept = filter(str.isalnum, result.replace("```text\n", ""))
        assert list(kept) == list(filter(str.isalnum, text))
