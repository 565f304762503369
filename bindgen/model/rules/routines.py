"""Lowers an op's gradient, guard and operator, and helpers, to routines."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from bindgen.diagnostics import suggest
from bindgen.model.facts import Formula, Gradient
from bindgen.model.ops import Arg, Attr, Op
from bindgen.model.rules.calls import kind_of
from bindgen.model.rules.expressions import Library, Lowering, bound, same
from bindgen.model.rules.steps import Binding, Invoke, Primitive, Routine, Source
from bindgen.model.rules.syntax import invalid_rule
from bindgen.model.rules.terms import PLAIN, TENSOR, Kind, Mistake, Term, list_of, literal
from bindgen.model.values import AttrKind, DType

_MENTION = re.compile(r"""\bgrad\s*\.\s*(\w+)|(\w++)(?!\s*=[^=])|\.\w+|"[^"]*"|'[^']*'""")
_NONE = partial(literal, None)


class Helper(NamedTuple):
    parameters: tuple[str, ...]
    formula: Formula


class Guard(NamedTuple):
    """Routines that run before an op, and stop a call on which its kernel would abort."""

    eager: Routine  # for tensors whose shapes are known
    graph: Routine  # for any tensors


def lower_helper(
    library: Library, name: str, helper: Helper, kinds: Sequence[Kind], eager: bool = False
) -> tuple[Routine, Kind]:
    lowering = Lowering(library, eager)
    steps = lowering.steps
    parameters = [
        Binding(steps.slot(), Source.ARGUMENT, parameter, index)
        for index, parameter in enumerate(helper.parameters)
    ]
    terms = [Term(kind, it.slot) for kind, it in zip(kinds, parameters, strict=True)]
    scope = bound({}, helper.parameters, terms)
    body, result = steps.block(lambda: lowering.formula(helper.formula, scope, same))
    return Routine(name, tuple(parameters), body, steps.slot_count), result.kind


def lower_operator(library: Library, name: str, op: Op, formula: Formula) -> Routine:
    helper = Helper(tuple(arg.name for arg in op.inputs), formula)
    routine, kind = lower_helper(library, name, helper, [TENSOR] * len(op.inputs))
    if kind != TENSOR:
        raise invalid_rule(formula.location, "an operator gives one tensor", "choose one")
    return routine


class _OpRule(Lowering):
    """A routine over one call of an op."""

    def __init__(self, library: Library, op: Op, eager: bool = False) -> None:
        super().__init__(library, eager)
        self.subject = op
        self.parameters: dict[tuple[Source, str], Binding] = {}
        self.scope: dict[str, Callable[[], Term]] = {
            arg.name: partial(self.read, Source.INPUT, arg.name, index, kind_of(arg))
            for index, arg in enumerate(op.inputs)
        }
        for index, attr in enumerate(op.attrs):
            kind = TENSOR if attr.kind is AttrKind.TENSOR else PLAIN
            given = partial(self.read, Source.ATTR, attr.name, index, kind)
            self.scope[attr.name] = partial(self._infer, attr) if attr.inferred_from else given
        self.attrs = {it.name: self.scope[it.name] for it in op.attrs if not it.inferred_from}

    def read(self, source: Source, name: str, position: int, kind: Kind) -> Term:
        if not (binding := self.parameters.get(key := (source, name))):
            binding = self.parameters[key] = Binding(self.steps.slot(), source, name, position)
        return Term(kind, binding.slot)

    def _infer(self, attr: Attr) -> Term:
        tensors, compute = self.scope[attr.inferred_from[0]](), self.steps.compute
        if attr.kind is AttrKind.INT:
            return compute(Primitive.LENGTH, tensors)
        if attr.is_list:
            return self.steps.each([tensors], partial(compute, Primitive.DTYPE))
        first = compute(Primitive.ITEM, tensors, literal(0)) if tensors.kind.depth else tensors
        return compute(Primitive.DTYPE, first)

    def routine(self, name: str, make: Callable[[], Term]) -> Routine:
        body, _ = self.steps.block(make)
        return Routine(name, tuple(self.parameters.values()), body, self.steps.slot_count)


def lower_guard(library: Library, name: str, op: Op) -> Guard:
    def check(rule: _OpRule) -> Term:
        for formula in op.behaviour.requires:
            message = literal(f"{op.name} needs {' '.join(formula.text.split())}".encode())
            holds = rule.formula(formula, rule.scope, same)
            if holds.kind.depth or holds.kind.op:
                raise invalid_rule(formula.location, "this is no condition", "compare two values")
            rule.steps.compute(Primitive.CHECK, holds, message)
        return literal(None)

    known, general = _OpRule(library, op, eager=True), _OpRule(library, op)
    eager = known.routine(f"{name}_eager", partial(check, known))

    def either() -> Term:
        terms = [general.scope[it.name]() for it in eager.parameters]
        arguments = tuple(map(general.steps.operand, terms))
        lists = [it if it.kind.depth else list_of([it]) for it in terms if it.kind.is_tensor]
        tensors = general.steps.compute(Primitive.FLATTEN, list_of(lists), kind=Kind(True, 1))
        return general.steps.branch(
            general.invoke("shapes_are_known", tensors),
            lambda: general.steps.add(PLAIN, Invoke, eager, arguments),
            partial(check, general),
        )

    return Guard(eager, general.routine(name, either))


