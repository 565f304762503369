"""Finds the ops and helpers that rules call, and lowers each rule when it is first needed."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from operator import attrgetter
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, suggest
from bindgen.model.facts import Formula
from bindgen.model.ops import Op
from bindgen.model.rules.routines import (
    Guard,
    Helper,
    lower_gradient,
    lower_guard,
    lower_helper,
    lower_operator,
)
from bindgen.model.rules.steps import Apply, Invoke, Routine, walk
from bindgen.model.rules.terms import TENSOR, Kind, Mistake

#: Each operator's symbol, with a word for it and its number of operands.
OPERATORS = {
    "+": ("add", 2),
    "-": ("subtract", 2),
    "*": ("multiply", 2),
    "/": ("divide", 2),
    "//": ("floor_divide", 2),
    "%": ("modulo", 2),
    "**": ("power", 2),
    "@": ("matmul", 2),
    "==": ("equal", 2),
    "!=": ("not_equal", 2),
    "<": ("less", 2),
    "<=": ("less_equal", 2),
    ">": ("greater", 2),
    ">=": ("greater_equal", 2),
    "&": ("and", 2),
    "|": ("or", 2),
    "^": ("xor", 2),
    "<<": ("left_shift", 2),
    ">>": ("right_shift", 2),
    "~": ("invert", 1),
    "neg": ("negate", 1),
    "abs": ("absolute", 1),
}
#: The helpers that a walk over a tape or graph calls itself.
WALK_HELPERS = ("dense", "add_gradients")
_SENDS_DEFAULT = attrgetter("sends_default")
_NO_WORD = re.compile(r"\W", re.ASCII)


class Program(NamedTuple):
    """The rules that one SDK carries."""

    gradients: Mapping[str, Routine]  # by op
    stops: tuple[str, ...]  # the ops that rightly have no gradient
    guards: Mapping[str, Guard]  # by op
    operators: Mapping[str, Routine]  # by symbol
    helpers: Mapping[str, Routine]  # each of `WALK_HELPERS`
    routines: tuple[Routine, ...]  # these and all that they invoke, each after those that it does
    ops: Mapping[str, Op]  # the ops that were asked for, and all that the routines call
    callees: tuple[str, ...]  # the ops that the routines call


class RuleBook:
    """`find` gives an op of the sources or else one of TensorFlow's, with its facts, or None.

    `unlayered` has the sources' ops before any layer.
    `users_helpers` gives those that a formula sees before the bundled `helpers`.
    """

    def __init__(
        self,
        find: Callable[[str], Op | None],
        unlayered: Mapping[str, Op],
        op_names: Collection[str],
        helpers: Mapping[str, Helper],
        users_helpers: Callable[[Formula], Mapping[str, Helper]],
        operators: Mapping[str, str],
    ) -> None:
        self.find = find
        self._unlayered = unlayered
        self._op_names = op_names
        self._helpers = helpers
        self._users_helpers = users_helpers
        self._operators = operators
        self._lowered: dict[tuple[object, ...], tuple[Routine, Kind] | None] = {}
        self._gradients: dict[str, Routine] = {}
        self._guards: dict[str, Guard] = {}

    def callee(self, name: str) -> Op:
        """The op with the defaults of its definition, where that has them."""
        if op := self.find(name):
            if not any(map(_SENDS_DEFAULT, op.attrs)):
                return op
            pairs = zip(op.attrs, self._unlayered[name].attrs, strict=True)
            attrs = (a if b.default is None else a._replace(default=b.default) for a, b in pairs)
            return op._replace(attrs=tuple(attrs))
        hint = suggest(name, self._op_names, "`bindgen ir` lists the ops")
        raise Mistake(f'there is no op "{name}"', hint)

    def op_for(self, symbol: str) -> Op:
        if symbol not in self._operators:
            raise Mistake(f"no op stands for {symbol}", "call an op by its name")
        return self.callee(self._operators[symbol])

    def helper(
        self, name: str, kinds: Sequence[Kind], eager: bool, caller: Formula | None = None
    ) -> tuple[Routine, Kind]:
        """A helper is lowered once for each mix of tensors and plain values that it is given."""
        own = self._users_helpers(caller) if caller else {}
        if not (helper := own.get(name) or self._helpers.get(name)):
            hint = suggest(name, [*own, *self._helpers], "define it under `helpers`")
            raise Mistake(f'there is no helper "{name}"', hint)
        role = "own" if name in own else "do"
        key = role, name, *kinds, eager
        if len(kinds) != len(helper.parameters):
            raise Mistake(f"{name} takes other arguments", f"pass {', '.join(helper.parameters)}")
        if key not in self._lowered:
            marks = (f"{'l' * it.depth}{it.op or 'pt'[it.is_tensor]}" for it in kinds)
            is_usual = not eager and all(kind == TENSOR for kind in kinds)
            label = name if is_usual else f"{name}__{''.join(marks)}{'_eager' * eager}"
            self._lowered[key] = None
            try:
                self._lowered[key] = lower_helper(self, _label(role, label), helper, kinds, eager)
            except BaseException as cause:
                del self._lowered[key]
                if not isinstance(cause, BindgenError) or cause.diagnostics[0].code == "limit":
                    raise
                # The arguments may be to blame, and the helper may be none of the user's.
                first = cause.diagnostics[0]
                message = f"in {name}({', '.join(helper.parameters)}): {first.message}"
                raise Mistake(message, f"{first.hint}; {name} is at {first.location}") from None
        if lowered := self._lowered[key]:
            return lowered
        raise Mistake(f"the helper {name} calls itself", "use a list comprehension")

    def gradient(self, op: Op) -> Routine:
        assert op.gradient
        if op.name not in self._gradients:
            name = _label("gradient", op.name)
            self._gradients[op.name] = lower_gradient(self, name, op, op.gradient)
        return self._gradients[op.name]

    def guard(self, op: Op) -> Guard:
        if op.name not in self._guards:
            self._guards[op.name] = lower_guard(self, _label("guard", op.name), op)
        return self._guards[op.name]

    def operator(self, op: Op) -> Routine:
        assert op.operator
        return lower_operator(self, f"operator_{OPERATORS[op.operator.name][0]}", op, op.operator)

    def program(self, names: Iterable[str], with_gradients: bool = True) -> Program:
        """The rules of these ops, of the operators, and of every op that those rules call."""
        operators = {
            it: self.operator(self.op_for(it)) for it in OPERATORS if it in self._operators
        }
        helpers = {
            name: self.helper(name, [TENSOR] * len(self._helpers[name].parameters), False)[0]
            for name in (WALK_HELPERS if with_gradients else ())
        }
        routines: dict[str, Routine] = {}
        callees: set[str] = set()
        pending = sorted(set(names), reverse=True)

        def include(routine: Routine) -> None:
            if routine.name in routines:
                return
            for step in walk(routine.body):
                if isinstance(step, Invoke):
                    include(step.routine)
                elif isinstance(step, Apply) and step.op not in callees:
                    callees.add(step.op)
                    pending.append(step.op)
            routines[routine.name] = routine

        for routine in (*operators.values(), *helpers.values()):
            include(routine)
        ops: dict[str, Op] = {}
        gradients: dict[str, Routine] = {}
        guards: dict[str, Guard] = {}
        while pending:
            if (name := pending.pop()) in ops or not (op := self.find(name)):
                continue
            ops[name] = op
            # Users' rules have been checked. A bundled one may call what an older TensorFlow lacks.
            if op.gradient and with_gradients:
                with suppress(BindgenError):
                    include(gradients.setdefault(name, self.gradient(op)))
            if op.behaviour.requires:
                with suppress(BindgenError):
                    include(guards.setdefault(name, self.guard(op)).graph)
            if resource := op.behaviour.resource:
                pending += filter(None, (resource.twin, resource.freed_by))
        return Program(
            dict(sorted(gradients.items())),
            tuple(sorted(name for name, op in ops.items() if op.stops_gradient)),
            dict(sorted(guards.items())),
            operators,
            helpers,
            tuple(routines.values()),
            dict(sorted(ops.items())),
            tuple(sorted(callees)),
        )


def _label(role: str, name: str) -> str:
    """An op such as `Text>Split` is no identifier, and its digest keeps it apart."""
    plain = _NO_WORD.sub("_", name)
    return f"{role}_{plain}" + (
        "" if plain == name else f"_{sha256(name.encode()).hexdigest()[:6]}"
    )
