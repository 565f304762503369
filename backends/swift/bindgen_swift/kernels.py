"""The protocol that an op's kernel conforms to, and the functions that register one."""

from typing import NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    KernelArg,
    KernelPlan,
    Model,
    Namer,
    Op,
    Rules,
    Unsupported,
    pascal,
    plan_kernel,
)
from bindgen_swift import layout
from bindgen_swift.interface import Interface, Slot
from bindgen_swift.literals import literal, string
from bindgen_swift.names import VALUES, bare, has_underscore

# No other type ends in Kernel, so these stems need no reserved words.
_STEMS = Rules(pascal)
# A wrapper takes whatever converts, and a kernel receives the one type that it converts to.
_RECEIVED = {
    "any BytesConvertible": "ByteString",
    "any TensorProtocol": "AnyTensor",
    "any TensorSource": "AnyTensor",
}
_DEVICE = 'device: String = "CPU"'


class Registrar(NamedTuple):
    """A function of `Kernels`."""

    doc: str
    signature: str
    types: str  # the dictionary of type constraints
    create: list[str]
    compute: list[str]


class KernelInterface(NamedTuple):
    protocol: str
    associated_types: list[str]
    initializer: str
    compute: str
    member: str  # of `KernelDefinition`
    definition: list[str]  # the arguments that make it
    registrars: tuple[Registrar, Registrar]  # for a type, and for a function


class KernelView(NamedTuple):
    op: Op
    register: str
    has_underscore: bool
    interface: KernelInterface | None
    obstacle: str = ""  # why there is no interface, as a literal


def kernel_names(model: Model, namer: Namer) -> dict[str, str]:
    """The stem of `<stem>Kernel` and `register<stem>`, for every op."""
    return namer.scope("Kernels").assign(_STEMS, {op.name: op.name for op in model.ops})


def kernel_view(wrapper: Interface, stem: str, member: str, refused: dict[str, str]) -> KernelView:
    op, register = wrapper.op, f"register{stem}"
    is_odd = has_underscore([register, member, *wrapper.names.values()])
    try:
        definition = _definition(op, plan_kernel(op), member)
    except Unsupported as reason:
        refused[op.name] = str(reason)
        return KernelView(op, register, is_odd, None, string(str(reason)))

    kernel = _Kernel(wrapper, f"{stem}Kernel", f"public static func {register}")
    interface = KernelInterface(
        kernel.protocol,
        kernel.generics,
        layout.signature("init", [], [slot.declaration for slot in kernel.attrs], []),
        kernel.compute_requirement(),
        member,
        definition,
        (kernel.type_registrar(), kernel.function_registrar()),
    )
    return KernelView(op, register, is_odd, interface)


