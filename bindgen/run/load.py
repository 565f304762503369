"""Reads and checks every input of a run."""

from collections.abc import Mapping
from typing import NamedTuple

from bindgen.diagnostics import Location, Problems
from bindgen.emit.name_lock import Lock, read_lock
from bindgen.model.ops import Model
from bindgen.parallel import Task
from bindgen.run.header import read_header
from bindgen.run.installed import Source, chosen_targets, default_targets, discover
from bindgen.run.select import Selection, select
from bindgen.run.settings import Settings
from bindgen.run.targets import Target, check_target_names, make_target
from bindgen.tensorflow.layers import Parsed, parsing_ahead
from bindgen.tensorflow.load import Loaded, load_model


class Run(NamedTuple):
    """All that rendering needs."""

    settings: Settings
    model: Model
    selection: Selection
    lock: Lock
    header: str
    targets: Mapping[str, Target]
    #: The targets that describe no others: the chosen ones, or else the default ones.
    languages: Mapping[str, Target]


def load_run(settings: Settings, problems: Problems, model: Model | None = None) -> Run:
    """Raises with all that is wrong."""
    with parsing_ahead(() if model else settings.api_defs) as parsed:
        return _load_run(settings, problems, model, parsed)


def _load_run(
    settings: Settings, problems: Problems, model: Model | None, parsed: Task[Parsed]
) -> Run:
    sources = discover(settings, problems)
    targets = _load_targets(settings, sources, problems)
    header, lock = "", Lock()
    with problems:
        header = read_header(settings.header) if settings.header else ""
    with problems:
        lock = read_lock(settings.lock)
    errors_before = problems.error_count
    model = model or load_ops(settings, lock, problems, parsed).model
    # A glob would miss the ops that failed to load, which is no fault of its own.
    if problems.error_count == errors_before:
        selection = _select_some(model, settings, problems)
    problems.raise_errors()
    languages = _languages(targets) or _languages(
        {name: make_target(sources[name], settings, problems) for name in default_targets(sources)}
    )
    return Run(settings, model, selection, lock, header, targets, languages)


def load_ops(
    settings: Settings, lock: Lock, problems: Problems, parsed: Task[Parsed] = dict
) -> Loaded:
    writes_skipped = settings.visibility == "all"
    loaded = load_model(
        settings.ops, settings.api_defs, lock.aliases, writes_skipped, problems, parsed
    )
    selected = select(loaded.model, settings, Problems()).ops if loaded.stale else ()
    names = {op.name for op in selected}
    for name, errors in loaded.stale.items():
        problems.extend(
            errors if name in names else (it._replace(severity="warning") for it in errors)
        )
    if not settings.models:
        return loaded
    from bindgen.tensorflow.exports import read_exports

    exports = read_exports(settings.models, settings.places, problems)
    return loaded._replace(model=loaded.model._replace(exports=exports))


def load_selected(settings: Settings, problems: Problems) -> Loaded:
    """The selected ops, those marked SKIP too. Raises if the inputs have errors."""
    model, definitions, _ = load_ops(settings, read_lock(settings.lock), problems)
    problems.raise_errors()
    selection = select(model, settings, problems, list_skipped=True)
    problems.raise_errors()
    warnings = tuple(problems.found)
    selected = model._replace(ops=selection.ops, omissions=selection.omissions, warnings=warnings)
    return Loaded(selected, definitions)


def _load_targets(
    settings: Settings, sources: Mapping[str, Source], problems: Problems
) -> dict[str, Target]:
    check_target_names(settings, sources, problems)
    chosen = chosen_targets(settings, sources)
    loaded = {}
    for name in dict.fromkeys([*chosen, *settings.options]):
        if name in sources:
            with problems:
                loaded[name] = make_target(sources[name], settings, problems)
    return {name: loaded[name] for name in chosen if name in loaded}


def _languages(targets: Mapping[str, Target]) -> dict[str, Target]:
    return {name: it for name, it in targets.items() if not it.backend.describes_peers}


def _select_some(model: Model, settings: Settings, problems: Problems) -> Selection:
    selection = select(model, settings, problems)
    # Writing an SDK without ops would remove every wrapper of the last run.
    if settings.wrappers and not (selection.ops or selection.omissions or problems.error_count):
        location = Location(settings.ops[0] if settings.ops else "<arguments>")
        hint = "check the sources, --exclude and --visibility"
        problems.error("no-match", location, "no op is selected", hint)
    return selection
