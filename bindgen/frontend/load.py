"""From sources and layers to the model."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from bindgen.aliases import assign_aliases
from bindgen.diagnostics import Problems
from bindgen.frontend.fields import Fields
from bindgen.frontend.layers import api_defs_for, read_layers, warn_of_unknown_ops
from bindgen.frontend.lower import Definition, lower
from bindgen.frontend.merge import merge
from bindgen.frontend.sources import INSTALLED, read_definitions
from bindgen.ir import Model, Omission, Op
from bindgen.lineage import replacements
from bindgen.name_lock import Lock, read_lock
from bindgen.select import select
from bindgen.settings import Settings
from bindgen_specs import SNAPSHOT

if TYPE_CHECKING:
    from bindgen.cache.memos import Memos


class Loaded(NamedTuple):
    model: Model
    definitions: dict[str, Definition]


def load_model(
    settings: Settings, lock: Lock, problems: Problems, cache: "Memos | None" = None
) -> Loaded:
    """Goes on after errors, so that `problems` gets all of them."""
    sources = settings.ops
    errors_before = problems.error_count
    definitions = read_definitions(sources or [str(SNAPSHOT)], problems)
    sources_are_whole = problems.error_count == errors_before
    files = read_layers(settings.api_defs, not sources or INSTALLED in sources, problems, cache)
    if sources_are_whole:
        warn_of_unknown_ops(files, definitions, problems)

    # No key covers the doc text that a wheel gives.
    memo = cache.ops(definitions, files) if cache and INSTALLED not in sources else None
    kept = memo.found if memo else {}
    maker = _OpMaker(problems)
    maker.lower(definitions[name] for name in sorted(definitions.keys() - kept.keys()))
    api_defs = api_defs_for(maker.ops, files, problems)
    if INSTALLED in sources and sources_are_whole:
        from bindgen.frontend.wheel_docs import wheel_layer

        api_defs[:0] = wheel_layer(maker.ops, problems)
    maker.merge(api_defs)
    if memo and not problems.error_count:
        memo.add({name: op for name, op in maker.ops.items() if name not in maker.reported})

    ops = dict(sorted((kept | maker.ops).items()))
    for name, aliases in assign_aliases(ops, definitions, lock.aliases, problems).items():
        ops[name] = ops[name]._replace(aliases=aliases)
    for name, replacement in replacements(ops, problems).items():
        ops[name] = ops[name]._replace(replacement=replacement)
    return Loaded(Model(tuple(ops.values()), tuple(maker.omissions)), definitions)


class _OpMaker:
    def __init__(self, problems: Problems) -> None:
        self.ops: dict[str, Op] = {}
        self.omissions: list[Omission] = []
        #: The ops with a diagnostic. They stay out of the cache, so that each run gives it.
        self.reported: set[str] = set()
        self._problems = problems

    def lower(self, definitions: Iterable[Definition]) -> None:
        problems = self._problems
        for definition in definitions:
            reports = problems.report_count
            with problems:
                lowered = lower(definition, problems)
                if isinstance(lowered, Op):
                    self.ops[lowered.name] = lowered
                elif lowered:
                    self.omissions.append(lowered)
            if problems.report_count > reports:
                self.reported.add(definition.message.name)

    def merge(self, api_defs: Iterable[Fields]) -> None:
        problems = self._problems
        by_op: dict[str, list[Fields]] = defaultdict(list)
        for api_def in api_defs:
            by_op[api_def["graph_op_name"]].append(api_def)
        for name, entries in by_op.items():
            reports = problems.report_count
            with problems:
                self.ops[name] = merge(self.ops[name], entries, problems)
            if problems.report_count > reports:
                self.reported.add(name)


def load_selected(settings: Settings, problems: Problems) -> Loaded:
    """The selected ops, those marked SKIP too. Raises if the inputs have errors."""
    model, definitions = load_model(settings, read_lock(settings.lock), problems)
    problems.raise_errors()
    selection = select(model, settings, problems, list_skipped=True)
    problems.raise_errors()
    return Loaded(Model(selection.ops, selection.omissions, tuple(problems.found)), definitions)
