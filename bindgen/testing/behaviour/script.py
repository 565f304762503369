"""Notes what a behaviour case does, so that its calls can be compiled before any of them runs."""

import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from bindgen.model.ops import Arg, Attr, Model, Op, Unsupported
from bindgen.model.values import AttrKind, DType, FuncValue, Shape, TensorValue, Value
from bindgen.testing.behaviour.demands import Cancel, Collect, Demand, Drop, Fails, Flat, MayFail
from bindgen.testing.reference.records import (
    Check,
    Enter,
    NewGraph,
    Put,
    Return,
    Run,
    Signature,
    Step,
    Use,
)
from bindgen_specs.constants import ErrorCode

FLOAT, INT, LONG = DType.FLOAT, DType.INT32, DType.INT64
#: The attrs of a dataset of int64 scalars.
LONGS = {"output_types": [LONG], "output_shapes": [[]]}
#: The floats in the 4 MB that a round of a leaking loop keeps.
BIG = [1 << 20]

_FORMATS = {FLOAT: "f", INT: "i", LONG: "q", DType.BOOL: "?"}
_OWN_DTYPES = {float: FLOAT, int: INT, bool: DType.BOOL, str: DType.STRING}


class Tensor(NamedTuple):
    place: int
    dtype: DType


class Function(NamedTuple):
    place: int


