"""Names the typed client of each model: its type, methods, inputs and outputs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from bindgen.emit.naming import Namer, Rules, Scope
from bindgen.model.exports import Export, Port, Signature
from bindgen.model.values import format_value


class ClientRules(NamedTuple):
    """How a language spells the names of a client."""

    types: Rules  # all of a target's clients and their support types share one scope
    methods: Rules
    inputs: Rules
    outputs: Rules
    #: The source text for the name of a signature's support type, by the type's role.
    #: `{model}` and `{signature}` stand for the emitted names.
    support_types: Mapping[str, str]
    #: Likewise for the declarations that a client has once, such as a function that loads it.
    companions: Mapping[str, str] = {}
    identity: Callable[[str], str] = str


class NamedPort(NamedTuple):
    name: str
    port: Port

    @property
    def doc(self) -> str:
        """One line of ASCII without markup, such as `float [?, 2], with a default`."""
        return self.port.describe() + ", with a default" * self.port.has_default


class Method(NamedTuple):
    name: str
    signature: Signature
    inputs: tuple[NamedPort, ...]
    outputs: tuple[NamedPort, ...]
    types: Mapping[str, str]  # by role, as in `ClientRules.support_types`


class Client(NamedTuple):
    name: str
    export: Export
    methods: tuple[Method, ...]
    companions: Mapping[str, str]  # by role


def quote_key(key: str) -> str:
    """A key as a comment or a message may show it: quoted, on one line of ASCII."""
    return format_value(key.encode())


def owner_of(export: Export) -> str:
    """Stands where an op's name would in the keys of a scope. No op's name has a space."""
    return f"model {export.name}"


def name_clients(exports: Sequence[Export], namer: Namer, rules: ClientRules) -> dict[str, Client]:
    """By the model's name. Every name is public, so the name lock pins it."""
    if not exports:
        return {}
    types = namer.scope("models", rules.identity)
    names = types.assign(rules.types, {owner_of(export): export.name for export in exports})
    return {
        export.name: _Naming(export, namer, rules).client(names[owner_of(export)], types)
        for export in exports
    }


class _Naming(NamedTuple):
    export: Export
    namer: Namer
    rules: ClientRules

    def client(self, name: str, types: Scope) -> Client:
        signatures, owner = self.export.signatures, owner_of(self.export)
        names = self._assign("methods", self.rules.methods, (it.key for it in signatures))
        claims = {
            f"{owner}.{role} of {key}": source.format(model=name, signature=method)
            for key, method in names.items()
            for role, source in self.rules.support_types.items()
        }
        companions = {f"{owner}.{role}": role for role in self.rules.companions}
        for key, role in companions.items():
            claims[key] = self.rules.companions[role].format(model=name)
        support = types.assign(self.rules.types, claims)
        methods = (
            Method(
                names[it.key],
                it,
                self._ports(f"inputs of {it.key}", self.rules.inputs, it.inputs),
                self._ports(f"outputs of {it.key}", self.rules.outputs, it.outputs),
                {role: support[f"{owner}.{role} of {it.key}"] for role in self.rules.support_types},
            )
            for it in signatures
        )
        named = {role: support[key] for key, role in companions.items()}
        return Client(name, self.export, tuple(methods), named)

    def _ports(self, label: str, rules: Rules, ports: Sequence[Port]) -> tuple[NamedPort, ...]:
        names = self._assign(label, rules, (port.key for port in ports))
        return tuple(NamedPort(names[port.key], port) for port in ports)

    def _assign(self, label: str, rules: Rules, keys: Iterable[str]) -> dict[str, str]:
        owner = owner_of(self.export)
        claims = {f"{owner}.{key}": key for key in keys}
        names = self.namer.scope(f"{owner}: {label}", self.rules.identity).assign(rules, claims)
        return {key: names[claim] for claim, key in claims.items()}
