from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from bindgen.cli import arguments_of, print_warnings
from bindgen.diagnostics import Location, Problems, error
from bindgen.emit.clients import NamedPort, owner_of, quote_key
from bindgen.emit.doctext import clean, deprecation_notice, one_line
from bindgen.emit.name_lock import read_lock
from bindgen.emit.naming import Change, Reason
from bindgen.emit.symbols import Symbol
from bindgen.model.exports import Export
from bindgen.model.facts import FunctionUse, Part, PartKind
from bindgen.model.ops import Arg, Attr, Model, Op, Role, Visibility
from bindgen.model.values import format_value
from bindgen.run.arguments import make_settings
from bindgen.run.build import Build
from bindgen.run.load import load_ops, load_run
from bindgen.run.settings import Settings
from bindgen.tensorflow.facts import bundled_summary

_REASONS: dict[Reason, str] = {
    "keyword": "it is a keyword",
    "reserved": "the language or the generated code needs that name",
    "collision": "something else has that name",
    "invalid": "it is no valid identifier",
    "locked": "the name lock keeps the published name",
    "dropped": "something else has that name",
}
_LONGEST_VALUE = 80


def run(flags: Namespace) -> int:
    problems = Problems()
    settings = make_settings(problems, **arguments_of(flags))
    model = load_ops(settings, read_lock(settings.lock), problems).model
    problems.raise_errors()
    # No name depends on the selection, so the backends need see only what is explained.
    settings = settings._replace(exclude=(), ops_used_by=(), latest_only=False, kernels=())
    if export := next((it for it in model.exports if it.name == flags.name), None):
        loaded = load_run(settings._replace(wrappers=False), problems, model)
        sections = [_model(export)]
        sections += [_client(export, Build(loaded, it)) for it in loaded.languages.values()]
    else:
        op = _find(model, flags.name)
        sections = [_overview(op, settings), _fields(op), _facts(op)]
        visibility = "all" if op.visibility is Visibility.SKIP else settings.visibility
        only_this = settings._replace(include=(op.name,), wrappers=True, visibility=visibility)
        if visibility != settings.visibility:  # its name may have gone to another op's alias
            model = load_ops(only_this, read_lock(settings.lock), problems).model
        loaded = load_run(only_this, problems, model)
        sections += [_language(op, Build(loaded, it)) for it in loaded.languages.values()]
    print_warnings(problems.found)
    print("\n\n".join("\n".join(lines) for lines in sections))
    return 0


def _find(model: Model, name: str) -> Op:
    try:
        return model.op(name)
    except KeyError:
        pass
    if reason := dict(model.omissions).get(name):
        message, hint = f"{name} is left out, since {reason}", "upgrade bindgen"
    else:
        close = " or ".join(f'"{op}"' for op in _similar(model, name))
        message = f"there is no op {name!r}"
        hint = f"did you mean {close}?" if close else "`bindgen ir` lists the ops"
    raise error("unknown-op", Location("<arguments>"), message, hint)


def _similar(model: Model, name: str) -> list[str]:
    """The ops that are close to `name` in any casing, or have an alias that is."""
    from difflib import get_close_matches

    def fold(text: str) -> str:
        return text.rpartition(".")[2].replace("_", "").lower()

    spellings = {fold(alias.name): op.name for op in model.ops for alias in op.aliases}
    names = [op.name for op in model.ops] + [export.name for export in model.exports]
    spellings |= {fold(it): it for it in names}
    close = get_close_matches(fold(name)[:100], spellings, n=3, cutoff=0.7)
    return list(dict.fromkeys(spellings[spelling] for spelling in close))


def _overview(op: Op, settings: Settings) -> Iterator[str]:
    yield f"{op.name}: {one_line(clean(op.summary))}" if op.summary else op.name
    yield f"  defined at {op.location}"
    if notice := deprecation_notice(op, str):
        yield f"  deprecated: {notice}"
    if op.visibility is Visibility.SKIP and settings.visibility != "all":
        yield "  marked SKIP, so only --visibility all generates it"
    for endpoint in op.endpoints:
        if endpoint.name != op.name and endpoint not in op.aliases:
            is_visible = op.visibility is Visibility.VISIBLE
            reason = "another op has that name" if is_visible else "only visible ops get aliases"
            yield f"  the endpoint {endpoint.name} adds no alias: {reason}"


def _fields(op: Op) -> Iterator[str]:
    origins = dict(op.origins)

    def line(label: str, value: str, field: str) -> Iterator[str]:
        text = one_line(clean(value))
        if text or field in origins:
            short = text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 3] + "..."
            is_ours = field == "summary" and value == bundled_summary(op)
            otherwise = "bindgen's own" if is_ours else "from the op's definition"
            source = f"set at {origins[field]}" if field in origins else otherwise
            yield f"  {label}: {short}  ({source})"

    deprecation = op.deprecation
    values = {
        "visibility": op.visibility.value,
        "endpoint": ", ".join(endpoint.name for endpoint in op.endpoints),
        "arg_order": ", ".join(op.call_order),
        "summary": op.summary,
        "description": op.description,
        "description_prefix": "added" if "description_prefix" in origins else "",
        "description_suffix": "added" if "description_suffix" in origins else "",
        "deprecated": format_value(deprecation is not None) if "deprecated" in origins else "",
        "deprecation_message": deprecation.message if deprecation else "",
        "deprecation_version": str(deprecation.version or "") if deprecation else "",
    }
    yield "Fields"
    for field, value in values.items():
        yield from line(field, value, field)
    groups = (("input", "in_arg", op.inputs), ("attr", "attr", op.attrs))
    for noun, group, members in (*groups, ("output", "out_arg", op.outputs)):
        for member in members:
            owner = f"{group}.{member.name}"
            yield f"  {noun} {member.name}: {_type(member)}"
            if member.api_name != member.name:
                yield from line("  rename_to", member.api_name, f"{owner}.rename_to")
            if isinstance(member, Attr) and member.default is not None:
                yield from line("  default", format_value(member.default), f"{owner}.default_value")
            yield from line("  description", member.description, f"{owner}.description")


