"""The public declarations of an op, for docs and diffs."""

from collections.abc import Iterator

from bindgen.backend import Parameter, Symbol
from bindgen_go.literals import attr_type, literal
from bindgen_go.views import Field, OpView, Wrapper


def symbols_of(view: OpView) -> Iterator[Symbol]:
    for wrapper in view.wrappers.values():
        yield from _functions(view, wrapper)
    for package in view.wrappers:
        home = package.name + "."
        if view.option_type:
            declaration = f"type {view.option_type} {package.option_type}"
            yield Symbol(home + view.option_type, "support", declaration)
        for setter in view.setters:
            value = _positional(Field(setter.attr.name, "value", attr_type(setter.attr)))
            result = _positional(Field("", "", view.option_type))
            yield Symbol(home + setter.name, "support", setter.declaration, (value,), (result,))
        for enum in view.enums:
            for name, declaration in enum.constants:
                rest = declaration.removeprefix(name).lstrip()
                yield Symbol(home + name, "support", f"const {name} {rest}")
    if not isinstance(view.kernel, str):
        for name, declaration in view.kernel.declarations():
            yield Symbol("kernels." + name, "support", declaration)


def _functions(view: OpView, wrapper: Wrapper) -> Iterator[Symbol]:
    # Options are the named parameters of Go: callers write the name of the function.
    options = [
        Parameter(
            attr.name,
            name,
            attr_type(attr),
            by_name=True,
            by_position=False,
            default=literal(attr.kind, attr.default),
        )
        for attr, name, *_ in view.setters
        if attr.default is not None
    ]
    fixed = wrapper.parameters[:-1] if options else wrapper.parameters
    parameters = (*map(_positional, fixed), *options)
    results = tuple(map(_positional, wrapper.results))
    home = wrapper.package.name
    yield Symbol(f"{home}.{view.name}", "wrapper", wrapper.declaration, parameters, results)
    for forwarder in wrapper.forwarders:
        folder = "/".join((home, *forwarder.alias.namespace))
        name = f"{folder}.{forwarder.alias.name}"
        yield Symbol(name, "alias", forwarder.declaration, parameters, results)
        for companion in forwarder.companions:
            yield Symbol(f"{folder}.{companion.name}", "support", companion.declaration)


def _positional(field: Field) -> Parameter:
    return Parameter(field.wire_name, field.name, field.type, by_name=False, by_position=True)
