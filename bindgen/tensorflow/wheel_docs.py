"""Recovers ApiDef doc text from the docstrings of a TensorFlow wheel, which is never imported."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from bindgen.diagnostics import Location, Problems
from bindgen.files import read_text
from bindgen.model.mentions import rename_backticked
from bindgen.model.ops import Op
from bindgen.syntax.fields import Fields, LineIndex, located
from bindgen.tensorflow.locate import find_library, wheel_folder

_DOCSTRING = re.compile(r'\n  r"""(.*?)\n  """\n', re.DOTALL)
# The call that adds the node, which pairs each wire name with its Python name.
_GRAPH_CALL = re.compile(r'\._apply_op_helper\(\s*"([\w>]+)",([^)]*)\)')
_KEYWORD = re.compile(r"(\w+)=(\w+)")
_FIRST_ENDPOINT = re.compile(r"\n@tf_export\((?:v1=\[)?'([\w.]+)'")
_ENTRY = re.compile(r"^    (\w+):(.*(?:\n+      .*)*)", re.MULTILINE)
_SENTENCE = r"(?:[^`.\n]|`[^`\n]*`)*+\."
# What TensorFlow's generator says of an arg's type, before the ApiDef's own text.
_TYPE_TEXT = re.compile(
    r" An? (?:optional |mutable )?"
    rf"(?:`(?:Tensor|string|int|float|bool|tf\.\w+)`|list (?:of|with)|function){_SENTENCE}"
    rf"(?: (?:Must be one of|(?:Must have|Has) the same type|Defaults to){_SENTENCE})?"
)
_NO_SUMMARY = "TODO: add doc."


def wheel_layer(ops: Mapping[str, Op], problems: Problems) -> list[Fields]:
    """An ApiDef of doc text for each of `ops` that the wheel wraps. Empty without a wheel."""
    found: dict[str, Fields] = {}
    for path in _generated_modules() if ops else ():
        with problems:
            for api_def in read_module(path, ops):
                found.setdefault(api_def["graph_op_name"], api_def)
    return list(found.values())


def _generated_modules() -> list[str]:
    """Those of the wheel that holds the library in use, or else of the installed one."""
    folders = (find_library().parent, wheel_folder())
    wheel = next((f for f in folders if f and Path(f, "python/ops").is_dir()), None)
    paths = []
    for folder, subfolders, names in os.walk(wheel) if wheel else ():
        subfolders[:] = set(subfolders) - {"include", "_api", "__pycache__"}
        paths += [os.path.join(folder, name) for name in names if re.match(r"gen_\w+\.py$", name)]
    return sorted(paths)


def read_module(path: str, ops: Mapping[str, Op]) -> Iterator[Fields]:
    """Parsing these megabytes as Python would take seconds, and their layout is fixed."""
    source = read_text(path)
    locate, position = LineIndex(path, source), 0
    while (docstring := _DOCSTRING.search(source, position)) and (
        call := _GRAPH_CALL.search(source, docstring.end())
    ):
        if call[1] in ops:
            endpoint = _FIRST_ENDPOINT.search(source, position, docstring.start())
            wrapper = _Wrapper(ops[call[1]], call[2], endpoint[1] if endpoint else "")
            yield wrapper.api_def(docstring[1], locate(docstring.start(1)))
        position = call.end()


class _Wrapper:
    """Python's layer renames args and ops, in doc text too. This takes that back."""

    def __init__(self, op: Op, keywords: str, endpoint: str) -> None:
        self._op = op
        self._groups = {arg.name: "in_arg" for arg in op.inputs}
        self._groups |= {attr.name: "attr" for attr in op.attrs}
        self._wire_names = {}
        for wire_name, python_name in _KEYWORD.findall(keywords)[:-1]:  # the last names the node
            # A Python keyword gets an underscore.
            name = wire_name if wire_name in self._groups else wire_name.removesuffix("_")
            if name in self._groups:
                self._wire_names[python_name] = name
        self._renames = {
            python: wire for python, wire in self._wire_names.items() if python != wire
        }
        if "." in endpoint:  # a plain one, such as `fill`, may as well be the author's word
            self._renames[endpoint] = op.name

    def api_def(self, docstring: str, start: Location) -> Fields:
        rest, _, returns = docstring.rpartition("\n  Returns:\n")
        text, _, arguments = rest.rpartition("\n  Args:\n")
        summary, _, description = text.partition("\n\n")
        api_def = located(start, graph_op_name=self._op.name)

        def place(offset: int) -> Location:
            return Location(start.file, start.line + docstring.count("\n", 0, offset))

        if summary.strip() != _NO_SUMMARY:
            api_def["summary"] = rename_backticked(summary.strip(), self._renames)
            api_def.put("description", self._restore(description, "  "), place(len(summary) + 2))

        def add(group: str, name: str, entry: str, offset: int) -> None:
            type_text = _TYPE_TEXT.match(entry)
            own_text = entry[type_text.end() :] if type_text else entry
            if own_text := self._restore(own_text, "      ").strip():
                member = located(place(offset), name=name, description=own_text)
                api_def.setdefault(group, []).append(member)

        for entry in _ENTRY.finditer(docstring, len(text), len(rest)) if arguments else ():
            if name := self._wire_names.get(entry[1]):
                add(self._groups[name], name, entry[2], entry.start())
        outputs = [arg.name for arg in self._op.outputs]
        if len(outputs) == 1:
            add("out_arg", outputs[0], " " + returns.strip(), len(docstring) - len(returns))
        elif len(entries := list(_ENTRY.finditer(docstring, len(rest)))) == len(outputs):
            for name, entry in zip(outputs, entries, strict=True):
                add("out_arg", name, entry[2], entry.start())
        return api_def

    def _restore(self, text: str, indent: str) -> str:
        unindented = text.removeprefix(indent).replace("\n" + indent, "\n")
        return rename_backticked(unindented.rstrip(), self._renames)