class Script:
    """`script.AddV2(x, [1, 2])` calls an op, with inputs in wire order and attrs by wire name."""

    def __init__(self, model: Model) -> None:
        self.demands: list[Demand] = []
        self.ops: set[str] = set()
        self._model = model
        self._count = 0
        self._literals: dict[TensorValue, Tensor] = {}
        self._made: list[int] = []  # the places that the innermost `scope` will drop
        self._in_graph = False

    def __getattr__(self, name: str) -> Callable[..., Any]:
        try:
            return partial(self._call, self._model.op(name))
        except KeyError:
            raise Unsupported(f"it needs {name}") from None

    def tensor(self, literal: Any, dtype: DType | None = None) -> Tensor:
        if isinstance(literal, Tensor):
            return literal
        value = _tensor_value(literal, dtype)
        if value not in self._literals:
            self._count += 1
            self._literals[value] = Tensor(self._count, value.dtype)
            self.demands.append(Put(self._count, value))
        return self._literals[value]

    def constant(self, literal: Any, dtype: DType | None = None) -> Tensor:
        """A node that holds the value, where `tensor` would be captured."""
        value = _tensor_value(literal, dtype)
        node: Tensor = self.Const(value=value, dtype=value.dtype)
        return node

    def variable(self, value: Any, dtype: DType | None = None) -> Tensor:
        value = self.tensor(value, dtype)
        handle: Tensor = self.VarHandleOp(dtype=value.dtype, shape=None)
        self.AssignVariableOp(handle, value)
        return handle

    def expect(self, tensor: Tensor, literal: Any, what: str = "the result") -> None:
        self.demands.append(Check(tensor.place, _tensor_value(literal, tensor.dtype), what))

    def function(self, body: Callable[..., Any], *arguments: DType | tuple[DType, Any]) -> Function:
        """An argument is a dtype, or a dtype and dims. The body returns a tensor or a list."""
        pairs = [it if isinstance(it, tuple) else (it, None) for it in arguments]
        with self._building():
            tensors = [self._new(dtype) for dtype, _ in pairs]
            types = tuple((dtype, _shape(dims)) for dtype, dims in pairs)
            self.demands.append(Enter(types, _places(tensors)))
            results = body(*tensors)
            places = _places(results if isinstance(results, list) else [results])
        function = Function(self._new(DType.VARIANT).place)
        self.demands.append(Return(places, function.place))
        return function

    def call(self, function: Function, *arguments: Any, gives: DType) -> Tensor:
        result: Tensor = self.StatefulPartitionedCall(arguments, Tout=[gives], f=function)[0]
        return result

    @contextmanager
    def graph(self) -> Iterator[None]:
        """The block's calls go into a new graph, which `run` runs then or later."""
        self.demands.append(NewGraph())
        with self._building():
            yield

    def run(self, fetch: Tensor | None = None, feeds: Mapping[Tensor, Any] = {}) -> Any:
        fed = {key.place: self.tensor(value).place for key, value in feeds.items()}
        fetches = [fetch] if fetch else []
        outputs = [self._new(it.dtype) for it in fetches]
        self.demands.append(Run(fed, _places(fetches), _places(outputs)))
        return outputs[0] if fetch else None

    @contextmanager
    def fails(self, *codes: ErrorCode) -> Iterator[None]:
        with self._block() as actions:
            yield
        self.demands.append(Fails(actions, codes))

    @contextmanager
    def right_or_refused(self) -> Iterator[None]:
        with self._block() as actions:
            yield
        self.demands.append(MayFail(actions))

    @contextmanager
    def cancelled(self) -> Iterator[None]:
        """The block's last call or run waits without end, until it is cancelled."""
        with self._block() as actions:
            yield
        *before, last = actions
        assert isinstance(last, Step | Run)
        self.demands += [*before, Fails([Cancel(last)], (ErrorCode.CANCELLED,))]

    @contextmanager
    def scope(self) -> Iterator[list[Tensor | Function]]:
        """Drops what the block makes, but for what it adds to the list."""
        outer, self._made = self._made, []
        kept: list[Tensor | Function] = []
        yield kept
        self.demands.append(Drop(tuple(it for it in self._made if it not in _places(kept))))
        self._made = [*outer, *_places(kept)]

    def collect(self) -> None:
        self.demands.append(Collect())

    def stays_flat(
        self,
        one_round: Callable[[int], object],
        *,
        warm_up: int = 2,
        rounds: int = 24,
        megabytes: int = 48,
        collects: bool = True,
    ) -> None:
        """Each round gets its number. The threads may grow by fewer than one for two rounds."""

        def repeat(numbers: range) -> None:
            for number in numbers:
                with self.scope():
                    one_round(number)
            if collects:
                self.collect()

        repeat(range(warm_up))
        with self._block() as actions:
            repeat(range(warm_up, warm_up + rounds))
        self.demands.append(Flat(actions, megabytes, rounds // 2))

    @contextmanager
    def _block(self) -> Iterator[list[Demand]]:
        outer, self.demands = self.demands, []
        yield self.demands
        self.demands = outer

    @contextmanager
    def _building(self) -> Iterator[None]:
        """A graph's tensors are dropped with those of the scope around it."""
        outer, self._in_graph = self._in_graph, True
        yield
        self._in_graph = outer

    def _new(self, dtype: DType) -> Tensor:
        self._count += 1
        self._made.append(self._count)
        return Tensor(self._count, dtype)

    def _call(self, op: Op, *inputs: Any, **literals: Any) -> Any:
        self.ops.add(op.name)
        functions: list[Function] = []
        attrs = {key: _attr_value(op.attr(key), it, functions) for key, it in literals.items()}
        known: dict[str, Any] = dict(attrs)
        arguments, dtypes = {}, {}
        for arg, given in zip(op.inputs, inputs, strict=True):
            dtype = arg.dtype or known.get(arg.type_attr or "")
            tensors = [self.tensor(it, dtype) for it in (given if arg.is_list else [given])]
            arguments[arg.name] = _places(tensors)
            if arg.type_list_attr:
                known[arg.type_list_attr] = [it.dtype for it in tensors]
            else:
                dtypes[arg.name] = dtype or tensors[0].dtype
            if arg.type_attr:
                known[arg.type_attr] = dtypes[arg.name]
            if arg.number_attr:
                known[arg.number_attr] = len(tensors)
        known = {attr.name: attr.default for attr in op.attrs} | known
        outputs = [list(map(self._new, _dtypes(arg, known))) for arg in op.outputs]
        use = Use(op.name, Signature.of(op), attrs, dtypes)
        places = tuple(map(_places, outputs))
        self.demands.append(Step(use, arguments, places, self._in_graph, _places(functions)))
        results = [o if arg.is_list else o[0] for arg, o in zip(op.outputs, outputs, strict=True)]
        return results[0] if len(results) == 1 else results


def _places(things: Sequence[Tensor | Function]) -> tuple[int, ...]:
    return tuple(thing.place for thing in things)


def _dtypes(output: Arg, attrs: Mapping[str, Any]) -> list[DType]:
    if output.type_list_attr:
        return list(attrs[output.type_list_attr])
    count: int = attrs[output.number_attr] if output.number_attr else 1
    return [output.dtype or attrs[output.type_attr or ""]] * count


def _shape(dims: Sequence[int] | None) -> Shape:
    return Shape(None if dims is None else tuple(dims))


def _attr_value(attr: Attr, literal: Any, functions: list[Function]) -> Value:
    def item(value: Any) -> Any:
        if attr.kind is AttrKind.FUNC:
            functions.append(value)
            return FuncValue(f"@{len(functions) - 1}")
        if attr.kind is AttrKind.SHAPE:
            return _shape(value)
        return value.encode() if isinstance(value, str) else value

    value: Value = tuple(map(item, literal)) if attr.is_list else item(literal)
    return value


def _tensor_value(literal: Any, dtype: DType | None) -> TensorValue:
    dims, items = [], [literal]
    while items and isinstance(items[0], list):
        dims.append(len(items[0]))
        items = [item for row in items for item in row]
    dtype = dtype or _OWN_DTYPES[type(items[0])]
    if dtype is DType.STRING:
        return TensorValue(dtype, tuple(dims), strings=tuple(item.encode() for item in items))
    return TensorValue(dtype, tuple(dims), struct.pack(f"<{len(items)}{_FORMATS[dtype]}", *items))