def _facts(op: Op) -> Iterator[str]:
    origins, behaviour = dict(op.origins), op.behaviour
    if op.gradient:
        inputs = ", ".join(formula.name for formula in op.gradient.formulas)
        gradient = f"yes, for {inputs}"
    else:
        gradient = "none, so " + (
            "differentiation stops here" if op.stops_gradient else "differentiating it is an error"
        )
    resource = behaviour.resource._asdict().items() if behaviour.resource else ()
    values = {
        "category": op.category,
        "gradient": gradient,
        "operator": f"{op.operator.name}, as {op.operator.text}" if op.operator else "",
        "overwrites": ", ".join(behaviour.overwrites),
        "lends": ", ".join(behaviour.lends),
        "needs_value": ", ".join(behaviour.needs_value),
        "requires": "; ".join(formula.text for formula in behaviour.requires),
        "resource": ", ".join(f"{key} {value}" for key, value in resource if value),
        "functions": "; ".join(map(_function_use, behaviour.functions)),
        "blocks": "true" * behaviour.blocks,
        "reads_only": "true" * behaviour.reads_only,
        "control_flow": "true" * behaviour.is_control_flow,
    }
    yield "Facts"
    for key, value in values.items():
        if value:
            source = f"  (set at {origins[key]})" if key in origins else ""
            yield f"  {key}: {one_line(clean(value))}{source}"
        if key == "gradient" and op.gradient:
            for formula in op.gradient.lets + op.gradient.formulas:
                yield f"    {formula.name}: {one_line(clean(formula.text))}"


def _function_use(use: FunctionUse) -> str:
    def spell(parts: Sequence[Part] | None) -> str:
        return "what is not known" if parts is None else f"[{', '.join(map(_part, parts))}]"

    captures = f", and captures into {use.captures}" if use.captures else ""
    return f"{use.attr} takes {spell(use.arguments)} and returns {spell(use.results)}{captures}"


def _part(part: Part) -> str:
    if part.dtype:
        return part.dtype.label
    return part.name if part.kind is PartKind.INPUT else f"{part.kind.value}({part.name})"


def _model(export: Export) -> Iterator[str]:
    yield f"{export.name}: a SavedModel with the tags {', '.join(map(quote_key, export.tags))}"
    yield f"  read from {export.location}"
    for signature in export.signatures:
        yield f"  signature {quote_key(signature.key)}"
        for noun, ports in (("input", signature.inputs), ("output", signature.outputs)):
            for port in ports:
                yield f"    {noun} {quote_key(port.key)}: {NamedPort('', port).doc}"


def _client(export: Export, build: Build) -> Iterator[str]:
    peer = build.peer()
    yield peer.title
    yield from _declarations(peer.models[export.name])
    yield from _notes(_why(it) for it in build.changes() if it.op == owner_of(export))


def _declarations(symbols: Sequence[Symbol]) -> Iterator[str]:
    for symbol in symbols:
        yield f"  {symbol.name} ({symbol.kind})"
        yield indent(symbol.declaration, "    ")


def _notes(notes: Iterable[str]) -> Iterator[str]:
    if distinct := dict.fromkeys(notes):
        yield "  Names"
        yield from (f"    {note}" for note in distinct)


def _type(member: Arg | Attr) -> str:
    if isinstance(member, Arg):
        element = member.dtype.label if member.dtype else member.type_attr or member.type_list_attr
        return f"list({element})" if member.is_list else str(element)
    kind = f"list({member.kind.value})" if member.is_list else member.kind.value
    if member.role is Role.INFERRED:
        return f"{kind}, inferred from {', '.join(member.inferred_from)}"
    return f"{kind}, {member.role.value}"


def _language(op: Op, build: Build) -> Iterator[str]:
    peer = build.peer()
    yield peer.title
    if op.name in peer.omissions:
        yield f"  left out: {peer.omissions[op.name]}"
    symbols = peer.symbols.get(op.name, ())
    yield from _declarations(symbols)
    changes = [change for change in build.changes() if change.op == op.name]
    notes = list(map(_why, changes))
    if symbols:
        escaped = {change.name.strip("`") for change in changes}
        api_names = {member.name: member.api_name for member in op.members}
        main = symbols[0]
        spellings = [(op.name, main.name.rpartition(".")[2])]
        spellings += [
            (api_names[parameter.wire_name], parameter.name)
            for parameter in main.parameters + main.results
            if parameter.wire_name in api_names and parameter.name
        ]
        notes += [
            f"{source} is spelled {name}: the language's naming style"
            for source, name in spellings
            if source != name and name.strip("`") not in escaped
        ]
    yield from _notes(notes)


def _why(change: Change) -> str:
    outcome = f"becomes {change.name}" if change.name else "is not added"
    return f"{change.wanted or change.key} {outcome}: {_REASONS[change.reason]}"
