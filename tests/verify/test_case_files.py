"""Reading a user's file of cases."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bindgen import BindgenError
from bindgen.testing.case_files import read_file


@pytest.fixture
def read(tmp_path):
    def write_and_read(text):
        (tmp_path / "my.cases").write_bytes(text.encode())
        return read_file(str(tmp_path / "my.cases"))

    return write_and_read


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_cases_know_their_lines_and_ops(read, newline):
    text = """\
# A comment.
x = Neg([1])
unused = Abs(x)

(Sin, Cos)(x)  # two cases
[
    Add(x, x),
    # A comment inside.
]
(lambda x: Square(x))(2) == 4"""
    found = [(case.place, sorted(case.ops)) for case in read(text.replace("\n", newline))]
    assert found == [
        ("my.cases:5", ["Neg", "Sin"]),
        ("my.cases:5", ["Cos", "Neg"]),
        ("my.cases:6", ["Add", "Neg"]),
        ("my.cases:10", ["Square"]),
    ]


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("Abs(1)\nAbs(1", 2, "invalid-rule"),
        ("\n\nimport os", 3, "invalid-rule"),
        ("x =\n", 1, "invalid-case"),
        ("x = 1\nx = 2", 2, "invalid-case"),
        ("Abs = 1", 1, "invalid-case"),
        ("# first\n  Abs(1)", 2, "invalid-case"),
        ("Abs(" + "1," * 9000 + ")", 1, "limit"),
        ("Abs(" + "-" * 9000 + "1)", 1, "limit"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_a_mistake_is_reported_at_its_line(read, text, line, code):
    with pytest.raises(BindgenError) as failure:
        read(text)
    (problem,) = failure.value.diagnostics
    assert (problem.location.line, problem.code) == (line, code)


def test_a_definition_that_uses_itself_is_read(read):
    (case,) = read("x = Neg(x)\nAbs(x)")
    assert case.ops == {"Abs", "Neg"}


PIECES = ["Abs", "x", " ", "\n", "\r", "\t", "(", ")", "[", "]", ",", "=", "#", '"', "1", "\0", "é"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_cases_or_a_located_error(read, text):
    try:
        places = [case.location for case in read(text)]
    except BindgenError as failure:
        places = [problem.location for problem in failure.diagnostics]
    assert all(1 <= place.line <= len(text.splitlines()) for place in places)
