"""The enums of string attrs. Each belongs to one op, so no other op can change its name."""

from collections import Counter
from typing import NamedTuple

from bindgen.backend import Attr, AttrKind, Namer, Op, format_value
from bindgen_swift import literals
from bindgen_swift.names import CASES, TYPES, assign, bare, has_underscore


class Case(NamedTuple):
    name: str
    raw_value: str
    exact_bytes: str  # the expression for what TensorFlow receives


class EnumView(NamedTuple):
    name: str
    qualified: str
    wire_name: str
    cases: dict[bytes, Case]
    is_text: bool  # every value is UTF-8, so the raw values say all

    @property
    def declaration(self) -> str:
        return f"public enum {self.name}: String, StringOption"

    @property
    def has_underscore(self) -> bool:
        return has_underscore([case.name for case in self.cases.values()])

    def member(self, value: object) -> str:
        """A default of the attr, as `.same` or `[.same]`."""
        if isinstance(value, tuple):
            return f"[{', '.join(map(self.member, value))}]"
        assert isinstance(value, bytes)
        return "." + bare(self.cases[value].name)


def enums(op: Op, namespace: str, namer: Namer) -> dict[str, EnumView]:
    """By the attr's wire name."""
    attrs = [attr for attr in op.attrs if attr.allowed and attr.kind is AttrKind.STRING]
    claims = {attr.name: attr.api_name for attr in attrs}
    names = assign(namer.local(op.name, "enums"), TYPES, claims, "option")
    return {attr.name: _enum(op, attr, namespace, names[attr.name], namer) for attr in attrs}


def _enum(op: Op, attr: Attr, namespace: str, name: str, namer: Namer) -> EnumView:
    values = {format_value(v): v for v in attr.allowed if isinstance(v, bytes)}
    claims = {key: value.decode("latin-1") for key, value in values.items()}
    scope = namer.local(op.name, f"cases of {name}", bare)
    names = assign(scope, CASES, _mark_case_twins(claims), "value")
    is_text = all(literals.utf8(value) is not None for value in values.values())
    cases = {
        # Latin-1 keeps raw values distinct when some are not UTF-8.
        value: Case(
            names[key],
            literals.string(value.decode() if is_text else claims[key]),
            literals.literal(value),
        )
        for key, value in values.items()
    }
    return EnumView(name, f"{namespace}.{name}", attr.name, cases, is_text)


def _mark_case_twins(claims: dict[str, str]) -> dict[str, str]:
    """Beside `same`, `SAME` becomes `sameUppercase` and `Same` becomes `sameCapitalized`."""
    spellings = Counter(text.lower() for text in claims.values())

    def marked(text: str) -> str:
        if spellings[text.lower()] == 1 or text == text.lower():
            return text
        return f"{text} {'uppercase' if text.isupper() else 'capitalized'}"

    return {key: marked(text) for key, text in claims.items()}
