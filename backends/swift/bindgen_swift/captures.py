"""Finds the input list through which an op passes extra arguments to a function attr."""

from bindgen.backend import Arg, Attr, Op

_CAPTURE_LISTS = ("other_arguments", "captured_inputs", "captured_tensors")
_ARGUMENT_LISTS = ("input", "inputs", "args")
# These have such a list, but do not simply hand it to their functions.
_NO_ROUTE = frozenset(
    {
        "ChooseFastestBranchDataset",
        "SymbolicGradient",
        "XlaCallModule",
        "XlaHostCompute",
        "XlaLaunch",
        "XlaLaunchV2",
        "XlaVariadicReduceV2",
        "XlaVariadicSort",
    }
)


def capture_route(op: Op, function: Attr) -> str | None:
    """A case of the runtime's `CaptureRoute`, or None when captures must become constants."""
    if op.name in _NO_ROUTE:
        return None
    lists = {arg.name: arg.type_list_attr for arg in op.inputs if arg.type_list_attr}
    own = (f"{function.name}_other_arguments", f"{function.name}_other_args")
    for name in (*own, *_CAPTURE_LISTS, *_ARGUMENT_LISTS):
        if types := lists.get(name):
            if not any(arg.type_list_attr == types for arg in op.outputs):
                return f'.input("{types}")'
            # A longer list makes a longer output too, which is harmless only in a loop.
            if len(op.outputs) == 1 and any(attr.name == "body" for attr in op.attrs):
                return f'.{"loop" if function.name == "body" else "input"}("{types}")'
    return None


def argument_list(op: Op) -> Arg | None:
    """The input list that holds all the arguments of the op's functions, if there is one."""
    lists = [arg for arg in op.inputs if arg.type_list_attr and op.name not in _NO_ROUTE]
    return lists[0] if len(lists) == 1 and lists[0].name in _ARGUMENT_LISTS else None
