"""The short way from a wrapper to a call that has been prepared before.

Loops over an op's inputs, attrs and outputs would cost a sixth of a small call. So,
as `dataclasses` does, this module writes straight-line code for each layout of op.
Only numbers go into that code, never names or values.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from functools import cache
from threading import get_ident
from types import CodeType, FunctionType, MethodType
from typing import Any

from .._graphs.graph import EAGER, inherited_scope
from .._library.quick import quick
from .._values.memory import EagerTensor, HandleTensor
from .._values.signature import Signature
from .eager import Call
from .keys import FREEZERS, form, forms
from .recording import record

#: The calls that no thread is running. Under one key they differ only in input values.
IdleCalls = dict[Hashable, list[Call]]

# `run_anew` is called outside the handlers, or its errors would quote theirs.
_RUN = """
def run(inputs, attrs, name):
    scope = inherited_scope()
    if scope is not EAGER and (scope.graph or scope.thread != get_ident(){taped}):
        return run_anew(inputs, attrs, name, None)
    key = None
    try:
        [{inputs}] = inputs
        [{attrs}] = attrs
{lists}
        key = (scope.device, {key})
        idle = calls[key]
        call = idle.pop()
    except LookupError:
        call = None
    except (TypeError, ValueError, AttributeError, OverflowError):
        key = call = None
    if call is None:
        return run_anew(inputs, attrs, name, key)
    if call.prepare:
        converted = call.prepare(inputs)
        if converted is None:
            idle.append(call)
            return run_anew(inputs, attrs, name, None)
        [{inputs}] = converted
{converted_lists}
    if call.is_warm:
        op, status = call.op, call.status
        add_inputs(op, call.pack({handles}), call.input_count, status)
{finish}
    else:
        inputs = [{tensors}]
        result = call.finish(scope.tapes, inputs, call.run(inputs))
    idle.append(call)
    return result
"""
_FORM = "x{0}.dtype if type(x{0}) is EagerTensor else form(x{0})"
_LIST = """
        if type(x{0}) is not list and type(x{0}) is not tuple:
            raise TypeError
        handles{0} = []
        for x in x{0}:
            if type(x) is EagerTensor or type(x) is HandleTensor:
                handles{0}.append(x._handle)
"""
# Where a list has one dtype, TensorFlow checks the other tensors against the first.
_LIST_FORM = (
    "n := len(x{0}), x{0}[0].dtype if n and n == len(handles{0}) else forms(x{0})"
)
_GATHER = """
        handles{0} = [x._handle for x in x{0}]
"""
_FINISH = """
        execute(op, call.output_array, call.output_count, status)
        if get_code(status):
            raise call.error()
        result = {result}
"""
# Only a success sets the last output, and reading it is quicker than a C call.
_FINISH_TENSORS = """
        outputs = call.outputs
        outputs[{last}] = 0
        execute(op, call.output_array, call.output_count, status)
        last = outputs[{last}]
        if not last:
            raise call.error()
{tensors}
        if scope.tapes:
            record(scope.tapes, call.site, [{inputs}], [{outputs}])
        result = {result}
"""
# As `own` does, without the cost of calling it.
_OWN = """
        y{0} = EagerTensor()
        y{0}._handle, y{0}.dtype, y{0}._shape = {1}, call.dtypes[{0}], None
        y{0}.__del__, y{0}._key = MethodType(delete, {1}), 0
"""

_tables: list[IdleCalls] = []


def _forget_calls() -> None:
    """In a forked child each call must go the long way, which refuses it."""
    for calls in _tables:
        calls.clear()


os.register_at_fork(after_in_child=_forget_calls)


def dispatcher(
    signature: Signature, calls: IdleCalls, run_anew: Callable[..., Any]
) -> Callable[..., Any]:
    """What `Op.run` becomes. It gives `run_anew` the key to keep a new call under."""
    _tables.append(calls)
    c = quick()
    names: dict[str, Any] = {
        "calls": calls,
        "run_anew": run_anew,
        "add_inputs": c.add_inputs,
        "execute": c.execute,
        "get_code": c.get_code,
        "delete": c.delete_handle,
        "inherited_scope": inherited_scope,
        "EAGER": EAGER,
        "get_ident": get_ident,
        "record": record,
        "MethodType": MethodType,
        "form": form,
        "forms": forms,
        "EagerTensor": EagerTensor,
        "HandleTensor": HandleTensor,
    }
    for index, attr in enumerate(signature.attrs):
        names[f"freeze{index}"] = FREEZERS.get(attr.kind)
    # Each op gets a copy, since Python tunes a code object to one set of globals.
    code = _compiled(_source(signature)).replace()
    return FunctionType(code, names, argdefs=((), None))


@cache
def _compiled(source: str) -> CodeType:
    constants = compile(source, "<eager call>", "exec").co_consts
    return next(it for it in constants if isinstance(it, CodeType))


def _source(signature: Signature) -> str:
    key = [_attr_key(i, attr.kind) for i, attr in enumerate(signature.attrs)]
    handles, lists = [], []
    for i, arg in enumerate(signature.inputs):
        if arg.length:
            lists.append(i)
            key.append(f"forms(x{i})" if arg.is_mixed else _LIST_FORM.format(i))
        else:
            key.append(_FORM.format(i))
        handles.append(f"*handles{i}" if arg.length else f"x{i}._handle")
    tensors = ", ".join(
        [f"{'*' * bool(arg.length)}x{i}" for i, arg in enumerate(signature.inputs)]
    )
    has_functions = any("func" in attr.kind for attr in signature.attrs)
    return _RUN.format(
        taped=" or scope.tapes" * has_functions,
        tensors=tensors,
        inputs=_numbered("x", len(signature.inputs)),
        attrs=_numbered("a", len(signature.attrs)),
        lists="".join(map(_LIST.format, lists)),
        key=", ".join(key),
        converted_lists="".join(map(_GATHER.format, lists)),
        handles=", ".join(handles),
        finish=_finish(signature, tensors),
    )


def _attr_key(index: int, kind: str) -> str:
    if kind not in FREEZERS:
        return f"a{index}"
    frozen = f"freeze{index}(a{index})"
    return f"a{index} or {frozen}" if kind == "float" else frozen


def _finish(signature: Signature, inputs: str) -> str:
    last = len(signature.outputs) - 1
    if last < 0:
        return _FINISH.format(result="None")
    if any(arg.length for arg in signature.outputs):
        return _FINISH.format(
            result=f"call.finish(scope.tapes, [{inputs}], call.take_outputs())"
        )
    handles = [*[f"outputs[{i}]" for i in range(last)], "last"]
    return _FINISH_TENSORS.format(
        last=last,
        inputs=inputs,
        outputs=_numbered("y", last + 1),
        tensors="".join([_OWN.format(*each) for each in enumerate(handles)]),
        result=f"call._result(({_numbered('y', last + 1)}))" if last else "y0",
    )


def _numbered(prefix: str, count: int) -> str:
    return ", ".join([f"{prefix}{i}" for i in range(count)])
