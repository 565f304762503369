"""A diff as text, Markdown or JSON."""

import json
import re
from collections.abc import Callable, Iterator, Sequence

from bindgen.diff.changes import Change, Impact, TargetDiff
from bindgen.diff.versions import next_version

_HEADINGS = {
    Impact.BREAKING: "Breaks callers",
    Impact.BEHAVIOUR: "Changes behaviour",
    Impact.ADDED: "Added",
}
_CODE_OR_MARKUP = re.compile(r"(?<!`)`[^`]+`(?!`)|[\\`*<\[\]&~$]")


def _tally(diff: TargetDiff) -> str:
    counts = {impact: len(diff.having(impact)) for impact in Impact}
    tally = ", ".join(f"{count} {impact.value}" for impact, count in counts.items())
    return tally if diff.changes else "no changes"


def _groups(diff: TargetDiff) -> Iterator[tuple[str, list[Change]]]:
    for impact, heading in _HEADINGS.items():
        if changes := diff.having(impact):
            yield heading, changes


def _sentence(change: Change, quote: str) -> str:
    subject = f"{quote}{change.op}{quote}: " if change.op else ""
    names = ", ".join(quote + name.replace("`", "") + quote for name in change.symbols)
    return subject + " ".join(change.finding.message.split()) + (f" ({names})" if names else "")


def as_text(diffs: Sequence[TargetDiff]) -> str:
    sections = []
    for diff in diffs:
        lines = [f"{diff.title}: {_tally(diff)}"]
        if version := next_version(diff):
            lines.append(f"  Next version: {version} (after {diff.old_version})")
        for heading, changes in _groups(diff):
            lines.append(f"  {heading}")
            lines += [f"    {_sentence(change, '')} [{change.finding.rule}]" for change in changes]
        sections.append("\n".join(lines))
    return "\n\n".join(sections)


def as_markdown(diffs: Sequence[TargetDiff]) -> str:
    def escape(text: str) -> str:
        return _CODE_OR_MARKUP.sub(lambda m: m[0] if len(m[0]) > 1 else "\\" + m[0], text)

    blocks = []
    for diff in diffs:
        tally = _tally(diff).capitalize()
        if version := next_version(diff):
            tally = f"Version {version}, compared with {diff.old_version}: {_tally(diff)}"
        blocks += [f"## {escape(diff.title)}", escape(tally) + "."]
        for heading, changes in _groups(diff):
            items = [f"- {escape(_sentence(change, '`'))}" for change in changes]
            blocks += [f"### {heading}", "\n".join(items)]
    return "\n\n".join(blocks)


def as_json(diffs: Sequence[TargetDiff]) -> str:
    targets = {
        diff.name: {
            impact.value: [
                {"rule": finding.rule, "op": op, "symbols": symbols, "message": finding.message}
                for finding, op, symbols in diff.having(impact)
            ]
            for impact in Impact
        }
        for diff in diffs
    }
    versions = {
        diff.name: {"old": diff.old_version, "next": version}
        for diff in diffs
        if (version := next_version(diff))
    }
    return json.dumps({"format": 1, "targets": targets, "versions": versions}, indent=2)


FORMATS: dict[str, Callable[[Sequence[TargetDiff]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "json": as_json,
}