class _Kernel:
    def __init__(self, wrapper: Interface, protocol: str, head: str) -> None:
        self.wrapper, self.protocol, self.head = wrapper, protocol, head
        self.generics = [generic.declaration for generic in wrapper.generics.values()]
        self.parameters = [_received(slot) for slot in wrapper.parameters]
        self.inputs = [slot for slot in self.parameters if isinstance(slot.member, Arg)]
        self.attrs = [
            slot
            for slot in self.parameters
            if isinstance(slot.member, Attr) and slot.member.name not in wrapper.generics
        ]
        self.results = [
            slot.argument("[any TensorProtocol]" if slot.type == "[AnyTensor]" else slot.type)
            for slot in wrapper.results
        ]
        key = "the kernel's context"
        fallbacks = {key: ["kernel_context"]}
        self.context = wrapper.value_scope.assign(VALUES, {key: "context"}, fallbacks)[key]

    def compute_requirement(self) -> str:
        parameters = [slot.declaration for slot in self.inputs]
        parameters.append(f"{self.context}: inout KernelContext")
        return layout.signature("func compute", [], parameters, self.results)

    def type_registrar(self) -> Registrar:
        generic, parameters = f"Kernel: {self.protocol}", ["_ kernel: Kernel.Type", _DEVICE]
        attrs = [slot.argument(self._read_attr(slot)) for slot in self.attrs]
        inputs = [slot.argument(self._read_input(slot)) for slot in self.inputs]
        return Registrar(
            "a kernel for the types that `kernel` has",
            layout.signature(self.head, [generic], parameters, []),
            self._types("Kernel."),
            [layout.bracketed("      let instance = try Kernel(", attrs, ")", "      ")],
            self._compute("instance.compute", [*inputs, f"{self.context}: &context"]),
        )

    def function_registrar(self) -> Registrar:
        create, arguments = [], []
        for index, slot in enumerate(self.parameters):
            if slot in self.inputs:
                arguments.append(self._read_input(slot))
            elif slot in self.attrs:
                create.append(f"      let value{index}: {slot.type} = try {self._read_attr(slot)}")
                arguments.append(f"value{index}")
            else:
                arguments.append(f"{self.wrapper.generics[slot.member.name].name}.self")
        function = layout.bracketed(
            "compute: @escaping @Sendable (",
            [f"_ {slot.name}: {slot.type}" for slot in self.parameters],
            f") throws -> {layout.tuple_type(self.results or ['Void'])}",
            "    ",
        )
        if "\n" in function:
            function = "compute:\n      " + function.removeprefix("compute: ").replace("\n", "\n  ")
        return Registrar(
            "a function of its inputs and attributes as a kernel",
            layout.signature(self.head, self.generics, [_DEVICE, function], []),
            self._types(""),
            create,
            self._compute("compute", arguments),
        )

    def _types(self, owner: str) -> str:
        generics = self.wrapper.generics
        pairs = [f'"{attr}": {owner}{generic.name}.dataType' for attr, generic in generics.items()]
        return f"[{', '.join(pairs) or ':'}]"

    def _read_attr(self, slot: Slot) -> str:
        name, method = slot.member.name, "value"
        if name in self.wrapper.enums:
            method = "options" if slot.member.is_list else "option"
        return f'attributes.{method}("{name}")'

    def _read_input(self, slot: Slot) -> str:
        arg = slot.member
        assert isinstance(arg, Arg)
        method = "mixed" if arg.type_list_attr else "list" if arg.is_list else "tensor"
        return f"context.{method}(argument: {self.wrapper.op.inputs.index(arg)})"

    def _compute(self, callee: str, arguments: list[str]) -> list[str]:
        indent, results = " " * 8, self.wrapper.results
        head = f"{indent}{'let result = ' if results else ''}try {callee}("
        lines = [layout.bracketed(head, arguments, ")", indent)]
        for index, slot in enumerate(results):
            label = "list" if slot.member.is_list else "tensor"
            value = f"result.{index}" if slot.labelled else "result"
            lines.append(f"{indent}try context.set(argument: {index}, {label}: {value})")
        return lines


def _received(slot: Slot) -> Slot:
    item = slot.type.strip("[]?")
    return slot._replace(
        type=slot.type.rstrip("?").replace(item, _RECEIVED.get(item, item)), default=None
    )


def _definition(op: Op, plan: KernelPlan, member: str) -> list[str]:
    inputs, outputs = ([_argument(it) for it in args] for args in (plan.inputs, plan.outputs))
    return [
        string(op.name),
        layout.array("inputs: ", inputs, "    "),
        layout.array("outputs: ", outputs, "    "),
        layout.array("attributes: ", [string(text) for text in plan.attrs], "    "),
        f"isStateful: {literal(op.is_stateful)}",
        f"shapeFunction: {{ KernelDefinition.{bare(member)}.inferShapes($0, $1) }}",
    ]


def _argument(arg: KernelArg) -> str:
    fields = [string(arg.declaration)]
    if arg.length_attr:
        fields.append(f'length: "{arg.length_attr}"')
    if arg.dims is not None:
        fields.append(f"shape: .fixed({literal(arg.dims)})")
    elif arg.shaped_like is not None:
        fields.append(f"shape: .sameAs(input: {arg.shaped_like})")
    return f"Argument({', '.join(fields)})"
