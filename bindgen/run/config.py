"""Reads `bindgen.yaml`."""

import glob
import os
from typing import Any

from bindgen.diagnostics import Location, Problems, error
from bindgen.run.settings import (
    NAME_LISTS,
    PATH_LISTS,
    PATH_MAPS,
    PATHS,
    VISIBILITIES,
    Settings,
    split_names,
)
from bindgen.syntax.yaml_nodes import Node, check_format, read_yaml

FORMAT = 1
# A key may be spelled like its flag.
_FLAG_SPELLINGS = {
    "target": "targets",
    "option": "options",
    "backend": "backends",
    "model": "models",
}
_KEYS = {"format", *Settings._fields, *_FLAG_SPELLINGS} - {"places", "folders"}


def read_config(path: str, problems: Problems) -> Settings:
    keys = read_yaml(path, problems).fields(_KEYS, problems)
    check_format(keys, FORMAT)
    keys.pop("format", None)
    reader = _Reader(os.path.dirname(path))
    values: dict[str, Any] = {"out": os.path.join(os.path.dirname(path), Settings().out)}
    for written, node in keys.items():
        key = _FLAG_SPELLINGS.get(written, written)
        with problems:
            if key != written and key in keys:
                message = f'"{written}" and "{key}" are the same key'
                raise error("duplicate-key", node.key_location, message, "keep one")
            if key == "out":
                values |= reader.out(node)
            else:
                values[key] = reader.read(key, node, problems)
    return Settings(**values, places=reader.places)


def _accepted(node: Node) -> list[str]:
    """`CODE`, `CODE:GLOB` as on the command line, or `CODE: GLOB`."""
    if not isinstance(node.value, dict):
        return [node.text()]
    return [f"{code}:{glob.text()}" for code, globs in node.value.items() for glob in globs.items()]


class _Reader:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.places: dict[tuple[str, str], Location] = {}

    def read(self, key: str, node: Node, problems: Problems) -> object:
        if key in PATH_LISTS:
            paths = []
            for item in node.items():
                with problems:
                    paths.append(self._input(item, may_be_source=key == "ops"))
            return tuple(paths)
        if key in NAME_LISTS:
            names = {name: item for item in node.items() for name in split_names([item.text()])}
            self.places.update({(key, name): item.location for name, item in names.items()})
            return tuple(names)
        if key in PATHS:
            return self._input(node) if key == "header" else self._path(node)
        if key in PATH_MAPS:
            entries = node.mapping()
            self.places.update({(key, name): item.key_location for name, item in entries.items()})
            return {name: self._input(item) for name, item in entries.items()}
        if key == "accept":
            return tuple(entry for item in node.items() for entry in _accepted(item))
        if key == "options":
            return self._options(node)
        return node.choice(VISIBILITIES) if key == "visibility" else node.flag()

    def out(self, node: Node) -> dict[str, object]:
        """A root, folders by target, or a list of both."""
        folders: dict[str, str] = {}
        values: dict[str, object] = {"folders": folders}
        for item in node.items():
            if not isinstance(item.value, dict):
                values["out"] = self._path(item)
                continue
            for target, folder in item.value.items():
                folders[target] = self._path(folder)
                self.places["folders", target] = folder.key_location
        return values

    def _path(self, node: Node) -> str:
        if not node.text() or "\0" in node.text():
            raise node.invalid("this is not a path", "give a path, relative to this file")
        return os.path.join(self._folder, os.path.expanduser(node.text()))

    def _input(self, node: Node, may_be_source: bool = False) -> str:
        if may_be_source and node.value == "tensorflow":
            return "tensorflow"
        path = self._path(node)
        if os.path.exists(path):
            return path
        if may_be_source and glob.has_magic(node.text()):
            return os.path.join(glob.escape(self._folder), os.path.expanduser(node.text()))
        hint = "check the path, which is relative to this file"
        raise error("missing-file", node.location, f"{path} does not exist", hint)

    def _options(self, node: Node) -> dict[str, dict[str, str]]:
        """`go: {module: x}`, or `go.module: x` as on the command line."""
        flat: list[tuple[str, Node]] = []
        for name, value in node.mapping().items():
            if "." in name:
                flat.append((name, value))
            else:
                self.places["options", name] = value.key_location
                flat += [(f"{name}.{key}", item) for key, item in value.mapping().items()]
        options: dict[str, dict[str, str]] = {}
        for name, value in flat:
            target, _, key = name.partition(".")
            if key in options.setdefault(target, {}):
                message = f'the option "{name}" is given twice'
                raise error("duplicate-key", value.key_location, message, "keep one")
            options[target][key] = value.text()
            self.places.setdefault(("options", target), value.key_location)
            self.places["options", name] = value.key_location
        return options
