"""Decides the source of the `kernels` module: an interface for each op that gets one."""

from collections.abc import Sequence
from typing import NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    AttrKind,
    Context,
    DType,
    KernelArg,
    KernelPlan,
    Op,
    Symbol,
    Unsupported,
    document,
    plan_kernel,
)
from bindgen_python import literals
from bindgen_python.layout import WIDTH, bracket, explode, export_order, import_order, tuple_of
from bindgen_python.modules import import_line
from bindgen_python.naming import KERNEL_ATTRS, KERNEL_PARAMETERS, KernelNames
from bindgen_python.views import arg_source

_ATTR_TYPES = {
    AttrKind.STRING: "bytes",
    AttrKind.INT: "int",
    AttrKind.FLOAT: "float",
    AttrKind.BOOL: "bool",
    AttrKind.TYPE: "DType",
    AttrKind.SHAPE: "tuple[int, ...] | None",
    AttrKind.TENSOR: "Array",
    AttrKind.FUNC: "str",
}
#: What the module offers besides its own classes, so that a kernel needs one import.
_REEXPORTS = ("Array", "DType", "KernelContext", "Output")


class Interface(NamedTuple):
    op: Op
    attrs_class: str
    kernel_class: str
    register: str
    fields: list[str]
    kernel_header: str
    kernel_docstring: str
    compute_header: str
    compute_docstring: str
    definition: str
    register_header: str
    register_body: str

    @property
    def needs_format_guard(self) -> bool:
        """Some line is too long for any layout that the formatter is sure to keep."""
        code = [self.kernel_header, self.definition, self.register_header]
        code += [f"    {it}" for it in (*self.fields, self.compute_header, self.register_body)]
        return max(map(len, "\n".join(code).split("\n"))) > WIDTH


class KernelModule(NamedTuple):
    docstring: str
    import_blocks: list[list[str]]
    exports: list[str]
    interfaces: list[Interface]


def kernel_module(
    ops: Sequence[Op], names: KernelNames, context: Context, home: str
) -> KernelModule:
    """`home` is the package with the runtime, as the start of a module's name."""
    interfaces, notes = [], []
    for op in ops:
        try:
            interfaces.append(_interface(op, names, context))
        except Unsupported as reason:
            context.refused_kernels[op.name] = str(reason)
            notes.append(f"{op.name} has no interface: {reason}.")
    summary = "Interfaces for kernels written in Python. Register one before calling its op."
    docstring = literals.docstring("\n\n".join((summary, *notes)), "") if notes else ""
    exports = [name for it in interfaces for name in (it.attrs_class, it.kernel_class, it.register)]
    return KernelModule(
        docstring or f'"""{summary}"""',
        _import_blocks(interfaces, home),
        sorted([*_REEXPORTS, *exports], key=export_order),
        interfaces,
    )


def kernel_symbols(op: Op, names: KernelNames, context: Context, package: str) -> list[Symbol]:
    try:
        it = _interface(op, names, context)
    except Unsupported:
        return []
    declarations = {
        it.attrs_class: "\n    ".join((f"class {it.attrs_class}:", *it.fields)),
        it.kernel_class: f"{it.kernel_header}\n    {it.compute_header}",
        it.register: it.register_header,
    }
    return [
        Symbol(f"{package}.kernels.{name}", "support", text) for name, text in declarations.items()
    ]


def _import_blocks(interfaces: Sequence[Interface], home: str) -> list[list[str]]:
    standard, kernel, runtime = [], {*_REEXPORTS} - {"DType"}, ["DType"]
    ops = [it.op for it in interfaces]
    attrs = [attr for op in ops for attr in op.attrs]
    if ops:
        has_output_lists = any(arg.is_list for op in ops for arg in op.outputs)
        standard = [
            "from abc import ABC, abstractmethod",
            import_line("collections.abc", ["Callable", *["Sequence"] * has_output_lists]),
            "from dataclasses import dataclass",
        ]
        kernel |= {"Definition", "Kernel", "register_kernel"}
    if any(map(literals.choices, attrs)):
        standard.append("from typing import Literal")
    if any(map(_is_constrainable, attrs)):
        kernel.add("Constraint")
    if any(op.inputs or op.outputs for op in ops):
        runtime.insert(0, "Arg")
    own = [
        import_line(f"{home}.kernel", sorted(kernel, key=import_order)),
        import_line(f"{home}.runtime", runtime),
    ]
    return [block for block in (standard, own) if block]


def _is_constrainable(attr: Attr) -> bool:
    return attr.kind is AttrKind.TYPE and not attr.is_list


