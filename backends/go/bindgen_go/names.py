"""Go's naming rules, and every name that spans ops. Packages op and eager share these names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bindgen.backend import (
    AliasClaim,
    AttrKind,
    Model,
    Namer,
    Op,
    Role,
    Rules,
    alias_namespaces,
    camel,
    format_value,
    pascal,
    words,
)


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_KEYWORDS = _names(
    "break case chan const continue default defer else fallthrough for func go goto if import "
    "interface map package range return select struct switch type var"
)
_RUNTIME = _names(
    "Capture Const Func Gradients NewFunc NewScope NewScopeWithGraph NewShapedFunc Scope "
    "SparseGradients WithGradient"
)
# What the bodies of wrappers mention.
_BODY = _names(
    "addNode addRefNode append attrs bool ctx eager err false float32 int64 len math "
    "nameResource nil node op option optional optionalAttr scope string tf true"
)
# Folders and package names that Go's tools treat specially or refuse, as Windows does.
_SPECIAL_PACKAGES = _names("aux con documentation init internal main nul prn testdata vendor") | {
    f"{device}{digit}" for device in ("com", "lpt") for digit in range(10)
}

LOCAL = Rules(camel, _KEYWORDS, _BODY, digit_prefix="n")
_EXPORTED = Rules(pascal, reserved=_RUNTIME, digit_prefix="Op")
_DERIVED = Rules(str, reserved=_RUNTIME)
_PACKAGE = Rules(
    lambda name: "".join(words(name)).lower(), _KEYWORDS, _SPECIAL_PACKAGES, digit_prefix="n"
)


class Alias(NamedTuple):
    namespace: tuple[str, ...]  # the folders of its package, under op or eager
    name: str
    is_deprecated: bool
    #: Its package's name for each option type, option and constant of the op, if it has its own.
    companions: Mapping[str, str]


class Constant(NamedTuple):
    attr: str
    name: str
    value: bytes


class Names:
    """Ops outrank option types, then option functions, enum constants and aliases."""

    def __init__(self, model: Model, namer: Namer) -> None:
        self._namer = namer
        scope = namer.scope("package")
        self.functions = scope.assign(
            _EXPORTED,
            {op.name: op.name for op in model.ops},
            {op.name: [op.name + "Op"] for op in model.ops},
        )
        types, options, constants = {}, {}, {}
        for op in model.ops:
            function = self.functions[op.name]
            for attr in op.attrs:
                if attr.role is Role.INFERRED:
                    continue
                stem = function + pascal(attr.api_name)
                if attr.role is Role.OPTIONAL:
                    types[f"{op.name}.(option type)"] = function + "Attr"
                    options[f"{op.name}.{attr.name}"] = stem
                for value in attr.allowed if attr.kind is AttrKind.STRING else ():
                    assert isinstance(value, bytes)
                    spelling = pascal(value.decode("latin-1")) or "Empty"
                    constants[_constant_key(op, attr.name, value)] = stem + spelling
        self._derived = {
            **scope.assign(_DERIVED, types, {key: [name + "s"] for key, name in types.items()}),
            **scope.assign(_DERIVED, options, {k: [n + "Option"] for k, n in options.items()}),
            **scope.assign(_DERIVED, constants),
        }
        self.aliases: dict[str, list[Alias]] = defaultdict(list)
        for namespace, claims in alias_namespaces(model.ops, _PACKAGE.casing, self._name_folders):
            self._name_aliases(namespace, claims)

    def option_type(self, op: Op) -> str:
        """Empty for an op without optional attrs."""
        return self._derived.get(f"{op.name}.(option type)", "")

    def option(self, op: Op, attr: str) -> str:
        return self._derived[f"{op.name}.{attr}"]

    def constants(self, op: Op) -> list[Constant]:
        return [
            Constant(attr.name, self._derived[_constant_key(op, attr.name, value)], value)
            for attr in op.attrs
            if attr.kind is AttrKind.STRING
            for value in dict.fromkeys(attr.allowed)
            if isinstance(value, bytes)
        ]

    def _name_folders(self, namespace: tuple[str, ...], parts: Sequence[str]) -> dict[str, str]:
        scope = self._namer.scope("/".join(("package", *namespace)) + " folders")
        return scope.assign(_PACKAGE, {part: part for part in parts})

    def _name_aliases(self, namespace: tuple[str, ...], claims: Sequence[AliasClaim]) -> None:
        scope = self._namer.scope("/".join(("package", *namespace)))
        by_key = {f"{it.op.name}.(alias {it.endpoint.name})": it for it in claims}
        rules = Rules(pascal, digit_prefix="Op") if namespace else _EXPORTED
        names = scope.offer(rules, {key: claim.leaf for key, claim in by_key.items()})
        # A namespace has its own options and constants, named as the op's are after the op.
        wanted = {
            f"{key} {own}": name + own.removeprefix(self.functions[by_key[key].op.name])
            for key, name in (names.items() if namespace else ())
            for own in self._companions(by_key[key].op)
        }
        given = scope.assign(Rules(str), wanted, {k: [n + "Option"] for k, n in wanted.items()})
        for key, name in names.items():
            op, endpoint, _ = by_key[key]
            own = {it: given[f"{key} {it}"] for it in self._companions(op)} if namespace else {}
            self.aliases[op.name].append(Alias(namespace, name, endpoint.deprecated, own))

    def _companions(self, op: Op) -> list[str]:
        options = [self.option(op, attr.name) for attr in op.attrs_with(Role.OPTIONAL)]
        constants = [constant.name for constant in self.constants(op)]
        return [*filter(None, [self.option_type(op)]), *options, *constants]


def _constant_key(op: Op, attr: str, value: bytes) -> str:
    return f"{op.name}.{attr}={format_value(value)}"
