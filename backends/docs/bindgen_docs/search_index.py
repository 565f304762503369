"""What the search box knows. assets/search.js gives the meaning of each field."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bindgen.backend import Op, Role
from bindgen_docs.listings import Listed
from bindgen_docs.sdks import ModelPage, Sdk

_WORD_START = re.compile(r"(?=[A-Z])")
_VERSION = re.compile(r"V\d+$")
_WEIGHT_OF_AN_EXAMPLE = 5
_WEIGHT_OF_A_TYPE = 8


def search_index(
    ops: Sequence[Op], pages: Sequence[Listed], sdks: Sequence[Sdk], models: Sequence[ModelPage]
) -> str:
    """A script, since a page that is opened from a file may not fetch JSON."""
    entries = [*_ops(pages, _namesakes(ops)), *_sdks(sdks), *_models(models)]
    lines = "".join(json.dumps(entry, separators=(",", ":")) + ",\n" for entry in entries)
    return f"const SEARCH_INDEX = [\n{lines}];\n"


def _namesakes(ops: Sequence[Op]) -> Counter[str]:
    """How many names each op's is part of. An op that has many variants is a central one."""
    names = {op.name for op in ops}
    counts: Counter[str] = Counter()
    for name in names:
        cuts = [*(match.start() for match in _WORD_START.finditer(name)), len(name)][:12]
        counts.update({name[start:end] for start in cuts for end in cuts if start < end} & names)
    return counts


def _ops(pages: Sequence[Listed], namesakes: Counter[str]) -> Iterator[list[object]]:
    for page in pages:
        op = page.op
        spellings = [alias.name for alias in (*op.aliases, *op.endpoints)]
        spellings += [symbol.name for language in page.languages for symbol in language.wrappers]
        spellings.append(_VERSION.sub("", op.name))
        related = [symbol.name for language in page.languages for symbol in language.others]
        attrs = (attr for attr in op.attrs if attr.role is not Role.INFERRED)
        weight = namesakes[op.name] + _WEIGHT_OF_AN_EXAMPLE * bool(op.examples)
        yield [
            op.name,
            f"ops/{page.file}",
            page.plain_summary,
            0 if op.is_deprecated else weight,
            [name for name in dict.fromkeys(spellings) if name != op.name],
            related,
            [*(arg.api_name for arg in op.inputs), *(attr.api_name for attr in attrs)],
        ]


def _sdks(sdks: Sequence[Sdk]) -> Iterator[list[object]]:
    for sdk in sdks:
        summary = "How to install it, and its runtime."
        yield [f"{sdk.title} SDK", sdk.file, summary, _WEIGHT_OF_A_TYPE, [sdk.title]]
        for declaration in sdk.runtime:
            for entry in (it for it in (declaration, *declaration.members) if it.anchor):
                weight = _WEIGHT_OF_A_TYPE if entry.members else 1
                summary = f"{sdk.title}: {entry.summary}" if entry.summary else sdk.title
                yield [entry.name, f"{sdk.file}#{entry.anchor}", summary, weight]


def _models(models: Sequence[ModelPage]) -> Iterator[list[object]]:
    for export, file, languages in models:
        names = [it.name for language in languages for it in language.wrappers + language.others]
        keys = [signature.key for signature in export.signatures]
        keys += [port.key for signature in export.signatures for port in signature.inputs]
        yield [export.name, file, "A model with a client.", _WEIGHT_OF_A_TYPE, names, [], keys]
