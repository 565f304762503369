"""Turns an op into the functions and enums that templates print."""

from typing import TYPE_CHECKING, NamedTuple

from bindgen.backend import AttrKind, Doc, Namer, Op, Role, document, line_comment
from bindgen_swift import layout
from bindgen_swift.body import INDENT, statements
from bindgen_swift.captures import argument_list
from bindgen_swift.enums import EnumView, enums
from bindgen_swift.interface import Interface, Slot
from bindgen_swift.literals import string
from bindgen_swift.names import TYPES, Alias, Names, assign, bare, has_underscore

if TYPE_CHECKING:
    from bindgen_swift.kernels import KernelView

_RETURNS = "throws -> [any TensorProtocol]"


class FunctionView(NamedTuple):
    namespace: str
    name: str
    parameters: list[Slot]
    takes_closures: bool
    doc: str
    attributes: list[str]
    signature: str
    body: list[str]

    @property
    def has_underscore(self) -> bool:
        return has_underscore([self.name, *[slot.name for slot in self.parameters]])


class OpView(NamedTuple):
    op: Op
    interface: Interface
    functions: list[FunctionView]  # the main wrapper first
    options_name: str  # of the type in `Options` that holds the enums
    enums: list[EnumView]
    kernel: "KernelView | None" = None


class _Form(NamedTuple):
    """One overload: with `Function` values, or with closures in their place."""

    generics: list[str]
    parameters: list[Slot]
    arguments: list[str]  # that pass the parameters on to the main wrapper
    takes_closures: bool


def op_view(op: Op, names: Names, namer: Namer) -> OpView:
    options_name = names.options.get(op.name, "")
    enum_views = enums(op, f"{names.options_home}.{options_name}", namer) if options_name else {}
    interface = Interface(op, enum_views, namer, names.add_on)
    slots = interface.results + interface.parameters
    doc = document(op, {slot.member.name: bare(slot.name) for slot in slots}, names.qualified)
    target = names.qualified(op.name)
    main = Alias("Ops", names.wrappers[op.name], deprecated=False)

    functions: list[FunctionView] = []
    forms = _forms(interface)
    for alias in [main, *names.aliases.get(op.name, ())]:
        notice = doc.deprecation or (f"Use {target} instead." if alias.deprecated else None)
        attributes = [f"@available(*, deprecated, message: {string(notice)})"] if notice else []
        if not op.outputs:
            attributes.append("@discardableResult")
        if names.add_on:
            # The SDK under it may wrap the op too, which would make each call ambiguous.
            attributes.append("@_disfavoredOverload")
        for form in forms:
            if functions:
                body = [layout.bracketed(f"{INDENT}try {target}(", form.arguments, ")", INDENT)]
            else:
                body = statements(interface)
            declarations = [slot.declaration for slot in form.parameters]
            head = f"public static func {alias.name}"
            signature = layout.signature(head, form.generics, declarations, interface.result_types)
            text = _doc_text(interface, doc, form, "" if alias is main else target)
            functions.append(
                FunctionView(
                    alias.namespace,
                    alias.name,
                    form.parameters,
                    form.takes_closures,
                    line_comment("  ///", text),
                    attributes,
                    signature,
                    body,
                )
            )
    return OpView(op, interface, functions, options_name, list(enum_views.values()))


def _forms(interface: Interface) -> list[_Form]:
    generics = [generic.declaration for generic in interface.generics.values()]
    slots = interface.parameters
    plain = _Form(generics, slots, [slot.argument(slot.name) for slot in slots], False)
    traced = [a for a in interface.op.attrs if a.kind is AttrKind.FUNC and a.role is Role.REQUIRED]
    if not traced:
        return [plain]

    # By wire name: the closure's type, and the expression that traces it.
    closures: dict[str, tuple[str, str]] = {}
    claims = {attr.name: f"{attr.api_name}_input" for attr in traced if not attr.is_list}
    packs = assign(interface.type_scope, TYPES, claims, "argument")
    arguments = argument_list(interface.op)
    for attr in traced:
        name = interface.names[attr.name]
        if pack := packs.get(attr.name):
            closures[attr.name] = f"(repeat Tensor<each {pack}>) {_RETURNS}", f"Function({name})"
        elif arguments:
            # Swift cannot keep variadic closures in an array, so these take untyped tensors.
            tracing = f"Function.tracing({name}, for: {interface.names[arguments.name]})"
            closures[attr.name] = f"[([AnyTensor]) {_RETURNS}]", tracing
    if not closures:
        return [plain]

    form = _Form(generics + [f"each {pack}: TensorScalar" for pack in packs.values()], [], [], True)
    for slot in slots:
        kind, value = closures.get(slot.member.name, (slot.type, slot.name))
        form.parameters.append(slot._replace(type=kind))
        form.arguments.append(slot.argument(value))
    return [plain, form]


def _doc_text(interface: Interface, doc: Doc, form: _Form, alias_of: str) -> str:
    def item(slot: Slot) -> str:
        return f"  - {bare(slot.name)}: " + _hang(doc.members[slot.member.name], "    ")

    paragraphs = [doc.summary]
    if alias_of:
        return f"{doc.summary}\n\nThis is another name for `{alias_of}`."
    if doc.description:
        paragraphs.append(doc.description)
    if form.takes_closures:
        paragraphs.append("This form traces its closures. See `Function`.")
    if interface.op.has_refs:
        paragraphs.append("This op has ref arguments, so it runs only in a `Session`.")
    lines = ["- Parameters:", *map(item, form.parameters)] if form.parameters else []
    if len(interface.results) == 1:
        lines.append("- Returns: " + _hang(doc.members[interface.op.outputs[0].name], "  "))
    elif interface.results:
        lines += ["- Returns:", *map(item, interface.results)]
    if lines:
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _hang(text: str, indent: str) -> str:
    """Indents later lines, so that they stay in their list item."""
    if "\n" not in text:
        return text
    first, *rest = text.split("\n")
    return "\n".join([first, *[indent + line if line else "" for line in rest]])
