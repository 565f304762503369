"""Registers the definition of an op, with its shape function."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from .._library.c import Owned, c_string, checked, lib
from .._values.op_def import op_definition
from .._values.signature import Arg, Signature
from ..errors import InvalidArgumentError, NotFoundError
from .callbacks import immortal, report

_SHAPE_FUNCTION = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)

#: The name of the input with the same shape; or sizes; or None.
ShapeRule = str | tuple[int, ...] | None


class Definition(NamedTuple):
    """An op to give a kernel. TensorFlow ends the process on a bad declaration."""

    name: str
    inputs: Sequence[Arg] = ()
    outputs: Sequence[Arg] = ()
    #: In the syntax of `REGISTER_OP`.
    input_declarations: Sequence[str] = ()
    output_declarations: Sequence[str] = ()
    attr_declarations: Sequence[str] = ()
    #: One for each output, or none.
    shapes: Sequence[ShapeRule] = ()
    #: The string attrs that a kernel gets as `str`.
    enums: Sequence[str] = ()
    is_stateful: bool = False

    @property
    def attr_names(self) -> list[str]:
        return [declaration.partition(":")[0] for declaration in self.attr_declarations]


def is_registered(definition: Definition) -> bool:
    """Raises if the name stands for an op with other inputs or outputs."""
    try:
        found = op_definition(definition.name)
    except NotFoundError:
        return False
    found.verify(
        Signature(definition.name, definition.inputs, definition.outputs, (), ())
    )
    return True


def register_definition(definition: Definition) -> None:
    builder = lib.TF_NewOpDefinitionBuilder(c_string(definition.name))
    for add, declarations in (
        (lib.TF_OpDefinitionBuilderAddInput, definition.input_declarations),
        (lib.TF_OpDefinitionBuilderAddOutput, definition.output_declarations),
        (lib.TF_OpDefinitionBuilderAddAttr, definition.attr_declarations),
    ):
        for declaration in declarations:
            add(builder, declaration.encode())
    if definition.is_stateful:  # some builds take false for true
        lib.TF_OpDefinitionBuilderSetIsStateful(builder, True)
    infer = immortal(_SHAPE_FUNCTION(partial(_infer_or_fail, definition)))
    lib.TF_OpDefinitionBuilderSetShapeInferenceFunction(builder, infer)
    checked(lib.TF_RegisterOpDefinition, builder, op=definition.name)


def _infer_or_fail(definition: Definition, context: int, status: int) -> None:
    try:
        _infer(definition, context)
    except BaseException as failure:  # noqa: BLE001
        report(failure, status)


def _infer(definition: Definition, context: int) -> None:
    set_output = partial(checked, lib.TF_ShapeInferenceContextSetOutput, context)
    # Only by setting outputs can a shape function count them.
    scalar, count = _owned(lib.TF_ShapeInferenceContextScalar(context)), 0
    with suppress(InvalidArgumentError):
        while True:
            set_output(count, scalar)
            count += 1
    checked(lib.TF_ShapeInferenceContextSetUnknownShape, context)
    inputs = _places(definition.inputs, lib.TF_ShapeInferenceContextNumInputs(context))
    outputs = _places(definition.outputs, count)
    for output, rule in zip(definition.outputs, definition.shapes, strict=False):
        for place, index in enumerate(outputs.get(output.name, ())):
            if isinstance(rule, tuple):
                set_output(index, _fixed(context, rule))
            elif rule and (sources := inputs.get(rule)):
                source = sources[place if pairs_up(definition, output, rule) else 0]
                get = lib.TF_ShapeInferenceContextGetInput
                set_output(index, _made(get, context, source))


def pairs_up(definition: Definition, output: Arg, source: str) -> bool:
    """Whether each tensor of an output has its own in `source`, and not the first."""
    lengths = {arg.name: arg.length for arg in definition.inputs}
    return output.length == lengths[source]


def _places(args: Sequence[Arg], total: int) -> dict[str, range]:
    """The indexes of each arg, as far as the total tells: attrs cannot be read here."""
    lists = [arg.length for arg in args if arg.length]
    length = (total - len(args) + len(lists)) // (len(lists) or 1)
    places, start, end = {}, 0, total
    for arg in args:
        if arg.length and len(set(lists)) > 1:
            break
        places[arg.name] = range(start, start := start + (length if arg.length else 1))
    for arg in reversed(args):
        if arg.length:
            break
        places[arg.name] = range(end - 1, end)
        end -= 1
    return places


def _owned(shape: int) -> Owned:
    return Owned(shape, lib.TF_DeleteShapeHandle)


def _made(make: Callable[..., Any], *args: object) -> Owned:
    shape = _owned(lib.TF_NewShapeHandle())
    checked(make, *args, shape)
    return shape


def _fixed(context: int, sizes: tuple[int, ...]) -> Owned:
    shape = _owned(lib.TF_ShapeInferenceContextScalar(context))
    for size in sizes:
        vector = _owned(lib.TF_ShapeInferenceContextVectorFromSize(context, size))
        join = lib.TF_ShapeInferenceContextConcatenateShapes
        shape = _made(join, context, shape, vector)
    return shape
