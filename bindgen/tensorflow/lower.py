"""Checks an OpDef and lowers it to an op, as it stands before any ApiDef layer."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bindgen import limits
from bindgen.diagnostics import Location, Problems, suggest
from bindgen.model.ops import (
    Arg,
    Attr,
    Deprecation,
    Endpoint,
    Length,
    LengthKind,
    Omission,
    Op,
    Role,
    ShapeRule,
    Visibility,
)
from bindgen.model.values import AttrKind, DType, Scalar
from bindgen.syntax.fields import Fields
from bindgen.syntax.schema import Proto
from bindgen.syntax.yaml_nodes import Node
from bindgen.tensorflow.attr_values import (
    DTYPES,
    BadValue,
    FutureFeature,
    check_constraints,
    to_dtype,
    to_value,
    type_name,
)

_TAIL = rf"[A-Za-z0-9_]{{0,{limits.NAME_LENGTH - 1}}}"
_MEMBER_NAME = re.compile(rf"(?=_*[A-Za-z])[A-Za-z_]{_TAIL}")
_OP_NAME = re.compile(rf"(?=.{{1,{limits.NAME_LENGTH}}}$)[A-Z]{_TAIL}(?:>[A-Z]{_TAIL})*")
NAME_HINT = f"use up to {limits.NAME_LENGTH} ASCII letters, digits and _, and start with a letter"

ATTR_TYPES = {
    type_name(kind, is_list): (kind, is_list) for kind in AttrKind for is_list in (False, True)
}
_REFERENCES = {"type_attr": "type", "type_list_attr": "list(type)", "number_attr": "int"}


@lru_cache(maxsize=1 << 12)
def is_member_name(name: str) -> bool:
    return bool(_MEMBER_NAME.fullmatch(name))


class Definition(NamedTuple):
    """An OpDef message, and where it was read."""

    message: Proto
    place: Fields
    shape_rules: tuple[ShapeRule, ...] = ()
    #: The message has fields of a later TensorFlow, which may be what it seems to lack.
    has_unknown_fields: bool = False
    facts: Mapping[str, Node] = {}  # the overlay keys that a YAML spec gives with the op


#: The attrs that were found sound in a run, by their definition and the inputs that tell them.
SoundAttrs = dict[tuple[bytes, tuple[str, ...]], Attr]


def lower(
    definition: Definition, problems: Problems, sound: SoundAttrs | None = None
) -> Op | Omission | None:
    """None when the definition has errors."""
    errors_before = problems.error_count
    try:
        op = _Lowering(definition, problems, {} if sound is None else sound).op()
    except FutureFeature as feature:
        if not feature.is_reported:
            warn_of(feature, definition.place.at(), problems)
        return Omission(definition.message.name, f"it needs {feature}")
    return op if problems.error_count == errors_before else None


def warn_of(feature: FutureFeature, location: Location, problems: Problems) -> None:
    hint = "ops that need it are left out; check the spelling, or upgrade bindgen"
    problems.warn_of_future(location, f"bindgen cannot read {feature}", hint)


class _Lowering:
    def __init__(self, definition: Definition, problems: Problems, sound: SoundAttrs) -> None:
        self._sound = sound
        self._definition = definition
        self._name: str = definition.message.name
        self._place = definition.place
        self._problems = problems
        self._attr_types: dict[str, str] = {}
        self._sources: dict[str, tuple[str, ...]] = {}
        self._member_names: set[str] = set()

    def op(self) -> Op:
        message, name = self._definition.message, self._name
        if not _OP_NAME.fullmatch(name):
            text, hint = f"{name[:80]!r} cannot name an op", f"{NAME_HINT}, in upper case"
            self._problems.error("invalid-name", self._place.at("name"), text, hint)
        input_defs, output_defs, attr_defs = message.input_arg, message.output_arg, message.attr
        if len(input_defs) + len(output_defs) + len(attr_defs) > limits.MEMBERS_PER_OP:
            what = f"the number of args and attrs of {name}"
            raise limits.exceeded(self._place.at(), what, limits.MEMBERS_PER_OP)
        attr_defs = list(attr_defs)
        self._attr_types = {attr.name: attr.type for attr in attr_defs}
        inputs = tuple([self._arg(arg, "input_arg", i) for i, arg in enumerate(input_defs)])
        self._find_sources(inputs, attr_defs)
        attrs = tuple([self._attr(attr, i) for i, attr in enumerate(attr_defs)])
        outputs = tuple([self._arg(arg, "output_arg", i) for i, arg in enumerate(output_defs)])
        removal = None
        if message.HasField("deprecation"):
            removal = Deprecation(message.deprecation.explanation, message.deprecation.version)
        names_resource = self._attr_types.get("shared_name") == "string" and any(
            output.is_ref or output.dtype is DType.RESOURCE for output in outputs
        )
        return Op(
            name=name,
            visibility=Visibility.VISIBLE,
            summary=message.summary,
            description=message.description,
            inputs=inputs,
            outputs=outputs,
            attrs=attrs,
            call_order=tuple([arg.name for arg in inputs]),
            endpoints=(Endpoint(name),),
            aliases=(),
            deprecation=None,
            removal=removal,
            replacement=None,
            is_stateful=message.is_stateful,
            resource_name_attr="shared_name" if names_resource else None,
            shape_rules=self._definition.shape_rules,
            location=self._place.at(),
            origins=(),
        )

    def _error(self, code: str, group: str, index: int, field: str, text: str, hint: str) -> None:
        location = self._place.child(group, index).at(field)
        self._problems.error(code, location, f"{self._name}: {text}", hint)

    def _excuse_if_unknown_fields(self) -> None:
        if self._definition.has_unknown_fields:
            raise FutureFeature("an unknown field", is_reported=True)

    def _claim(self, name: str, group: str, index: int) -> None:
        if not is_member_name(name):
            text = f"{name[:80]!r} cannot name an arg or attr"
            self._error("invalid-name", group, index, "name", text, NAME_HINT)
        elif name in self._member_names:
            text = f'two args or attrs are named "{name}"'
            self._error("duplicate-name", group, index, "name", text, "rename one")
        self._member_names.add(name)

    def _arg(self, message: Proto, group: str, index: int) -> Arg:
        name, number = message.name, message.type
        type_attr, type_list_attr = message.type_attr or None, message.type_list_attr or None
        number_attr = message.number_attr or None
        self._claim(name, group, index)
        if bool(number) + bool(type_attr) + bool(type_list_attr) != 1 or (
            number_attr and type_list_attr
        ):
            self._excuse_if_unknown_fields()
            hint = "set one of type, type_attr and type_list_attr; the last takes no number_attr"
            self._error("invalid-arg", group, index, "", f'"{name}" needs exactly one type', hint)
        if type_attr:
            self._check_reference(type_attr, "type_attr", group, index)
        if type_list_attr:
            self._check_reference(type_list_attr, "type_list_attr", group, index)
        if number_attr:
            self._check_reference(number_attr, "number_attr", group, index)
        try:
            dtype = to_dtype(number) if number else None
        except BadValue as cause:
            text, hint = f'the type of "{name}" {cause}', "for a reference, set is_ref"
            self._error("invalid-arg", group, index, "type", text, hint)
            dtype = None
        counter, length = number_attr or type_list_attr, None
        if counter and group == "output_arg":
            if counter in self._sources:
                length = Length(LengthKind.INPUT, self._sources[counter][0])
            else:
                length = Length(LengthKind.COUNT if number_attr else LengthKind.TYPES, counter)
        return Arg(
            name,
            name,
            message.description,
            dtype,
            type_attr,
            type_list_attr,
            number_attr,
            counter is not None,
            message.is_ref,
            length,
        )

    def _check_reference(self, name: str, field: str, group: str, index: int) -> None:
        actual, needed = self._attr_types.get(name), _REFERENCES[field]
        if actual is None:
            hint = suggest(name, self._attr_types, f"declare an attr {name} of the type {needed}")
            self._error("unknown-attr", group, index, field, f'there is no attr "{name}"', hint)
        elif actual != needed and actual in ATTR_TYPES:
            text = f'the attr "{name}" is used as {needed}, but has the type {actual}'
            self._error("invalid-arg", group, index, field, text, f"declare it as {needed}")

    def _find_sources(self, inputs: tuple[Arg, ...], attr_defs: list[Proto]) -> None:
        """Finds the inputs that each attr can be read from, the surest first."""
        if any(arg.is_list for arg in inputs):
            never_empty = {attr.name for attr in attr_defs if attr.minimum > 0}

            def doubt(arg: Arg) -> int:
                counter = arg.number_attr or arg.type_list_attr
                return 0 if counter is None else 1 if counter in never_empty else 2

            inputs = tuple(sorted(inputs, key=doubt))
        for arg in inputs:
            for name in (arg.type_attr, arg.type_list_attr, arg.number_attr):
                if name:
                    self._sources[name] = (*self._sources.get(name, ()), arg.name)

    def _attr(self, message: Proto, index: int) -> Attr:
        """Most attrs, such as `T: type`, recur in many ops."""
        self._claim(name := message.name, "attr", index)
        key = message.SerializeToString(), self._sources.get(name, ())
        if not (attr := self._sound.get(key)):
            errors_before = self._problems.error_count
            attr = self._new_attr(message, index)
            if self._problems.error_count == errors_before:
                self._sound[key] = attr
        return attr

    def _new_attr(self, message: Proto, index: int) -> Attr:
        name = message.name
        if message.type not in ATTR_TYPES:
            if message.type:
                raise FutureFeature(f"the unknown attr type {message.type[:80]!r}")
            text, hint = f'the attr "{name}" has no type', suggest("", ATTR_TYPES)
            self._error("invalid-attr", "attr", index, "", text, hint)
        kind, is_list = ATTR_TYPES.get(message.type, (AttrKind.INT, False))
        minimum = message.minimum if message.has_minimum else None
        if minimum is not None and (minimum < 0 if is_list else kind is not AttrKind.INT):
            text = f'the attr "{name}" cannot have the minimum {minimum}'
            hint = "only an int's value and a list's length have a minimum"
            self._error("invalid-attr", "attr", index, "minimum", text, hint)
            minimum = None
        has_default, sources = message.HasField("default_value"), self._sources.get(name, ())
        role = Role.INFERRED if sources else Role.OPTIONAL if has_default else Role.REQUIRED
        allowed = self._allowed(message, kind, index) if message.HasField("allowed_values") else ()
        default = None
        try:
            if has_default:
                default = to_value(message.default_value, kind, is_list)
                check_constraints(default, allowed, minimum)
        except BadValue as cause:
            self._excuse_if_unknown_fields()
            text, hint = f'the default of "{name}" {cause}', "give a value that the attr can take"
            self._error("invalid-default", "attr", index, "default_value", text, hint)
        description = message.description
        return Attr(
            name, name, description, kind, is_list, role, default, False, allowed, minimum, sources
        )

    def _allowed(self, message: Proto, kind: AttrKind, index: int) -> tuple[Scalar, ...]:
        choices = message.allowed_values.list
        if kind is AttrKind.STRING and choices.s:
            return tuple(dict.fromkeys(choices.s))
        if kind is AttrKind.TYPE and (numbers := choices.type[:]):
            return self._allowed_dtypes(numbers)
        if message.allowed_values.ByteSize() > len(b"\n\0"):  # more than an empty list
            text = f'the allowed values of "{message.name}" do not suit its type'
            hint = "list strings for a string attr, or dtypes for a type attr"
            self._error("invalid-attr", "attr", index, "allowed_values", text, hint)
        return ()

    def _allowed_dtypes(self, numbers: list[int]) -> tuple[DType, ...]:
        """An op stays usable with the dtypes that are known."""
        known = tuple([DTYPES[number] for number in dict.fromkeys(numbers) if number in DTYPES])
        if len(known) < len(numbers):
            for number in numbers:
                if number > 0 and number not in DTYPES:
                    feature = FutureFeature(f"the unknown dtype number {number}")
                    warn_of(feature, self._place.at(), self._problems)
            if not known:
                raise FutureFeature("an unknown dtype", is_reported=True)
        return known
