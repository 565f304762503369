"""Swift's naming rules, and the names that span ops."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from bindgen.backend import (
    AttrKind,
    Model,
    Namer,
    Op,
    Rules,
    Scope,
    alias_namespaces,
    camel,
    pascal,
    words,
)
from bindgen_swift.scalars import SCALARS

KEYWORDS = frozenset(
    """as associatedtype await borrowing break case catch class consuming continue default defer
    deinit do each else enum extension fallthrough false fileprivate for func guard if import in
    internal is isolated let nil nonisolated operator precedencegroup private protocol public repeat
    rethrows return sending static struct subscript super switch throw throws true try typealias
    unsafe var where while""".split()
)
# Backticks do not help these: `x.self` and `x.init` keep their meaning, and `inout` is no label.
_UNESCAPABLE = frozenset({"self", "init", "inout"})
#: The types that generated code names, which a nested type or generic parameter would hide.
TYPES_IN_USE = frozenset(
    """Any AnyObject AnyTensor Bool ByteString BytesConvertible Call DataType Effect Function Int
    KernelContext Ops Options Protocol RawValue Self Sendable String StringOption Tensor
    TensorLiteral TensorProtocol TensorShape TensorSource Type Void Int64Operand ResourceOperand
    TensorOperand""".split()
) | set(SCALARS.values())


def _backtick(name: str) -> str:
    return f"`{name}`"


@cache
def bare(name: str) -> str:
    """A name as it is written after a dot or as a label, where keywords need no backticks."""
    return name.strip("`")


@cache
def _type_casing(source: str) -> str:
    name = pascal(source)
    # Only the constraint protocols end in Scalar, so nothing hides one.
    return f"{name}Type" if name.endswith("Scalar") else name


@cache
def _case_casing(source: str) -> str:
    """`NCHW_VECT_C` gives `nchwVectC`."""
    return camel("_".join([word.lower() if word.isupper() else word for word in words(source)]))


VALUES = Rules(camel, KEYWORDS, _UNESCAPABLE, _backtick)
TUPLE_LABELS = Rules(camel, reserved=_UNESCAPABLE | {"let", "var"})
TYPES = Rules(_type_casing, reserved=TYPES_IN_USE, digit_prefix="T")
CASES = Rules(
    _case_casing,
    KEYWORDS,
    _UNESCAPABLE | {"allCases", "byteString", "hashValue", "rawValue"},
    _backtick,
)


def assign(scope: Scope, rules: Rules, claims: Mapping[str, str], noun: str) -> dict[str, str]:
    """Names the claims. A reserved name gets `noun` appended, as Swift names hold no underscore."""
    if not claims:
        return {}
    fallbacks = {
        key: [f"{source}_{noun}", f"{source}_{noun}2"]
        for key, source in claims.items()
        if rules.casing(source) in rules.reserved
    }
    return scope.assign(rules, claims, fallbacks)


def has_underscore(names: Iterable[str]) -> bool:
    """Such a name, which only a collision gives, needs an exemption from swift-format."""
    return "_" in "".join([name[1:] for name in names])


def has_enum(op: Op) -> bool:
    return any(attr.allowed and attr.kind is AttrKind.STRING for attr in op.attrs)


class Alias(NamedTuple):
    namespace: str  # `Ops`, or a type nested in it
    name: str
    deprecated: bool


class Names:
    """The wrapper, aliases and `Options` namespace of every op in the model."""

    def __init__(self, model: Model, namer: Namer, add_on: str = "") -> None:
        #: The module of an add-on, which marks the types that the SDK under it may also declare.
        self.add_on = add_on
        #: The type that holds each op's enums.
        self.options_home = _home("Options", add_on)
        claims = {op.name: op.name for op in model.ops}
        self.wrappers = assign(namer.scope("Ops", bare), VALUES, claims, "op")
        claims = {op.name: op.name for op in model.ops if has_enum(op)}
        self.options = assign(namer.scope("Options"), TYPES, claims, "op")
        self.aliases: dict[str, list[Alias]] = {}

        root = _home("Ops", add_on)
        for path, members in alias_namespaces(model.ops, _namespace_part):
            namespace = ".".join([root, *path]) if path else "Ops"
            by_key = {f"{it.op.name}.{it.endpoint.name}": it for it in members}
            claims = {key: _alias_source(it.leaf) for key, it in by_key.items()}
            for key, name in sorted(namer.scope(namespace, bare).offer(VALUES, claims).items()):
                alias = Alias(namespace, name, by_key[key].endpoint.deprecated)
                self.aliases.setdefault(by_key[key].op.name, []).append(alias)

    def qualified(self, op_name: str) -> str:
        return f"Ops.{bare(self.wrappers[op_name])}"


def _alias_source(leaf: str) -> str:
    return f"{leaf}_op" if camel(leaf) in VALUES.reserved else leaf


def _namespace_part(part: str) -> str:
    name = _type_casing(part)
    if not name[:1].isalpha():
        name = f"Ops{name}"
    return f"{name}Ops" if name in TYPES_IN_USE else name


def _home(root: str, add_on: str) -> str:
    return f"{root}.{_namespace_part(add_on)}" if add_on else root
