"""From sources and layers to the model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bindgen.diagnostics import Diagnostic, Problems
from bindgen.model.lineage import later_versions, replacements
from bindgen.model.ops import Model, Omission, Op, Visibility
from bindgen.model.rules.routines import Helper
from bindgen.parallel import Task
from bindgen.syntax.fields import Fields
from bindgen.tensorflow.aliases import assign_aliases
from bindgen.tensorflow.facts import add_facts
from bindgen.tensorflow.layers import Parsed, bundled_layer, read_layers, warn_of_unknown_ops
from bindgen.tensorflow.lower import Definition, SoundAttrs, lower
from bindgen.tensorflow.merge import merge
from bindgen.tensorflow.sources import INSTALLED, read_definitions
from bindgen_specs import SNAPSHOT


class Loaded(NamedTuple):
    model: Model
    definitions: dict[str, Definition]
    #: By op, the layers' entries that name what it lacks. They are errors if it is selected.
    stale: Mapping[str, Sequence[Diagnostic]] = {}


def load_model(
    sources: Sequence[str],
    layers: Sequence[str],
    published: Mapping[str, str],
    writes_skipped: bool,
    problems: Problems,
    parsed: Task[Parsed] = dict,
) -> Loaded:
    """`published` gives the op of each locked alias. Goes on after errors, to report them all."""
    errors_before = problems.error_count
    definitions = read_definitions(sources or [str(SNAPSHOT)], problems)
    sources_are_whole = problems.error_count == errors_before
    helpers: dict[str, Helper] = {}
    ops, omissions = _lower_all(definitions, problems)
    api_defs = read_layers(layers, helpers, problems, parsed())
    if sources_are_whole:
        warn_of_unknown_ops(api_defs, definitions, problems)

    unlayered = dict(ops)
    if not sources or INSTALLED in sources:
        api_defs[:0] = bundled_layer(ops, problems)
    if INSTALLED in sources and sources_are_whole:
        from bindgen.tensorflow.wheel_docs import wheel_layer

        api_defs[:0] = wheel_layer(ops, problems)
    by_op: dict[str, list[Fields]] = defaultdict(list)
    for api_def in api_defs:
        if api_def["graph_op_name"] in ops:
            by_op[api_def["graph_op_name"]].append(api_def)
    facts = {name: dict(it.facts) for name, it in definitions.items() if it.facts}
    stale = {}
    for name, entries in by_op.items():
        for entry in entries:
            if "facts" in entry:
                facts.setdefault(name, {}).update(entry["facts"])
        with problems:
            ops[name], misfits = merge(ops[name], entries, problems)
            if misfits:
                stale[name] = misfits

    skipped = {name for name, op in ops.items() if op.visibility is Visibility.SKIP}
    taken = definitions.keys() - (() if writes_skipped else skipped)
    for name, aliases in assign_aliases(ops, taken, published, problems).items():
        ops[name] = ops[name]._replace(aliases=aliases)
    for name, replacement in replacements(ops, problems).items():
        ops[name] = ops[name]._replace(replacement=replacement)
    for name, later in later_versions(ops).items():
        ops[name] = ops[name]._replace(later_version=later)
    rules = add_facts(ops, unlayered, definitions, facts, helpers, problems)
    return Loaded(Model(tuple(ops.values()), omissions, rules=rules), definitions, stale)


def _lower_all(
    definitions: Mapping[str, Definition], problems: Problems
) -> tuple[dict[str, Op], tuple[Omission, ...]]:
    ops, omissions = {}, []
    sound: SoundAttrs = {}
    for name in sorted(definitions):
        with problems:
            lowered = lower(definitions[name], problems, sound)
            if isinstance(lowered, Op):
                ops[name] = lowered
            elif lowered:
                omissions.append(lowered)
    return ops, tuple(omissions)
