"""All that the template prints for the kernel interface of an op."""

from typing import NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    DType,
    KernelArg,
    KernelPlan,
    Model,
    Namer,
    Op,
    Rules,
    document,
    pascal,
    plan_kernel,
)
from bindgen_go import comments
from bindgen_go.literals import attr_type, element_type, has_own_type, quote
from bindgen_go.names import LOCAL

_ANY = "kernel.Any"
_EXPORTED = Rules(str)
_FIELD = Rules(pascal, digit_prefix="N")
_BODY = frozenset("attrs call ctx err f instance int kernel len nil".split())
_LOCAL = Rules(LOCAL.casing, LOCAL.keywords, _BODY, digit_prefix=LOCAL.digit_prefix)


class KernelNames(NamedTuple):
    interface: str
    attrs: str
    func: str
    register: str
    register_func: str


class AttrField(NamedTuple):
    doc: str
    name: str
    type: str
    key: str


class Constraint(NamedTuple):
    """The types that one type attr allows."""

    attr: str
    name: str
    union: str


class KernelView(NamedTuple):
    op: Op
    op_type: str  # a literal
    names: KernelNames
    doc: str
    fields: list[AttrField]
    constraints: list[Constraint]
    type_parameters: str  # in brackets, as are the arguments, or empty
    type_arguments: str
    type_options: list[str]
    signature: str  # of Compute, after its name
    arguments: str
    takes: str  # the arguments that Compute is called with
    results: str
    puts: list[str]
    definition: dict[str, list[str]]  # the items of each list field

    def declarations(self) -> list[tuple[str, str]]:
        """The interface and the function that registers it, by name."""
        names, bounds = self.names, self.type_parameters
        create = f"func({names.attrs}) ({names.interface}{self.type_arguments}, error)"
        fields = "; ".join(f"{field.name} {field.type}" for field in self.fields)
        return [
            (
                names.interface,
                f"type {names.interface}{bounds} interface{{ Compute{self.signature} }}",
            ),
            (names.attrs, f"type {names.attrs} struct{{ {fields} }}"),
            (
                names.register,
                f"func {names.register}{bounds}(create {create}, options ...kernel.Option) error",
            ),
        ]

    @property
    def needs_tf(self) -> bool:
        code = [
            self.signature,
            *(c.union for c in self.constraints),
            *(f.type for f in self.fields),
        ]
        return any("tf." in text for text in code)


