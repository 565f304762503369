"""What the docs say of the module as a whole. Its runtime is read from the sources."""

import re
from collections.abc import Iterator, Mapping

from bindgen.backend import EXAMPLE_PLACE, Declaration, Guide
from bindgen_go.layout import Layout

#: The runtime's public packages by folder, as callers name them.
_PACKAGES = {"tensorflow": "tf", "tensorflow/eager": "eager", "tensorflow/op": "op"}
_DECLARATION = re.compile(
    r"^(?P<doc>(?://.*\n)*)(?P<source>(?:func (?:\((?:\w+ )?\*?(?P<owner>\w+)[^)]*\) )?|type )"
    r"(?P<name>[A-Z]\w*).*(?:\n[\t)}].*)*)",
    re.MULTILINE,
)
_BODY = re.compile(r" \{(?: .*\})?$", re.MULTILINE)
_EXPORTED_FIELD = re.compile(r"^(?:\t//.*\n)*\t[A-Z].*\n", re.MULTILINE)
_PROGRAM = """package main

import (
	"fmt"
	"math"

{imports}
)

var _, _ = math.Inf, op.NewScope // Only some examples use these packages.

func main() {{
	ctx := must(tf.NewContext(nil))
	defer ctx.Close()
	// {place}
}}

func must[T any](value T, err error) T {{
	if err != nil {{
		panic(err)
	}}
	return value
}}
"""


def guide(layout: Layout, sources: Mapping[str, str]) -> Guide:
    major = re.search(r"/(v[0-9]+)$", layout.module)
    install = (
        f"go mod edit -require={layout.module}@{major[1] if major else 'v0'}.0.0"
        f" -replace={layout.module}=./sdk/go"
    )
    if layout.is_official:
        return Guide(install)
    imports = [f'\t"{layout.import_path("eager")}"', f'\t"{layout.runtime}/op"']
    imports.append(f'\ttf "{layout.runtime}"')
    if layout.is_add_on:
        imports.append(f'\tsdk "{layout.runtime}/eager"')
    program = _PROGRAM.format(imports="\n".join(sorted(imports, key=_path)), place=EXAMPLE_PLACE)
    return Guide(install, program, () if layout.is_add_on else _runtime(sources))


def _path(line: str) -> str:
    return line.partition('"')[2]


def _runtime(sources: Mapping[str, str]) -> list[Declaration]:
    found = sorted(_declarations(sources))
    return [
        declaration._replace(members=[it for owner, it in found if owner == declaration.name])
        for owner, declaration in found
        if not owner
    ]


def _declarations(sources: Mapping[str, str]) -> Iterator[tuple[str, Declaration]]:
    """Each with the type whose method it is."""
    for path, text in sources.items():
        package = _PACKAGES.get(path.rpartition("/")[0])
        for match in _DECLARATION.finditer(text) if package and path.endswith(".go") else ():
            owner = f"{package}.{match['owner']}" if match["owner"] else ""
            doc = re.sub(r"(?m)^//(?:go:.*| ?)", "", match["doc"]).strip()
            name = f"{owner or package}.{match['name']}"
            yield owner, Declaration(name, _without_body(match["source"]), doc)


def _without_body(source: str) -> str:
    head = _BODY.split(source, maxsplit=1)[0]
    fields = "".join(_EXPORTED_FIELD.findall(source)) if source.startswith("type") else ""
    return f"{head} {{\n{fields}}}" if fields else head
