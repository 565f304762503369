"""Gives ops their facts: the bundled ones to TensorFlow's ops from any source, then the user's."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, Location, Problems, suggest
from bindgen.files import files_below, read_bytes
from bindgen.model.examples import lower_example
from bindgen.model.facts import Formula
from bindgen.model.ops import Op, Origin, Role
from bindgen.model.rules.book import RuleBook
from bindgen.model.rules.routines import Helper
from bindgen.model.values import DType
from bindgen.syntax.fields import located
from bindgen.syntax.schema import Proto, parse_binary
from bindgen.syntax.yaml_nodes import Node, read_yaml
from bindgen.tensorflow.fact_keys import FACT_KEYS, operator_symbol, read_helpers, with_fact
from bindgen.tensorflow.lower import Definition, lower
from bindgen_specs import FACTS, SNAPSHOT

#: The value of each key, by op.
Facts = Mapping[str, Mapping[str, Node]]
_SECTIONS = ("format", "overlay", "helpers", "category", "summaries")
_FOLDER = str(FACTS)
_FOR_DOCS = (f"{FACTS}/summaries/", f"{FACTS}/examples/")


class _Bundled(NamedTuple):
    facts: Facts
    helpers: dict[str, Helper]
    summaries: dict[str, tuple[str, str]]  # each op's category and summary


@cache
def _bundled(for_docs: bool = False) -> _Bundled:
    """What only docs need is read apart, since a run over custom ops does without it."""
    problems = Problems()
    helpers: dict[str, Helper] = {}
    facts: dict[str, dict[str, Node]] = defaultdict(dict)
    summaries = {}
    for path in sorted(files_below(_FOLDER)):
        if path.startswith(_FOR_DOCS) != for_docs:
            continue
        top = read_yaml(path, problems).fields(_SECTIONS, problems)
        for name, summary in top["summaries"].mapping().items() if "summaries" in top else ():
            summaries[name] = top["category"].text(), summary.text()
        helpers |= read_helpers(top["helpers"], problems) if "helpers" in top else {}
        for name, entry in top["overlay"].mapping().items() if "overlay" in top else ():
            facts[name] |= entry.fields(FACT_KEYS, problems)
    problems.raise_errors()
    return _Bundled(dict(facts), helpers, summaries)


@cache
def _bundled_definitions() -> dict[str, Definition]:
    place = located(Location(path := str(SNAPSHOT)))
    messages = parse_binary("OpList", read_bytes(path), path).op
    return {message.name: Definition(message, place) for message in messages}


def add_facts(
    ops: dict[str, Op],
    unlayered: Mapping[str, Op],
    definitions: Mapping[str, Definition],
    facts: Facts,
    helpers: Mapping[str, Helper],
    problems: Problems,
) -> RuleBook:
    """Changes `ops`. `facts` and `helpers` are the user's, and are checked."""
    bundled = _bundled()
    strangers, altered = set(), []
    for name in ops.keys() & _bundled_definitions().keys():
        own, known = definitions[name].message, _bundled_definitions()[name].message
        differs = own.SerializeToString() != known.SerializeToString()
        if differs and _args(own) != _args(known):
            strangers.add(name)
            continue
        ops[name] = with_bundled_facts(ops[name])
        if differs and _attrs(own) != _attrs(known):
            altered.append(name)
    for name, keys in facts.items():
        for key, node in keys.items() if name in ops else ():
            with problems:
                op = with_fact(ops[name], key, node, problems)
                ops[name] = op._replace(origins=(*op.origins, Origin(key, node.key_location)))

    def find(name: str) -> Op | None:
        is_own = name in ops and (name not in strangers or name in facts)
        return ops[name] if is_own else _bundled_op(name)

    operators = {
        operator_symbol(keys["operator"]): name
        for source in (bundled.facts, facts)
        for name, keys in source.items()
        if "operator" in keys and (found := find(name)) and found.operator
    }

    def users_helpers(formula: Formula) -> Mapping[str, Helper]:
        """A user's helper must not change a bundled rule, and a new bundled one not theirs."""
        return {} if formula.location.file.startswith(_FOLDER) else helpers

    book = RuleBook(
        find, unlayered, {*ops, *_bundled_definitions()}, bundled.helpers, users_helpers, operators
    )
    for name in altered:
        # The gradient may depend on an attr that only this version of the op has.
        if ops[name].gradient and "gradient" not in facts.get(name, ()):
            try:
                book.gradient(ops[name])
            except BindgenError:
                ops[name] = ops[name]._replace(gradient=None)
    for name, keys in facts.items():
        if name in ops:
            check_rules(book, ops[name], keys, problems)
    return book


