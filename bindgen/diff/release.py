"""What a run publishes, and its record in the JSON of `bindgen ir`."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bindgen.diagnostics import Problems
from bindgen.emit.name_lock import read_lock
from bindgen.emit.plugin import OptionValue
from bindgen.emit.symbols import Parameter, Symbol
from bindgen.model.exports import Export
from bindgen.model.json import checked, encode_model
from bindgen.model.ops import Model, Op
from bindgen.run.build import Build
from bindgen.run.load import Run, load_ops, load_run
from bindgen.run.select import Selection, select, skipped_ops
from bindgen.run.settings import Settings
from bindgen.run.targets import Target


class Published(NamedTuple):
    """All of one target that its callers depend on."""

    title: str
    version: str  # empty if the backend has no such option
    options: Mapping[str, OptionValue]
    symbols: Mapping[str, Sequence[Symbol]]  # by op
    omissions: Mapping[str, str]
    kernels: Sequence[str]  # the ops that have a kernel interface
    models: Mapping[str, Sequence[Symbol]]

    def only(self, ops: Collection[str]) -> "Published":
        symbols = {op: symbols for op, symbols in self.symbols.items() if op in ops}
        return self._replace(symbols=symbols, kernels=[op for op in self.kernels if op in ops])


class Release(NamedTuple):
    ops: Sequence[Op]  # the selected ones, those marked SKIP too
    exports: Sequence[Export]
    targets: Mapping[str, Published]
    has_facts: bool = True


def load_languages(settings: Settings, problems: Problems, model: Model | None = None) -> Run:
    """A run whose ops are not yet selected. Raises if the inputs have errors."""
    with problems:
        model = model or load_ops(settings, read_lock(settings.lock), problems).model
    return load_run(settings._replace(wrappers=False), problems, model)._replace(settings=settings)


def publish(run: Run, problems: Problems) -> Release:
    """A glob that misses goes to `problems`, and the rest is still published."""
    listed = select(run.model, run.settings, problems, list_skipped=True)
    skipped = skipped_ops(listed.ops, run.settings)
    written = tuple(op for op in listed.ops if op.name not in skipped)
    run = run._replace(selection=Selection(written, listed.omissions, 0, listed.kernels - skipped))
    targets = {name: _published(run, target) for name, target in sorted(run.languages.items())}
    return Release(listed.ops, run.model.exports, targets)


def _published(run: Run, target: Target) -> Published:
    build = Build(run, target)
    peer, refused = build.peer(), build.context.refused_kernels
    names = [it.name for it in target.backend.options if it.affects_callers]
    return Published(
        peer.title,
        str(target.options.get("version", "")),
        {name: target.options[name] for name in names if name != "version"},
        peer.symbols,
        peer.omissions,
        sorted(run.selection.kernels & peer.symbols.keys() - refused.keys()),
        peer.models,
    )


def encode_release(release: Release, with_locations: bool) -> str:
    def rows(symbols: Mapping[str, Sequence[Symbol]]) -> dict[str, list[object]]:
        return {
            owner: [(it.name, it.kind, it.parameters, it.results) for it in symbols[owner]]
            for owner in symbols
        }

    targets = {
        name: it._asdict() | {"symbols": rows(it.symbols), "models": rows(it.models)}
        for name, it in release.targets.items()
    }
    model = encode_model(release.ops, with_locations, release.exports).removesuffix("\n}")
    return f'{model},\n  "targets": {_by_lines(targets, "  ")}\n}}'


def _by_lines(value: object, indent: str) -> str:
    """JSON in which a tuple stays on one line, so that a symbol does."""
    inner = indent + "  "
    if value and isinstance(value, dict):
        lines = [f"{inner}{json.dumps(key)}: {_by_lines(it, inner)}" for key, it in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(inner + json.dumps(it) for it in value) + f"\n{indent}]"
    return json.dumps(value)


def decode_target(saved: dict[str, Any], model: Model) -> Published:
    """Raises one of Python's own errors if the record is damaged."""
    decoded: dict[str, Any] = {
        **{key: {k: _symbols(v) for k, v in saved[key].items()} for key in ("symbols", "models")},
        "options": dict(saved["options"].items()),
        "omissions": {op: str(reason) for op, reason in saved["omissions"].items()},
        "kernels": [model.op(name).name for name in saved["kernels"]],
    }
    if not decoded["symbols"].keys() <= {op.name for op in model.ops}:
        raise ValueError("a target has an op that the model lacks")
    if not decoded["models"].keys() <= {export.name for export in model.exports}:
        raise ValueError("a target has a client of an unknown model")
    return checked(Published(**saved | decoded))


def _symbols(rows: Iterable[Any]) -> list[Symbol]:
    return [
        checked(Symbol(name, kind, "", _parameters(parameters), _parameters(results)))
        for name, kind, parameters, results in rows
    ]


def _parameters(rows: Iterable[Any]) -> tuple[Parameter, ...]:
    parameters = (checked(Parameter(*row)) for row in rows)
    return tuple(
        it if it.accepts is None else it._replace(accepts=tuple(map(str, it.accepts)))
        for it in parameters
    )
