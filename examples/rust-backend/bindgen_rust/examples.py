"""Spells an example as a user of the crate would write it."""

from collections.abc import Sequence
from typing import Any

from bindgen.backend import AttrKind, Constant, DType, ExampleSpeller, SpelledCall, with_result

from .syntax import element_type, literal
from .views import View


class RustExamples(ExampleSpeller[View]):
    def define(self, name: str, value: Constant) -> str:
        is_text, items = value.dtype is DType.STRING, tuple[Any, ...](value.elements)
        new = "from_strings" if is_text else f"new::<{element_type(value.dtype)}>"
        content = literal(items, AttrKind.STRING if is_text else None)
        return f"let {name} = Tensor::{new}({literal(value.dims)}, {content})?;"

    def use(self, name: str, position: int | None, is_list: bool) -> str:
        index = "" if position is None else f"[{position}]"
        return f"&Vec::from_iter(&{name})" if is_list else f"&{name}{index}"

    def collect(self, items: Sequence[str]) -> str:
        return f"&[{', '.join(items)}]"

    def call(self, view: View, call: SpelledCall) -> str:
        target = "".join(call.outputs.values())
        if target and view.outputs_type:
            fields = "".join(f"{view.names[k]}: {name}, " for k, name in call.outputs.items())
            target = f"ops::{view.outputs_type} {{ {fields}.. }}"
        return f"{target and f'let {target} = '}{view.call(call.inputs, call.attrs)}?;"

    def show(self, argument: str, value: Constant) -> str:
        read = "strings" if value.dtype is DType.STRING else f"vec::<{element_type(value.dtype)}>"
        return with_result(f'println!("{{:?}}", {argument[1:]}.to_{read}()?);', " //", value)
