"""What the docs say of the package as a whole. Its runtime is read from the sources."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from textwrap import dedent

from bindgen.backend import EXAMPLE_PLACE, Declaration, Guide
from bindgen_swift.package import Package

# swift-format indents the members of a type by two spaces, and its bodies by more.
_DECLARATION = re.compile(
    r"^(?P<doc>(?: *///.*\n)*)(?P<marks>(?: *@.*\n)*)"
    r"(?P<source>(?P<indent>  )?(?:@\S+ )*(?:public (?:\w+(?:\(set\))? )*?|(?=extension))"
    r"(?P<kind>struct|class|enum|protocol|extension|typealias|func|var|let|(?=init|subscript))"
    r" ?(?P<name>[^\s<(:?]+)[^{\n]*(?:\n(?(indent)  )(?:  |\)|>)[^{\n]*)*)",
    re.MULTILINE,
)


def guide(package: Package, sources: Mapping[str, str]) -> Guide:
    module, folder = package.module, f"sdk/swift/{package.folder}".rstrip("/")
    install = (
        "// In Package.swift:\n"
        f'dependencies: [.package(name: "{module}", path: "{folder}")],\n'
        f'targets: [.executableTarget(name: "App", dependencies: ["{module}"])]'
    )
    imports = "".join(f"import {name}\n" for name in sorted(filter(None, (package.base, module))))
    return Guide(
        install, f"{imports}\n// {EXAMPLE_PLACE}\n", () if package.base else _runtime(sources)
    )


def _runtime(sources: Mapping[str, str]) -> list[Declaration]:
    members: dict[str, list[Declaration]] = defaultdict(list)
    for path, text in sources.items():
        for owner, declaration in _declarations(text) if "Kernels/" not in path else ():
            members[owner].append(declaration)
    return [it._replace(members=members[it.name]) for it in sorted(members[""]) if it.doc]


def _declarations(text: str) -> Iterator[tuple[str, Declaration]]:
    """Each with the type whose member it is. Those that only wrappers may use are left out."""
    owner = ""
    for match in _DECLARATION.finditer(text):
        name, source = match["name"], dedent(match["source"]).strip()
        if not match["indent"]:
            owner = name
        is_hidden = name.startswith("_") or re.search("@_spi|@_doc", match["marks"] + source)
        if match["kind"] != "extension" and not is_hidden:
            doc = re.sub(r"(?m)^ */// ?", "", match["doc"]).strip()
            is_member = bool(match["indent"])
            qualified = f"{owner}.{name}" if is_member else name
            yield owner * is_member, Declaration(qualified, source, doc)