def lower_gradient(library: Library, name: str, op: Op, gradient: Gradient) -> Routine:
    """The routine gives a list with each input's gradient, or None where there is none."""
    rule = _GradientRule(library, op, gradient)
    routine = rule.routine(name, rule.gradients)
    rule.check_coverage()
    return routine


class _GradientRule(_OpRule):
    def __init__(self, library: Library, op: Op, gradient: Gradient) -> None:
        super().__init__(library, op)
        self._gradient = gradient
        self._formulas = {formula.name: formula for formula in gradient.formulas}
        for index, arg in enumerate(op.outputs):
            given = partial(self.read, Source.GRADIENT, arg.name, index, kind_of(arg))
            self.scope[arg.name] = partial(self.read, Source.OUTPUT, arg.name, index, kind_of(arg))
            self.scope[f"given.{arg.name}"] = given
            self.scope[f"grad.{arg.name}"] = partial(self._dense, arg)

    def _dense(self, output: Arg) -> Term:
        """An output's gradient as a plain tensor, which is zero where none came."""
        given = self.scope[f"given.{output.name}"]()
        if output.is_list:
            lists = [given, self.scope[output.name]()]
            return self.steps.each(lists, partial(self.invoke, "dense_or_zeros"))
        if len(self.subject.outputs) > 1:
            return self.invoke("dense_or_zeros", given, self.scope[output.name]())
        is_sparse = self.steps.compute(Primitive.IS_LIST, given)
        return self.steps.branch(is_sparse, partial(self.invoke, "dense", given), lambda: given)

    def gradients(self) -> Term:
        # A shared value is computed only if the gradient of an input that uses it is wanted.
        users: dict[str, set[str]] = defaultdict(set)
        for formula in self._gradient.formulas:
            for name in _mentions(formula.text):
                users[name].add(formula.name)
        for formula in reversed(self._gradient.lets):
            for name in _mentions(formula.text):
                users[name] |= users[formula.name]
        for arg in self.subject.outputs:
            if using := users[f"grad.{arg.name}"]:
                self._share(f"grad.{arg.name}", using, partial(self._dense, arg))
        for formula in self._gradient.lets:
            name = formula.name
            if name in self.scope or not users[name]:
                reason = "is taken" if name in self.scope else "is not used after this"
                raise invalid_rule(formula.location, f'"{name}" {reason}', "rename or remove it")
            self._share(name, users[name], partial(self.formula, formula, self.scope, same))
        return list_of([self._of_input(arg) for arg in self.subject.inputs])

    def _share(self, name: str, users: set[str], make: Callable[[], Term]) -> None:
        # The routine is called only if some gradient is wanted.
        term = make() if users >= set(self._formulas) else self._if_wanted(users, make)
        self.scope[name] = partial(same, term)

    def _if_wanted(self, names: set[str], make: Callable[[], Term]) -> Term:
        flags = [
            self.read(Source.WANTED, arg.name, index, PLAIN)
            for index, arg in enumerate(self.subject.inputs)
            if arg.name in names
        ]
        if len(flags) > 1:
            flags = [self.steps.compute(Primitive.CONTAINS, list_of(flags), literal(True))]
        return self.steps.branch(flags[0], make, _NONE)

    def _of_input(self, arg: Arg) -> Term:
        def checked(term: Term) -> Term:
            if term.kind != kind_of(arg) and not term.is_blank:
                wanted = "a list of tensors" if arg.is_list else "one tensor"
                raise Mistake(f'this is no gradient of "{arg.name}"', f"give {wanted}")
            return term

        if not (formula := self._formulas.get(arg.name)):
            return literal(None)
        make = partial(self.formula, formula, self.scope, checked)
        return self._if_wanted({arg.name}, make) if len(self._formulas) > 1 else make()

    def check_coverage(self) -> None:
        """A dropped attr is the usual cause of a gradient that is silently wrong."""
        op, location = self.subject, self._gradient.formulas[0].location
        # The gradients of the outputs show what these attrs say.
        shown = {
            name for it in op.outputs for name in (it.type_attr, it.type_list_attr, it.number_attr)
        }
        for name in self._gradient.ignores:
            if name not in self.attrs:
                message = f'{op.name} has no attr "{name}" to ignore'
                raise invalid_rule(location, message, suggest(name, self.attrs))
        for name in self.attrs:
            if not (
                (Source.ATTR, name) in self.parameters or name in {*shown, *self._gradient.ignores}
            ):
                message = f'the gradient of {op.name} does not use the attr "{name}"'
                raise invalid_rule(location, message, f"use it, or add `ignores: [{name}]`")


@lru_cache(maxsize=1 << 10)
def _mentions(text: str) -> frozenset[str]:
    """The names that a formula reads. Searching its text spares parsing it a second time."""
    names = set()
    for output, name in _MENTION.findall(text):
        names |= {f"grad.{output}", f"grad.{output.removesuffix('_')}"} if output else {name}
    return frozenset(names)


def may_have_gradient(op: Op, arg: Arg) -> bool:
    """Whether some dtype of this input is one that carries a gradient."""
    attr = op.attr(name) if (name := arg.type_attr or arg.type_list_attr) else None
    dtypes = attr.allowed if attr else (arg.dtype,)
    return not dtypes or any(isinstance(it, DType) and it.carries_gradient for it in dtypes)
