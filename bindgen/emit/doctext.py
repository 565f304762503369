"""Doc text for one wrapper, as Markdown that a backend puts into its own comment form."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bindgen.model.mentions import rename_backticked
from bindgen.model.ops import Arg, Attr, Op
from bindgen.model.values import (
    AttrKind,
    Scalar,
    format_value,
)
from bindgen.tensorflow.facts import bundled_summary

_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Compilers reject these, and direction marks can make a comment look like code.
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_FENCE = re.compile(r"^ *(?:```+[^`\n]*|~~~+.*)$", re.MULTILINE)
_COMPATIBILITY = re.compile(r"^ *@compatibility\((\w+)\) *", re.MULTILINE)
_COMPATIBILITY_END = re.compile(r" *@end_compatibility *")
_BLANK_RUN = re.compile(r"\n{3,}")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_DEPRECATED = re.compile(r"(?i:(?:this op is )?deprecated(?:[.,:;] ?|$))")
_POINTER = re.compile(
    r"(?i:(?:please )?(?:use|(?:replaced|superseded) by) (?:the |op )?)"
    r"[`'\"]?[A-Z][\w>]*[`'\"]?(?: op)?(?: instead)?\.?"
)
FULL_TEXT_HINT = (
    "for TensorFlow's full text, install the tensorflow package and add `--ops tensorflow`"
)


class Doc(NamedTuple):
    """Clean text: `\\n` is the only control character, and no line ends in a space."""

    summary: str  # one line, never empty
    description: str  # it ends with `notes`
    members: dict[str, str]  # by wire name, for each name that was asked for; never empty
    deprecation: str | None  # one line that names the replacement
    notes: str = ""  # one line on the op's gradient, and on a later version of it


def document(op: Op, names: Mapping[str, str], spell: Callable[[str], str]) -> Doc:
    """The docs of `op`, with backticked names as a backend emits them.

    `names` maps the wire names of inputs, attrs and outputs to emitted names.
    `spell` gives the emitted name of any op in the model.
    """
    members = [member for member in op.members if member.name in names]
    renames = {m.api_name: names[m.name] for m in members if m.api_name != names[m.name]}

    def prepare(text: str) -> str:
        return text and clean(rename_backticked(text, renames) if "`" in text else text)

    summary = one_line(prepare(op.summary))
    if op.is_deprecated and (_DEPRECATED.match(summary) or _POINTER.fullmatch(summary)):
        summary = bundled_summary(op) or summary
    notes = _notes(op, summary, spell)
    return Doc(
        summary or f"Runs the TensorFlow op `{op.name}`.",
        f"{prepare(op.description)}\n\n{notes}".lstrip(),
        {
            # TensorFlow's generators read a leading "=" as "print no type before this".
            member.name: (member.description and prepare(member.description.removeprefix("=")))
            or describe(op, member)
            for member in members
        },
        deprecation_notice(op, spell),
        notes,
    )


def _notes(op: Op, summary: str, spell: Callable[[str], str]) -> str:
    notes = "This op has a gradient." if op.gradient else "This op has no gradient."
    if op.stops_gradient:
        notes = "This op has no gradient, and its results count as constants."
    if op.later_version and not op.replacement and op.later_version not in summary:
        notes += f" A later version of it is {spell(op.later_version)}."
    return notes


def has_only_summaries(ops: Sequence[Op]) -> bool:
    """Whether some of the ops are TensorFlow's, and no source has described any of those."""
    known = [op for op in ops if bundled_summary(op)]
    return bool(known) and all(op.summary == bundled_summary(op) for op in known)


@lru_cache(maxsize=1 << 14)
def clean(text: str) -> str:
    """Text that is safe in a line comment, with its code fences closed."""
    is_printable = text.replace("\n", "").isprintable()
    if not is_printable:
        text = _UNPRINTABLE.sub("\ufffd", _LINE_BREAK.sub("\n", text)).expandtabs(4)
    if "compatibility" in text:
        text = _COMPATIBILITY_END.sub("", _COMPATIBILITY.sub(r"Compatibility with \1: ", text))
    if not is_printable or " \n" in text or "\n\n\n" in text:
        text = _BLANK_RUN.sub("\n\n", "\n".join([line.rstrip() for line in text.split("\n")]))
    text = text.strip()
    if "```" in text or "~~~" in text:
        fences = _FENCE.findall(text)
        if len(fences) % 2:
            text += "\n" + fences[-1].lstrip()[:3]
    return text


def one_line(text: str) -> str:
    return " ".join(text.split())


def deprecation_notice(op: Op, spell: Callable[[str], str]) -> str | None:
    if not op.is_deprecated:
        return None
    messages = (one_line(clean(it.message)) for it in (op.deprecation, op.removal) if it)
    sentences = []
    for sentence in (it for message in messages for it in _SENTENCE_END.split(message)):
        text = sentence[known.end() :] if (known := _DEPRECATED.match(sentence)) else sentence
        if text and not (op.replacement and _POINTER.fullmatch(text)):
            text = text[0].upper() + text[1:] if known else text
            sentences.append(text if text[-1] in ".!?" else text + ".")
    notice = " ".join(dict.fromkeys(sentences))
    if op.replacement:
        emitted = spell(op.replacement)
        mention = rf"`?(?<![\w.>]){re.escape(op.replacement)}(?![\w>])`?"
        notice, count = re.subn(mention, lambda _: emitted, notice)
        notice = notice if count else f"Use {emitted} instead. {notice}"
    if op.removal:
        refusal = f"TensorFlow refuses this op since GraphDef version {op.removal.version}."
        notice = f"{notice.strip()} {refusal}"
    return notice.strip() or "Avoid this op in new code."


def describe(op: Op, member: Arg | Attr) -> str:
    """A sentence made from the type and constraints of an input, output or attr."""
    return _describe_arg(op, member) if isinstance(member, Arg) else _describe_attr(member)


def _describe_arg(op: Op, arg: Arg) -> str:
    noun = "mutable tensor" if arg.is_ref else "tensor"
    text = f"A list of {noun}s" if arg.is_list else f"A {noun}"
    if arg.dtype:
        return f"{text} of type {arg.dtype.label}."
    attr = op.attr(arg.type_attr or arg.type_list_attr or "")
    text += f" of {'the types' if attr.is_list else 'type'} {attr.api_name}"
    return f"{text} ({_choices(attr.allowed)})." if attr.allowed else f"{text}."


_ATTR_NOUNS = {
    AttrKind.STRING: ("A string", "strings"),
    AttrKind.INT: ("An integer", "integers"),
    AttrKind.FLOAT: ("A float", "floats"),
    AttrKind.BOOL: ("A boolean", "booleans"),
    AttrKind.TYPE: ("A data type", "data types"),
    AttrKind.SHAPE: ("A shape", "shapes"),
    AttrKind.TENSOR: ("A tensor", "tensors"),
    AttrKind.FUNC: ("A function", "functions"),
}


def _describe_attr(attr: Attr) -> str:
    singular, plural = _ATTR_NOUNS[attr.kind]
    text = f"A list of {plural}" if attr.is_list else singular
    if attr.minimum is not None and (attr.minimum > 0 or not attr.is_list):
        text += f", {'of length ' if attr.is_list else ''}at least {attr.minimum}"
    return f"{text} ({_choices(attr.allowed)})." if attr.allowed else f"{text}."


@lru_cache(maxsize=1 << 10)
def _choices(allowed: tuple[Scalar, ...]) -> str:
    *others, last = map(format_value, allowed)
    return f"{', '.join(others)} or {last}" if others else last
