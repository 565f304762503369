"""From sources and layers to the model."""

from typing import NamedTuple

from bindgen.aliases import assign_aliases
from bindgen.diagnostics import Problems
from bindgen.frontend.fields import Fields
from bindgen.frontend.layers import bundled_layer, read_layer, warn_of_unknown_ops
from bindgen.frontend.lower import Definition, lower
from bindgen.frontend.merge import merge
from bindgen.frontend.sources import INSTALLED, read_definitions
from bindgen.ir import Model, Omission, Op
from bindgen.lineage import replacements
from bindgen.name_lock import Lock, read_lock
from bindgen.select import select
from bindgen.settings import Settings
from bindgen_specs import SNAPSHOT


class Loaded(NamedTuple):
    model: Model
    definitions: dict[str, Definition]


def load_model(settings: Settings, lock: Lock, problems: Problems) -> Loaded:
    """Goes on after errors, so that `problems` gets all of them."""
    sources, layers = settings.ops, settings.api_defs
    errors_before = problems.error_count
    definitions = read_definitions(sources or [str(SNAPSHOT)], problems)
    sources_are_whole = problems.error_count == errors_before
    ops: dict[str, Op] = {}
    omissions: list[Omission] = []
    for name in sorted(definitions):
        with problems:
            lowered = lower(definitions[name], problems)
            if isinstance(lowered, Op):
                ops[name] = lowered
            elif lowered:
                omissions.append(lowered)

    api_defs = bundled_layer(ops, problems) if not sources or INSTALLED in sources else []
    if INSTALLED in sources and sources_are_whole:
        from bindgen.frontend.wheel_docs import wheel_layer

        api_defs[:0] = wheel_layer(ops, problems)
    api_defs += [api_def for layer in layers for api_def in read_layer(layer, problems)]
    if sources_are_whole:
        warn_of_unknown_ops(api_defs, definitions, problems)
    _merge_all(ops, api_defs, problems)

    for name, aliases in assign_aliases(ops, definitions, lock.aliases, problems).items():
        ops[name] = ops[name]._replace(aliases=aliases)
    for name, replacement in replacements(ops, problems).items():
        ops[name] = ops[name]._replace(replacement=replacement)
    return Loaded(Model(tuple(ops.values()), tuple(omissions)), definitions)


def _merge_all(ops: dict[str, Op], api_defs: list[Fields], problems: Problems) -> None:
    by_op: dict[str, list[Fields]] = {}
    for api_def in api_defs:
        by_op.setdefault(api_def["graph_op_name"], []).append(api_def)
    for name, entries in by_op.items():
        if name in ops:
            with problems:
                ops[name] = merge(ops[name], entries, problems)


def load_selected(settings: Settings, problems: Problems) -> Loaded:
    """The selected ops, those marked SKIP too. Raises if the inputs have errors."""
    model, definitions = load_model(settings, read_lock(settings.lock), problems)
    problems.raise_errors()
    selection = select(model, settings, problems, list_skipped=True)
    problems.raise_errors()
    return Loaded(Model(selection.ops, selection.omissions, tuple(problems.found)), definitions)
