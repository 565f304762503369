"""Reads the two things that a diff compares."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from bindgen.diagnostics import Diagnostic, Problems
from bindgen.files import FileKind, kind_of
from bindgen.model.json import read_model
from bindgen.run.arguments import make_settings
from bindgen.run.load import Run, load_run
from bindgen.run.select import select
from bindgen.run.settings import Arguments
from bindgen.syntax.yaml_nodes import read_yaml

BUNDLED = "bundled"


class Side(NamedTuple):
    source: str
    api_defs: Sequence[str]  # applied after the layers that both sides have


def read_sides(old: Side, new: Side, arguments: Arguments, problems: Problems) -> tuple[Run, Run]:
    read = []
    for side in (old, new):
        with problems:
            read.append(_read(side, arguments))
    problems.raise_errors()
    (before, old_notes), (after, new_notes) = read
    # A glob may name an op that only one side has.
    misses = {note.message for note in old_notes} & {note.message for note in new_notes}
    notes = dict.fromkeys([*old_notes, *new_notes])
    problems.extend(note for note in notes if note.code != "no-match" or note.message in misses)
    problems.raise_errors()
    return before, after


def _read(side: Side, arguments: Arguments) -> tuple[Run, list[Diagnostic]]:
    problems, model = Problems(), None
    is_config = _is_config(side.source)
    if is_config:
        arguments = arguments | {"config": side.source}
    elif side.source.lower().endswith(".json"):
        model = read_model(side.source)
    settings = make_settings(problems, **arguments)
    if not is_config:
        settings = settings._replace(ops=() if side.source == BUNDLED else (side.source,))
    settings = settings._replace(api_defs=(*settings.api_defs, *side.api_defs), kernels=())
    run = load_run(settings._replace(include=(), exclude=(), ops_used_by=()), problems, model)
    return run._replace(selection=select(run.model, settings, problems)), problems.found


def _is_config(source: str) -> bool:
    """A YAML spec has `ops` too, but defines ops there, where a config lists paths."""
    if kind_of(source) is not FileKind.YAML or not os.path.isfile(source):
        return False
    ops = read_yaml(source, Problems()).mapping().get("ops")
    return ops is None or not (
        isinstance(ops.value, dict) or any(isinstance(item.value, dict) for item in ops.items())
    )
