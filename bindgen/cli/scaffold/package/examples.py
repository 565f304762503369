"""Spells an op's example for the docs site."""

from collections.abc import Sequence

from bindgen.backend import (
    AttrKind,
    Constant,
    DType,
    ExampleSpeller,
    SpelledCall,
    Unsupported,
    format_constant,
)

from .syntax import literal, type_of
from .views import View

_ELEMENTS = {DType.FLOAT: "float", DType.DOUBLE: "double", DType.BOOL: "bool"}
_ELEMENTS |= {DType.STRING: "sdk_string"}


# CHANGE: each kind of line.
class SdkExamples(ExampleSpeller[View]):
    def define(self, name: str, value: Constant) -> str:
        elements = [it for it in value.elements if not isinstance(it, complex)]
        if value.dtype.family == "complex":
            raise Unsupported("this SDK has no literals for complex numbers")
        items = ", ".join(literal(it, AttrKind.FLOAT) for it in elements) or "0"
        array = f"({_ELEMENTS.get(value.dtype, f'{value.dtype.label}_t')}[]){{{items}}}"
        dims = f"SDK_INTS({', '.join(map(str, value.dims))})" if value.dims else "SDK_SCALAR"
        return f"sdk_tensor* {name} = sdk_tensor_new(SDK_DT_{value.dtype.name}, {dims}, {array});"

    def use(self, name: str, position: int | None, is_list: bool) -> str:
        return name if position is None else f"{name}.items[{position}]"

    def collect(self, items: Sequence[str]) -> str:
        return f"SDK_TENSORS({', '.join(items)})" if items else "(sdk_tensors){0}"

    def call(self, view: View, call: SpelledCall) -> str:
        kept = [arg for arg in view.op.outputs if arg.name in call.outputs]
        declarations = "".join(f"{type_of(arg)} {call.outputs[arg.name]};\n" for arg in kept)
        places = {wire: f"&{name}" for wire, name in call.outputs.items()}
        return f"{declarations}if ({view.call({**call.inputs, **places}, call.attrs)}) return 1;"

    def show(self, argument: str, value: Constant) -> str:
        return f"// {argument} now holds {format_constant(value)}."
