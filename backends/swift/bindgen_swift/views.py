"""Turns an op into the functions and enums that templates print."""

from typing import TYPE_CHECKING, NamedTuple

from bindgen.backend import AttrKind, Doc, Namer, Op, PartKind, Role, document, line_comment
from bindgen_swift import layout
from bindgen_swift.body import INDENT, statements
from bindgen_swift.comments import without_html
from bindgen_swift.enums import EnumView, enums
from bindgen_swift.interface import Form, Interface, Slot
from bindgen_swift.literals import string
from bindgen_swift.names import TYPES, Alias, Names, assign, bare, has_underscore
from bindgen_swift.operands import operand_forms

if TYPE_CHECKING:
    from bindgen_swift.kernels import KernelView

_RETURNS = "throws -> [any TensorProtocol]"


class FunctionView(NamedTuple):
    namespace: str
    name: str
    parameters: list[Slot]
    takes: str  # as in `Form`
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


def op_view(op: Op, names: Names, namer: Namer, rulebook: str) -> OpView:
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
        for form in forms:
            is_extra = form.takes == "operands" and not interface.paired
            if is_extra and alias.deprecated:
                continue
            # The SDK under an add-on may wrap the op too, which would make each call ambiguous.
            marks = ["@_disfavoredOverload"] if is_extra or names.add_on else []
            if functions:
                body = [layout.bracketed(f"{INDENT}try {target}(", form.arguments, ")", INDENT)]
            else:
                body = statements(interface, rulebook)
            declarations = [slot.declaration for slot in form.parameters]
            head = f"public static func {alias.name}"
            signature = layout.signature(head, form.generics, declarations, form.results)
            text = _doc_text(interface, doc, form, "" if alias is main else target)
            functions.append(
                FunctionView(
                    alias.namespace,
                    alias.name,
                    form.parameters,
                    form.takes,
                    line_comment("  ///", without_html(text)),
                    attributes + marks,
                    signature,
                    body,
                )
            )
    return OpView(op, interface, functions, options_name, list(enum_views.values()))


def _forms(interface: Interface) -> list[Form]:
    generics = [generic.declaration for generic in interface.generics.values()]
    slots = interface.parameters
    plain = Form(generics, slots, [it.argument(it.name) for it in slots], interface.result_types)
    traced = [a for a in interface.op.attrs if a.kind is AttrKind.FUNC and a.role is Role.REQUIRED]
    if not traced:
        return [plain, *operand_forms(interface)]

    # By wire name: the closure's type, and the expression that traces it.
    closures: dict[str, tuple[str, str]] = {}
    claims = {attr.name: f"{attr.api_name}_input" for attr in traced if not attr.is_list}
    packs = assign(interface.type_scope, TYPES, claims, "argument")
    parts = {use.attr: use.arguments or () for use in interface.plan.functions}
    for attr in traced:
        name = interface.names[attr.name]
        if pack := packs.get(attr.name):
            closures[attr.name] = (
                f"(repeat Tensor<each {pack}>) {_RETURNS}",
                f"Function({name}).temporary",
            )
        elif [part.kind for part in parts[attr.name]] == [PartKind.INPUT]:
            # Swift cannot keep variadic closures in an array, so these take untyped tensors.
            tracing = f"Function.tracing({name}, for: {interface.names[parts[attr.name][0].name]})"
            closures[attr.name] = f"[([AnyTensor]) {_RETURNS}]", tracing
    if not closures:
        return [plain]

    generics = generics + [f"each {pack}: TensorScalar" for pack in packs.values()]
    form = Form(generics, [], [], interface.result_types, "closures")
    for slot in slots:
        kind, value = closures.get(slot.member.name, (slot.type, slot.name))
        form.parameters.append(slot._replace(type=kind))
        form.arguments.append(slot.argument(value))
    return [plain, form]


def _doc_text(interface: Interface, doc: Doc, form: Form, alias_of: str) -> str:
    def item(slot: Slot) -> str:
        return f"  - {bare(slot.name)}: " + _hang(doc.members[slot.member.name], "    ")

    paragraphs = [doc.summary]
    if alias_of:
        return f"{doc.summary}\n\nThis is another name for `{alias_of}`."
    if form.takes == "operands":
        return f"{doc.summary}\n\nThis form takes variables and Swift values in place of tensors."
    if doc.description:
        paragraphs.append(doc.description)
    if form.takes:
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