def check_rules(book: RuleBook, op: Op, keys: Mapping[str, Node], problems: Problems) -> None:
    with problems:
        if "gradient" in keys and op.gradient:
            book.gradient(op)
    with problems:
        if "requires" in keys:
            book.guard(op)
    with problems:
        if "operator" in keys and op.operator:
            book.operator(op)
    for example in op.examples if "examples" in keys else ():
        with problems:
            lower_example(op, example, book.find)
    if "resource" in keys and (resource := op.behaviour.resource):
        for name in filter(None, (resource.twin, resource.freed_by)):
            location = keys["resource"].location
            if not (other := book.find(name)):
                hint = suggest(name, _bundled_definitions(), "`bindgen ir` lists the ops")
                problems.error("unknown-op", location, f'there is no op "{name}"', hint)
            elif lack := _twin_lacks(op, other) if resource.twin else _freer_lacks(other):
                message = f"{name} cannot {'stand in for' if resource.twin else 'free'} {op.name}"
                problems.error("invalid-value", location, message, f"name an op {lack}")


def _twin_lacks(op: Op, twin: Op) -> str:
    def shape(it: Op) -> object:
        return [[(arg.dtype, arg.is_list) for arg in args] for args in (it.inputs, it.outputs)]

    required = {attr.name for attr in twin.attrs_with(Role.REQUIRED)}
    fits = shape(op) == shape(twin) and required <= {attr.name for attr in op.attrs}
    if fits and not twin.behaviour.resource and twin.name != op.name:
        return ""
    return "with the same inputs and outputs, no other required attr, and no `resource` key"


def _freer_lacks(op: Op) -> str:
    takes_handle = [(arg.dtype, arg.is_list) for arg in op.inputs] == [(DType.RESOURCE, False)]
    fits = takes_handle and not op.attrs_with(Role.REQUIRED)
    return "" if fits else "that needs only the resource's handle"


def bundled_summary(op: Op) -> str:
    """Our own words for one of TensorFlow's ops, whichever summary the sources gave it."""
    if not op.category:
        return ""
    category, summary = _bundled(for_docs=True).summaries.get(op.name, ("", ""))
    return summary if category == op.category else ""


def _args(message: Proto) -> list[list[tuple[str, bool]]]:
    return [
        [(arg.name, bool(arg.number_attr or arg.type_list_attr)) for arg in args]
        for args in (message.input_arg, message.output_arg)
    ]


def _attrs(message: Proto) -> set[tuple[str, str]]:
    return {(attr.name, attr.type) for attr in message.attr}


def with_bundled_facts(op: Op) -> Op:
    docs = _bundled(for_docs=True)
    category, summary = docs.summaries.get(op.name, ("", ""))
    op = op._replace(category=category, summary=op.summary or summary)
    return _with_facts(_with_facts(op, docs.facts), _bundled().facts)


def _with_facts(op: Op, facts: Facts) -> Op:
    for key, node in facts.get(op.name, {}).items():
        # Another version of TensorFlow may lack what a fact names.
        with suppress(BindgenError):
            op = with_fact(op, key, node, Problems())
    return op


@cache
def _bundled_op(name: str) -> Op | None:
    definition = _bundled_definitions().get(name)
    op = definition and lower(definition, Problems())
    return _with_facts(op, _bundled().facts) if isinstance(op, Op) else None
