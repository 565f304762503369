"""Reads the two things that a diff compares."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from bindgen.diagnostics import Diagnostic, Location, Problems
from bindgen.diff.release import Release, decode_target, load_languages, publish
from bindgen.files import FileKind, kind_of
from bindgen.model.json import blamed_on_file, decode_model, read_saved
from bindgen.run.arguments import make_settings
from bindgen.run.select import select
from bindgen.run.settings import Arguments, Settings
from bindgen.syntax.yaml_nodes import read_yaml
from bindgen.tensorflow.exports import is_saved_model
from bindgen.tensorflow.facts import add_facts, with_bundled_facts

BUNDLED = "bundled"
_SELECTING = ("include", "exclude", "ops_used_by", "latest_only", "wrappers")


class Side(NamedTuple):
    source: str
    api_defs: Sequence[str]  # applied after the layers that both sides have


def read_sides(old: Side, new: Side, arguments: Arguments, problems: Problems) -> list[Release]:
    flags = make_settings(Problems(), **arguments | {"config": None})
    read = []
    for side in (old, new):
        with problems:
            read.append(_read(side, arguments, flags))
    problems.raise_errors()
    (before, old_notes), (after, new_notes) = read
    # A glob may name an op that only one side has.
    misses = {note.message for note in old_notes} & {note.message for note in new_notes}
    notes = (*old_notes, *new_notes)
    problems.extend(note for note in notes if note.code != "no-match" or note.message in misses)
    problems.raise_errors()
    wanted = {*before.targets, *after.targets}
    wanted = wanted.intersection(flags.targets) or wanted
    return [
        it._replace(targets={name: it.targets[name] for name in it.targets if name in wanted})
        for it in (before, after)
    ]


def _read(side: Side, arguments: Arguments, flags: Settings) -> tuple[Release, list[Diagnostic]]:
    problems, source = Problems(), side.source
    is_config = _is_config(source)
    settings = make_settings(problems, **arguments | {"config": source} if is_config else arguments)
    settings = settings._replace(api_defs=(*settings.api_defs, *side.api_defs))
    if source.lower().endswith(".json"):
        return _read_json(source, settings, flags, problems), problems.found
    if not is_config and is_saved_model(source):
        settings = settings._replace(models={"model": source}, wrappers=False)
    elif not is_config:
        settings = settings._replace(ops=() if source == BUNDLED else (source,))
    return publish(load_languages(settings, problems), problems), problems.found


def _read_json(path: str, settings: Settings, flags: Settings, problems: Problems) -> Release:
    """Its ops were selected when it was saved, so only flags narrow them, and no config does."""
    saved = read_saved(path)
    model = decode_model(saved, path)
    settings = settings._replace(**{key: getattr(flags, key) for key in _SELECTING})
    if "targets" in saved:
        with blamed_on_file(path):
            targets = {name: decode_target(it, model) for name, it in saved["targets"].items()}
        ops = select(model, settings._replace(kernels=()), problems, list_skipped=True).ops
        names = {op.name for op in ops}
        return Release(ops, model.exports, {name: it.only(names) for name, it in targets.items()})

    message = "this file does not record its targets, options and names, so today's are assumed"
    hint = "at the next release, save it with `bindgen ir`, naming no ops"
    problems.warn("partial-baseline", Location(path), message, hint)
    has_facts = saved["format"] > 1
    # Facts shape the wrappers, so ops that were saved without them get those of today.
    ops = model.ops if has_facts else tuple(map(with_bundled_facts, model.ops))
    model = model._replace(ops=ops, rules=add_facts({}, {}, {}, {}, {}, problems))
    return publish(load_languages(settings, problems, model), problems)._replace(
        has_facts=has_facts
    )


def _is_config(source: str) -> bool:
    """A YAML spec has `ops` too, but defines ops there, where a config lists paths."""
    if kind_of(source) is not FileKind.YAML or not os.path.isfile(source):
        return False
    ops = read_yaml(source, Problems()).mapping().get("ops")
    return ops is None or not (
        isinstance(ops.value, dict) or any(isinstance(item.value, dict) for item in ops.items())
    )