def _interface(op: Op, names: KernelNames, context: Context) -> Interface:
    plan = plan_kernel(op)
    if any(arg.dtype in (DType.RESOURCE, DType.VARIANT) for arg in op.inputs + op.outputs):
        raise Unsupported("a resource or variant has no form as an array")
    attrs_class, kernel_class, register = names.of(op)
    local = context.names.local
    fields = local(op.name, "kernel attrs").assign(
        KERNEL_ATTRS, {attr.name: attr.api_name for attr in op.attrs}
    )
    inputs = local(op.name, "kernel inputs").assign(
        KERNEL_PARAMETERS, {arg.name: arg.api_name for arg in op.inputs}
    )
    doc = document(op, {it.name: it.api_name for it in op.outputs} | fields | inputs, str)

    def section(title: str, members: Sequence[Arg | Attr], spelled: dict[str, str]) -> list[str]:
        entries = [(spelled.get(it.name, it.api_name), doc.members[it.name]) for it in members]
        return [literals.doc_section(title, entries)] if entries else []

    kernel_doc = [doc.summary, doc.description, *section("In `attrs`", op.attrs, fields)]
    kernel_doc.append(f"Subclass this, and pass the class to `{register}`.")
    compute_doc = [
        "Runs the op once, perhaps on several threads at a time.",
        *section("Args", op.inputs, inputs),
        *section("Returns", op.outputs, {}),
        "An output that is set through `context` need not be returned.",
    ]
    types = [f"KernelContext[{attrs_class}]"]
    types += ["list[Array]" if arg.is_list else "Array" for arg in op.inputs]
    parameters = zip(("context", *(inputs[arg.name] for arg in op.inputs)), types, strict=True)
    returns = _returns(op)
    constant = f"_{register.upper()}"
    constrained = [attr for attr in op.attrs if _is_constrainable(attr)]
    constraints = [
        tuple_of([fields[it.name], f'"{literals.dtype_names(it.allowed)}"'], 12, f'"{it.name}": ')
        for it in constrained
    ]
    function = bracket("| Callable[", [f"[{', '.join(types)}]", returns], "]", 4, 1)
    return Interface(
        op,
        attrs_class,
        kernel_class,
        register,
        [f"{fields[attr.name]}: {_attr_type(attr)}" for attr in op.attrs],
        f"class {kernel_class}(Kernel[{attrs_class}], ABC):",
        literals.docstring("\n\n".join(filter(None, kernel_doc))),
        bracket("def compute(", ["self", *map(": ".join, parameters), "/"], f") -> {returns}:", 4),
        literals.docstring("\n\n".join(compute_doc), " " * 8),
        _definition(op, plan, constant),
        explode(
            f"def {register}(",
            [
                _union(f"kernel: type[{kernel_class}]", function),
                "*",
                'device: str = "CPU"',
                *(f"{fields[attr.name]}: Constraint = None" for attr in constrained),
            ],
            ") -> None:",
            0,
        ),
        bracket(
            "register_kernel(",
            [constant, attrs_class, "kernel", "device", bracket("{", constraints, "}", 8, 1)],
            ")",
            4,
        ),
    )


def _union(first: str, second: str) -> str:
    flat = f"{first} {second}"
    return flat if len(flat) + 5 <= WIDTH and "\n" not in flat else f"{first}\n    {second}"


def _returns(op: Op) -> str:
    types = ["Sequence[Output] | None" if arg.is_list else "Output" for arg in op.outputs]
    return f"tuple[{', '.join(types)}] | None" if types[1:] else next(iter(types), "None")


def _attr_type(attr: Attr) -> str:
    members = literals.choices(attr)
    element = f"Literal[{', '.join(members)}]" if members else _ATTR_TYPES[attr.kind]
    return f"list[{element}]" if attr.is_list else element


def _definition(op: Op, plan: KernelPlan, constant: str) -> str:
    lists = {
        "inputs": list(map(arg_source, op.inputs)),
        "outputs": list(map(arg_source, op.outputs)),
        "input_declarations": [literals.string(it.declaration) for it in plan.inputs],
        "output_declarations": [literals.string(it.declaration) for it in plan.outputs],
        "attr_declarations": list(map(literals.string, plan.attrs)),
        "shapes": [_shape(op, it) for it in plan.outputs if op.shape_rules],
        "enums": [f'"{attr.name}"' for attr in op.attrs if literals.choices(attr)],
    }
    items = [literals.string(op.name)]
    items += [bracket(f"{key}=[", it, "]", 4, 1) for key, it in lists.items() if it]
    items += ["is_stateful=True"] * op.is_stateful
    return explode(f"{constant} = Definition(", items, ")", 0)


def _shape(op: Op, output: KernelArg) -> str:
    if output.dims is not None:
        return literals.flat_tuple(list(map(str, output.dims)))
    return "None" if output.shaped_like is None else f'"{op.inputs[output.shaped_like].name}"'