class KernelBuilder:
    """Names the declarations of package kernels, for every op, and builds their views."""

    def __init__(self, model: Model, functions: dict[str, str], namer: Namer) -> None:
        self._functions, self._namer = functions, namer
        scope = namer.scope("package kernels")
        self._names = scope.assign(_EXPORTED, functions)
        for form in ("{}Attrs", "{}Func", "Register{}", "Register{}Func"):
            claims = {f"{op}.({form.format('')})": form.format(functions[op]) for op in functions}
            self._names |= scope.assign(_EXPORTED, claims)
        self._names |= scope.assign(
            _EXPORTED,
            {
                f"{op.name}.{attr.name}": functions[op.name] + pascal(attr.api_name)
                for op in model.ops
                for attr in _type_parameters(op)
                if attr.allowed
            },
        )

    def view(self, op: Op) -> KernelView:
        """Raises `Unsupported` for an op that cannot have a kernel."""
        plan = plan_kernel(op)
        roles = ("Attrs", "Func", "Register", "RegisterFunc")
        names = KernelNames(self._names[op.name], *(self._names[f"{op.name}.({r})"] for r in roles))
        fields = self._local(op, "kernel attrs", _FIELD, list(op.attrs))
        constraints = {
            attr.name: Constraint(
                attr.api_name, self._names[f"{op.name}.{attr.name}"], _union(attr)
            )
            for attr in plan.type_parameters
            if attr.allowed
        }
        # A type parameter would hide the declaration of the same name.
        hidden = frozenset([*names, *(constraint.name for constraint in constraints.values())])
        rules = Rules(pascal, reserved=hidden, digit_prefix="N")
        types = self._local(op, "kernel types", rules, list(plan.type_parameters))
        locals_ = self._local(op, "kernel parameters", _LOCAL, [*op.inputs, *op.outputs])
        doc = document(op, fields | locals_, self._functions.__getitem__)

        def element(arg: Arg) -> str:
            return types[arg.type_attr] if arg.type_attr else _element(arg.dtype)

        def parameter(arg: Arg) -> str:
            return f"{locals_[arg.name]} {'[]' * arg.is_list}kernel.Tensor[{element(arg)}]"

        def length(arg: Arg) -> str:
            if arg.number_attr:
                return f", int(attrs.{fields[arg.number_attr]})"
            return f", len(attrs.{fields[arg.type_list_attr]})" if arg.type_list_attr else ""

        def take(arg: Arg) -> str:
            return f"kernel.Next{'List' * arg.is_list}[{element(arg)}](call{length(arg)})"

        def described(title: str, args: tuple[Arg, ...]) -> str:
            return comments.definitions(
                title, [(locals_[a.name], doc.members[a.name]) for a in args]
            )

        bounds = [
            f"{name} {constraints[attr].name if attr in constraints else 'kernel.Element'}"
            for attr, name in types.items()
        ]
        inputs = ", ".join(["ctx *kernel.Context", *map(parameter, op.inputs)])
        outputs = ", ".join([*map(parameter, op.outputs), "err error"])
        return KernelView(
            op,
            quote(op.name),
            names,
            comments.join(
                [
                    f"// {names.interface} is the kernel of one node of the op {op.name}.",
                    comments.paragraph(doc.summary),
                    comments.markdown(doc.description),
                    described("Inputs", op.inputs),
                    described("Outputs", op.outputs),
                ]
            ),
            [_field(attr, fields[attr.name], doc.members[attr.name]) for attr in op.attrs],
            list(constraints.values()),
            _bracketed(bounds),
            _bracketed(list(types.values())),
            [f"kernel.Constrain({quote(a)}, kernel.DataTypeFor[{t}]())" for a, t in types.items()],
            f"({inputs}) ({outputs})",
            ", ".join(["ctx", *(locals_[arg.name] for arg in op.inputs)]),
            ", ".join(["&call.Context", *map(take, op.inputs)]),
            ", ".join([*(locals_[arg.name] for arg in op.outputs), "err"]),
            [
                f"kernel.Put{'List' * arg.is_list}(call, {locals_[arg.name]}{length(arg)})"
                for arg in op.outputs
            ],
            _definition(plan),
        )

    def _local(self, op: Op, label: str, rules: Rules, members: list[Arg | Attr]) -> dict[str, str]:
        claims = {member.name: member.api_name for member in members}
        return self._namer.local(op.name, label).assign(rules, claims)


def _type_parameters(op: Op) -> list[Attr]:
    """Those of the plan, also for an op that has none: no name may depend on which ops do."""
    used = {arg.type_attr for arg in op.inputs + op.outputs}
    return [attr for attr in op.attrs if attr.name in used]


def _element(dtype: object) -> str:
    if not isinstance(dtype, DType) or not has_own_type(dtype):
        return _ANY
    return "[]byte" if dtype is DType.STRING else element_type(dtype)


def _union(attr: Attr) -> str:
    elements = dict.fromkeys(map(_element, attr.allowed))
    elements.pop(_ANY, None)
    return " | ".join([*elements, _ANY])


def _bracketed(items: list[str]) -> str:
    return f"[{', '.join(items)}]" if items else ""


def _field(attr: Attr, name: str, description: str) -> AttrField:
    doc = comments.join([f"// {name} is the attr {attr.api_name}.", comments.markdown(description)])
    return AttrField(doc.replace("\n", "\n\t"), name, attr_type(attr), quote(attr.name))


def _definition(plan: KernelPlan) -> dict[str, list[str]]:
    def item(planned: KernelArg) -> str:
        parts = ["Declaration: " + quote(planned.declaration)]
        if planned.length_attr:
            parts.append("Length: " + quote(planned.length_attr))
        if planned.dims is not None:
            parts.append(f"Shape: kernel.FixedShape({', '.join(map(str, planned.dims))})")
        elif planned.shaped_like is not None:
            parts.append(f"Shape: kernel.SameShapeAs({planned.shaped_like})")
        return f"{{{', '.join(parts)}}}"

    lists = {
        "Inputs: []kernel.Arg": list(map(item, plan.inputs)),
        "Outputs: []kernel.Arg": list(map(item, plan.outputs)),
        "Attrs: []string": list(map(quote, plan.attrs)),
    }
    return {head: items for head, items in lists.items() if items}
