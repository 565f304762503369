"""Sorts the ops' aliases into a tree of namespaces."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bindgen.emit.naming import Rules
from bindgen.emit.plugin import Context
from bindgen.model.ops import Endpoint, Op, Role

Path: TypeAlias = tuple[str, ...]


class AliasClaim(NamedTuple):
    op: Op
    endpoint: Endpoint
    leaf: str  # the endpoint's name without its namespaces


def alias_namespaces(
    ops: Iterable[Op],
    spell: Callable[[str], str],
    name_children: Callable[[Path, Sequence[str]], Mapping[str, str]] | None = None,
) -> Iterator[tuple[Path, list[AliasClaim]]]:
    """Each namespace with its aliases, parents first. Parts that `spell` alike are one namespace.

    `name_children` may rename the namespaces inside one, and runs before that one is yielded.
    """

    def visit(path: Path, claims: list[AliasClaim]) -> Iterator[tuple[Path, list[AliasClaim]]]:
        deeper = defaultdict(list)
        for claim in claims:
            head, dot, rest = claim.leaf.partition(".")
            if dot:
                deeper[spell(head)].append(claim._replace(leaf=rest))
        parts = sorted(deeper)
        names = name_children(path, parts) if name_children and parts else {}
        yield path, [claim for claim in claims if "." not in claim.leaf]
        for part in parts:
            yield from visit((*path, names.get(part, part)), deeper[part])

    return visit((), [AliasClaim(op, it, it.name) for op in ops for it in op.aliases])


class Alias(NamedTuple):
    op: str
    namespace: Path
    name: str
    variant: str  # the options' suffix, or "" for an alias of the plain wrapper
    is_deprecated: bool


class Aliases:
    """Names the aliases of all ops, for a language with nested namespaces.

    Those outside any namespace join the public scope `label`, so name the wrappers there first.
    Where an op's optional attrs need a second function, `options_suffix` ends its aliases.
    """

    def __init__(
        self, context: Context, label: str, rules: Rules, options_suffix: str = ""
    ) -> None:
        namer = context.names

        def variants(op: Op) -> list[str]:
            return ["", options_suffix] if options_suffix and op.attrs_with(Role.OPTIONAL) else [""]

        def name_children(path: Path, parts: Sequence[str]) -> Mapping[str, str]:
            scope = namer.scope("/".join((label, *path, "")))
            return scope.assign(rules, dict(zip(parts, parts, strict=True)))

        self.all: list[Alias] = []
        for path, claims in alias_namespaces(context.model.ops, rules.casing, name_children):
            keyed = {
                f"{claim.op.name}.{claim.leaf}.{variant}": (claim, variant)
                for claim in claims
                for variant in variants(claim.op)
            }
            wanted = {key: f"{claim.leaf} {variant}" for key, (claim, variant) in keyed.items()}
            for key, name in namer.scope("/".join((label, *path))).offer(rules, wanted).items():
                (op, endpoint, _), variant = keyed[key]
                self.all.append(Alias(op.name, path, name, variant, endpoint.deprecated))

    def namespaces(self, ops: Collection[str]) -> Iterator[tuple[Path, list[Alias], list[str]]]:
        """The root and each namespace that these ops need, with its aliases and its children."""
        members: dict[Path, list[Alias]] = defaultdict(list, {(): []})
        children: dict[Path, set[str]] = defaultdict(set)
        for alias in (it for it in self.all if it.op in ops):
            members[alias.namespace].append(alias)
            for depth, part in enumerate(alias.namespace):
                children[alias.namespace[:depth]].add(part)
        return ((it, members[it], sorted(children[it])) for it in sorted({*members, *children}))
