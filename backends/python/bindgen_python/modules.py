"""Plans the modules of the `ops` package: their imports and exports."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bindgen_python.layout import bracket, export_order, import_order, natural_order
from bindgen_python.naming import Path
from bindgen_python.views import Wrapper

_STANDARD_IMPORTS = {"collections.abc": ["Sequence"], "typing": ["Literal", "NamedTuple"]}


def import_line(module: str, names: Sequence[str], indent: int = 0) -> str:
    opening = f"from {module} import "
    text = bracket(f"{opening}(", names, ")", indent, -2)
    return text if "\n" in text else opening + ", ".join(names)


class WrapperModule(NamedTuple):
    name: str
    standard_imports: list[str]
    runtime_import: str
    wrappers: list[Wrapper]


def wrapper_modules(wrappers: Sequence[Wrapper], home: str) -> list[WrapperModule]:
    """One module for each first letter, so that a program loads few wrappers.

    `home` is the package with the runtime, or empty for this one.
    """
    groups: dict[str, list[Wrapper]] = defaultdict(list)
    for wrapper in wrappers:
        groups[wrapper.module].append(wrapper)
    modules = []
    for name, group in sorted(groups.items()):
        needed = set[str]().union(*[wrapper.imports for wrapper in group])
        standard = [
            import_line(module, used)
            for module, names in _STANDARD_IMPORTS.items()
            if (used := [it for it in names if it in needed])
        ]
        needed.difference_update(*_STANDARD_IMPORTS.values())
        runtime = import_line(f"{home or '.'}.runtime", sorted(needed, key=import_order))
        modules.append(WrapperModule(name, standard, runtime, group))
    return modules


class Namespace:
    """`ops` or a package below it. Type checkers read its imports; Python loads on demand."""

    def __init__(self, path: Path, home: str) -> None:
        self.path = path
        self.runtime_module = (home or "." * (len(path) + 1)) + ".runtime"
        self.children: set[str] = set()
        self._members: dict[str, tuple[str, str]] = {}

    def add(self, name: str, module: str, member: str) -> None:
        self._members[name] = ("." * (len(self.path) + 1) + module, member)

    def homes(self) -> list[tuple[str, str]]:
        """Each public name, with where `lazy_exports` finds it."""
        homes = {name: ":".join(home) for name, home in self._members.items()}
        homes.update({name: f".{name}" for name in self.children})
        return [(name, homes[name]) for name in sorted(homes, key=export_order)]

    def import_blocks(self) -> list[list[str]]:
        """Runs of import statements, each in sorted order."""
        plain: dict[str, list[str]] = defaultdict(list)
        renamed = []
        for name, (module, member) in self._members.items():
            if name == member:
                plain[module].append(name)
            else:
                renamed.append((module, import_order(member), natural_order(name), member, name))
        if self.children:
            plain["."] = list(self.children)
        modules = sorted(plain, key=lambda module: (-module.count("."), module))
        blocks = [
            [import_line(it, sorted(plain[it], key=import_order), 4) for it in modules],
            [import_line(it[0], [f"{it[3]} as {it[4]}"], 4) for it in sorted(renamed)],
        ]
        return [block for block in blocks if block]


def namespaces(wrappers: Sequence[Wrapper], home: str) -> list[Namespace]:
    found: dict[Path, Namespace] = {(): Namespace((), home)}

    def namespace(path: Path) -> Namespace:
        if path not in found:
            found[path] = Namespace(path, home)
            namespace(path[:-1]).children.add(path[-1])
        return found[path]

    for wrapper in wrappers:
        for name in filter(None, (wrapper.functions[0].name, wrapper.result_class)):
            found[()].add(name, wrapper.module, name)
        for alias, function in wrapper.aliases:
            namespace(alias.namespace).add(alias.name, wrapper.module, function.name)
    return list(found.values())
