"""Decides the source of one op's wrapper."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bindgen.backend import Arg, Attr, AttrKind, Context, Doc, DType, Op, Parameter, Role, document
from bindgen_python import literals
from bindgen_python.layout import WIDTH, bracket, explode, tuple_of
from bindgen_python.naming import FIELDS, PARAMETERS, Alias, Names

_NODE_NAME = ".name"  # the key of the parameter that names a graph node
_TUPLE_METHODS = ("count", "index")


class Function(NamedTuple):
    name: str
    decorator: str
    header: str


class Field(NamedTuple):
    name: str
    type: str
    hides_method: bool


class Wrapper(NamedTuple):
    op: Op
    module: str
    #: The wrapper, then a copy for each deprecated alias, as only a `def` can be deprecated.
    functions: list[Function]
    #: Each alias, with the function that it stands for.
    aliases: list[tuple[Alias, Function]]
    result_class: str
    fields: list[Field]
    constants: list[str]
    docstring: str
    body: str
    parameters: list[Parameter]
    results: list[Parameter]
    imports: set[str]
    #: Some line is too long for any layout that the formatter is sure to keep.
    needs_format_guard: bool


def arg_source(arg: Arg) -> str:
    """The runtime's description of an input or output, as an item of a keyword's list."""
    dtype = arg.dtype or arg.type_attr or arg.type_list_attr
    return _arg_source(arg.name, dtype, arg.number_attr or arg.type_list_attr, arg.is_ref)


@lru_cache(maxsize=1 << 12)
def _arg_source(name: str, dtype: DType | str | None, length: str | None, is_ref: bool) -> str:
    items = [f'"{name}"', literals.scalar(dtype) if isinstance(dtype, DType) else f'"{dtype}"']
    if length:
        items.append(f'length="{length}"')
    if is_ref:
        items.append("is_ref=True")
    return bracket("Arg(", items, ")", 8, 1)


class WrapperBuilder:
    def __init__(self, op: Op, names: Names, context: Context, on_stock: bool) -> None:
        self._op = op
        self._names = names
        self._name = names.functions[op.name]
        self._constant = f"_{self._name.upper()}"
        self._attrs = [attr for attr in op.attrs if attr.role is not Role.INFERRED]
        self._imports = {"Op"}
        #: The attrs that follow from traced functions. TensorFlow's own package traces none.
        uses = () if on_stock else op.behaviour.functions
        self._determined = {
            name for it in uses if it.result_types for name in (it.result_types, it.result_shapes)
        }
        self._constants: list[str] = []
        self._needs_guard = False
        self._parameters: list[Parameter] = []
        self._declarations: list[str] = []

        scope = context.names.local(op.name, "parameters")
        self._locals = {
            **scope.assign(PARAMETERS, {arg.name: arg.api_name for arg in op.inputs}),
            **scope.assign(PARAMETERS, {attr.name: attr.api_name for attr in self._attrs}),
            **scope.assign(PARAMETERS, {_NODE_NAME: "name"}, {_NODE_NAME: ["node_name"]}),
        }
        self._fields = context.names.local(op.name, "results").assign(
            FIELDS, {arg.name: arg.api_name for arg in op.outputs}
        )

    def build(self) -> Wrapper:
        op = self._op
        doc = document(op, self._fields | self._locals, self._names.functions.__getitem__)
        self._declare_parameters()
        results = [self._result(arg) for arg in op.outputs]
        result_class = self._names.result(op) if len(results) > 1 else ""
        returns = result_class or (results[0].type if results else "Operation | None")
        self._imports.add("Tensor" if results else "Operation")
        fields = []
        if result_class:
            self._imports.add("NamedTuple")
            self._guard(f"class {result_class}(NamedTuple):")
            fields = [Field(it.name, it.type, it.name in _TUPLE_METHODS) for it in results]
            self._guard(f"    {max(self._fields.values(), key=len)}: list[Tensor]")
        self._constants.append(self._definition(returns, result_class))
        functions = [self._function(self._name, returns, doc.deprecation)]
        aliases = []
        for alias in self._names.aliases.get(op.name, ()):
            function = functions[0]
            if alias.is_deprecated and not doc.deprecation:
                name = "__".join((f"_{self._name}", *alias.namespace, alias.name))
                function = self._function(name, returns, f"Use {self._name} instead.")
                functions.append(function)
            aliases.append((alias, function))
        return Wrapper(
            op,
            f"_{self._name.lstrip('_')[:1].lower()}",
            functions,
            aliases,
            result_class,
            fields,
            self._constants,
            literals.docstring(self._doc_text(doc, results)),
            self._body(),
            self._parameters,
            results,
            self._imports,
            self._needs_guard,
        )

    def _guard(self, line: str) -> None:
        self._needs_guard |= len(line) > WIDTH

    def _result(self, arg: Arg) -> Parameter:
        kind = "list[Tensor]" if arg.is_list else "Tensor"
        return Parameter(arg.name, self._fields[arg.name], kind, len(self._fields) > 1, True)

    def _declare_parameters(self) -> None:
        for arg in self._op.call_inputs:
            self._imports.update(("TensorLike", "Sequence") if arg.is_list else ("TensorLike",))
            kind = "Sequence[TensorLike]" if arg.is_list else "TensorLike"
            self._declare(Parameter(arg.name, self._locals[arg.name], kind, True, True), kind)
        follows_default = False
        for attr in self._op.attrs_with(Role.REQUIRED):
            self._declare_attr(attr, follows_default)
            follows_default |= attr.name in self._determined
        self._declarations.append("*")
        for attr in self._op.attrs_with(Role.OPTIONAL):
            self._declare_attr(attr)
        node_name = Parameter("", self._locals[_NODE_NAME], "str | None", True, False, "None")
        self._declare(node_name, node_name.type)

    def _declare_attr(self, attr: Attr, follows_default: bool = False) -> None:
        members = literals.choices(attr)
        annotation = literals.annotation(attr, members)
        self._imports.update(literals.imports(attr))
        name = self._locals[attr.name]
        is_required = attr.role is Role.REQUIRED
        default = None if is_required else literals.default(attr)
        kind = annotation.replace(f"[{', '.join(members)}]", "") if members else annotation
        parameter = Parameter(
            attr.name, name, kind, True, is_required, default, tuple(members) or None
        )
        if is_required and attr.name in self._determined:
            annotation, default = f"{annotation} | None", "None"
            parameter = parameter._replace(default=default)
        elif follows_default:
            default = "REQUIRED"
            self._imports.add(default)
        elif attr.kind is AttrKind.TENSOR and default not in (None, "()"):
            # Linters frown on a call in a default.
            constant = f"{self._constant}__{name.upper()}"
            self._constants.append(f"{constant} = {default}")
            self._guard(self._constants[-1])
            default = constant
        self._declare(parameter, annotation, default, () if attr.is_list else members)

    def _declare(
        self,
        parameter: Parameter,
        annotation: str,
        default: str | None = None,
        members: Sequence[str] = (),
    ) -> None:
        default = default or parameter.default
        tail = f" = {default}" if default else ""
        text = f"{parameter.name}: {annotation}{tail}"
        if len(members) > 1:
            text = bracket(f"{parameter.name}: Literal[", members, f"]{tail}", 4, 1)
        if len(text) > WIDTH - 5:
            self._guard(f"    {max(text.splitlines(), key=len)},")
        self._parameters.append(parameter)
        self._declarations.append(text)

    def _function(self, name: str, returns: str, deprecation: str | None) -> Function:
        decorator = ""
        if deprecation:
            self._imports.add("deprecated")
            decorator = bracket("@deprecated(", [literals.string(deprecation)], ")", 0)
        header = bracket(f"def {name}(", self._declarations, f") -> {returns}:", 0)
        return Function(name, decorator, header)

    def _definition(self, returns: str, result_class: str) -> str:
        op = self._op
        lists = {
            "inputs": list(map(self._arg, op.inputs)),
            "outputs": list(map(self._arg, op.outputs)),
            "attrs": list(map(self._attr, self._attrs)),
            "inferred": [
                self._inferred(attr)
                for attr in op.attrs
                if attr.role is Role.INFERRED
                and attr.kind is AttrKind.TYPE
                and (attr.allowed or (attr.default and not attr.is_list))
            ],
        }
        items = [literals.string(op.name)]
        items += [bracket(f"{key}=[", it, "]", 4, 1) for key, it in lists.items() if it]
        if result_class:
            items.append(f"result={result_class}")
        if op.is_stateful:
            items.append("is_stateful=True")
        if op.resource_name_attr:
            items.append(f'resource_name="{op.resource_name_attr}"')
        # Type checkers infer the result from `result=`.
        annotation = "" if result_class else f": Op[{returns}]"
        opening = f"{self._constant}{annotation} = Op("
        self._guard(opening)
        return explode(opening, items, ")", 0)

    def _arg(self, arg: Arg) -> str:
        self._imports.update(("Arg", "DType") if arg.dtype else ("Arg",))
        return arg_source(arg)

    def _attr(self, attr: Attr) -> str:
        self._imports.add("Attr")
        kind = f"list({attr.kind.value})" if attr.is_list else attr.kind.value
        return bracket("Attr(", [f'"{attr.name}"', f'"{kind}"'], ")", 8, 1)

    def _inferred(self, attr: Attr) -> str:
        self._imports.add("InferredType")
        items = [f'"{attr.name}"']
        if attr.default is not None and not isinstance(attr.default, tuple):
            self._imports.add("DType")
            items.append(literals.scalar(attr.default))
        if attr.allowed:
            items.append(f'allowed="{literals.dtype_names(attr.allowed)}"')
        return bracket("InferredType(", items, ")", 8, 1)

    def _body(self) -> str:
        inputs = tuple_of([self._locals[arg.name] for arg in self._op.inputs], 8)
        attrs = tuple_of([self._locals[attr.name] for attr in self._attrs], 8)
        opening = f"return {self._constant}.run("
        self._guard(f"    {opening}")
        return bracket(opening, [inputs, attrs, self._locals[_NODE_NAME]], ")", 4)

    def _doc_text(self, doc: Doc, results: Sequence[Parameter]) -> str:
        def section(title: str, members: Sequence[Parameter]) -> str:
            node_name = "The name of the node, in a graph."
            entries = [(it.name, doc.members.get(it.wire_name, node_name)) for it in members]
            return literals.doc_section(title, entries)

        paragraphs = [
            doc.summary,
            doc.description,
            f"Deprecated. {doc.deprecation}" if doc.deprecation else "",
            "This op has ref arguments, so it runs only in a graph." if self._op.has_refs else "",
            section("Args", self._parameters),
            section("Returns", results) if results else "Returns:\n    The node, in a graph.",
        ]
        return "\n\n".join(filter(None, paragraphs))
