"""Applies ApiDefs to an op, by TensorFlow's rules but for the faults that those let through."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from bindgen import limits
from bindgen.diagnostics import MOST_DIAGNOSTICS, Diagnostic, Location, Problems, suggest
from bindgen.model.mentions import rename_backticked
from bindgen.model.ops import Arg, Attr, Deprecation, Endpoint, Op, Origin, Role, Visibility
from bindgen.syntax.fields import Fields
from bindgen.syntax.schema import message_class
from bindgen.tensorflow.attr_values import BadValue, FutureFeature, check_constraints, to_value
from bindgen.tensorflow.lower import NAME_HINT, is_member_name

Member = TypeVar("Member", Arg, Attr)

_VISIBILITIES = {1: Visibility.VISIBLE, 2: Visibility.SKIP, 3: Visibility.HIDDEN}
_ENDPOINT = re.compile(r"[A-Za-z]\w*(?:[.>][A-Za-z]\w*)*", re.ASCII)
_NOUNS = {"in_arg": "input", "out_arg": "output", "attr": "attr"}
_OP_FIELDS = (
    *("visibility", "endpoint", "arg_order", "summary", "description", "description_prefix"),
    *("description_suffix", "deprecation_message", "deprecation_version", "deprecated"),
)


def merge(op: Op, api_defs: Iterable[Fields], problems: Problems) -> tuple[Op, list[Diagnostic]]:
    """`api_defs` are this op's entries of all layers, earliest first.

    It also returns the errors of entries that were written for another version of the op.
    """
    merger = _Merger(op, problems)
    for api_def in api_defs:
        merger.apply(api_def)
    return merger.finish(), merger.stale


class _Merger:
    def __init__(self, op: Op, problems: Problems) -> None:
        self._op = op
        self._problems = problems
        self._inputs = {arg.name: arg for arg in op.inputs}
        self._outputs = {arg.name: arg for arg in op.outputs}
        self._attrs = {attr.name: attr for attr in op.attrs}
        self._visibility, self._endpoints = op.visibility, op.endpoints
        self._summary, self._description = op.summary, op.description
        self._call_order = op.call_order
        self._deprecation = op.deprecation
        self.stale: list[Diagnostic] = []
        self._renames: dict[str, str] = {}
        self._origins: dict[str, Location] = {}

    def apply(self, api_def: Fields) -> None:
        for group, members in (("in_arg", self._inputs), ("out_arg", self._outputs)):
            for entry in api_def.get(group, ()):
                self._merge_member(members, entry, group)
        for entry in api_def.get("attr", ()):
            if self._merge_member(self._attrs, entry, "attr") and "default_value" in entry:
                self._set_default(entry)
        given = self._take(api_def, _OP_FIELDS)
        if "visibility" in given:
            self._set_visibility(given["visibility"], api_def.at("visibility"))
        if "endpoint" in given:
            self._set_endpoints(given["endpoint"])
        if "arg_order" in given:
            self._set_call_order(given["arg_order"], api_def.at("arg_order"))
        self._summary = given.get("summary", self._summary)
        self._description = given.get("description", self._description)
        if prefix := given.get("description_prefix"):
            self._description = f"{prefix}\n{self._description}"
        if suffix := given.get("description_suffix"):
            self._description = f"{self._description}\n{suffix}"
        self._set_deprecation(api_def)

    def _take(self, fields: Fields, names: Iterable[str], owner: str = "") -> dict[str, Any]:
        """The values of these fields, noting their origins. An empty value sets nothing."""
        given = {}
        for name in filter(fields.get, names):
            given[name], self._origins[owner + name] = fields[name], fields.at(name)
        return given

    def _error(self, code: str, location: Location, text: str, hint: str) -> None:
        self._problems.error(code, location, f"{self._op.name} {text}", hint)

    def _misfit(self, code: str, location: Location, text: str, hint: str) -> None:
        self.stale.append(Diagnostic("error", code, location, f"{self._op.name} {text}", hint))
        # Each costs a search for a hint, so the run's limit must see them.
        if len(self.stale) > MOST_DIAGNOSTICS:
            self._problems.extend(self.stale)

    def _merge_member(self, members: dict[str, Member], entry: Fields, group: str) -> bool:
        name = entry.get("name", "")
        if name not in members:
            code = "unknown-attr" if group == "attr" else "unknown-arg"
            text = f'has no {_NOUNS[group]} "{name}"'
            location, hint = entry.at("name"), partial(suggest, name, members)
            if entry.get("rename_to") or "default_value" in entry:
                self._misfit(code, location, text, hint())
            else:
                message = f"{self._op.name} {text}, so its doc text is ignored"
                self._problems.warn(code, location, message, hint)
            return False
        given = self._take(entry, ("description", "rename_to"), f"{group}.{name}.")
        if description := given.get("description"):
            members[name] = members[name]._replace(description=description)
        if api_name := given.get("rename_to"):
            if is_member_name(api_name):
                members[name] = members[name]._replace(api_name=api_name)
                self._renames[name] = api_name
            else:
                text = f'cannot rename "{name}" to {api_name[:80]!r}'
                self._error("invalid-name", entry.at("rename_to"), text, NAME_HINT)
        return True

    def _set_default(self, entry: Fields) -> None:
        attr, given = self._attrs[entry["name"]], entry["default_value"]
        location = self._origins[f"attr.{attr.name}.default_value"] = entry.at("default_value")
        try:
            # An overlay's default is a function, since YAML is read by the type that is expected.
            fields = given(attr.kind, attr.is_list) if callable(given) else given
            value = to_value(message_class("AttrValue")(**fields), attr.kind, attr.is_list)
            check_constraints(value, attr.allowed, attr.minimum)
        except (BadValue, FutureFeature) as cause:
            if isinstance(cause, FutureFeature) and cause.is_reported:
                return
            reason = cause if isinstance(cause, BadValue) else f"needs {cause}"
            text = f'has a default for "{attr.name}" that {reason}'
            self._misfit("invalid-default", location, text, "give a value that the attr can take")
            return
        self._attrs[attr.name] = attr._replace(
            default=value,
            # Compared as text, since NaN differs from itself and -0.0 equals 0.0.
            sends_default=repr(value) != repr(self._op.attr(attr.name).default),
            role=Role.INFERRED if attr.inferred_from else Role.OPTIONAL,
        )

    def _set_visibility(self, number: int, location: Location) -> None:
        if number in _VISIBILITIES:
            self._visibility = _VISIBILITIES[number]
        elif number > 0:
            text = f"cannot have the visibility {number}"
            self._error("invalid-value", location, text, "write VISIBLE, HIDDEN or SKIP")

    def _set_endpoints(self, entries: Sequence[Fields]) -> None:
        endpoints: dict[str, Endpoint] = {}
        for entry in entries:
            name = entry.get("name", "")
            if len(name) > limits.NAME_LENGTH or not _ENDPOINT.fullmatch(name):
                text = f"cannot have the endpoint {name[:80]!r}"
                self._error("invalid-name", entry.at("name"), text, f"between dots, {NAME_HINT}")
            elif name in endpoints:
                text = f'lists the endpoint "{name}" twice'
                self._error("duplicate-name", entry.at("name"), text, "keep one")
            else:
                is_deprecated = bool(entry.get("deprecated") or entry.get("deprecation_version"))
                endpoints[name] = Endpoint(name, is_deprecated)
        self._endpoints = tuple(endpoints.values()) or self._endpoints

    def _set_call_order(self, order: Sequence[str], location: Location) -> None:
        if sorted(order) == sorted(self._inputs):
            self._call_order = tuple(order)
        else:
            hint = f"list each input once, by its original name: {', '.join(self._inputs)}"
            self._misfit("invalid-arg-order", location, "has other inputs than arg_order", hint)

    def _set_deprecation(self, api_def: Fields) -> None:
        message, version = api_def.get("deprecation_message"), api_def.get("deprecation_version")
        # Only an overlay has this field, which deprecates without a message or takes it back.
        is_deprecated = api_def.get("deprecated")
        if is_deprecated is False:
            self._deprecation = None
        elif message or version or is_deprecated:
            before = self._deprecation or Deprecation("", 0)
            self._deprecation = Deprecation(message or before.message, version or before.version)

    def finish(self) -> Op:
        if self._renames:
            self._check_distinct({"in_arg": self._inputs, "attr": self._attrs})
            self._check_distinct({"out_arg": self._outputs})
        if self._endpoints[0].name != self._op.name:
            self._renames.setdefault(self._op.name, self._endpoints[0].name)
        return self._op._replace(
            visibility=self._visibility,
            summary=rename_backticked(self._summary, self._renames),
            description=rename_backticked(self._description, self._renames),
            inputs=self._following_renames(self._inputs),
            outputs=self._following_renames(self._outputs),
            attrs=self._following_renames(self._attrs),
            call_order=self._call_order,
            endpoints=self._endpoints,
            deprecation=self._deprecation,
            origins=tuple(map(Origin._make, self._origins.items())),
        )

    def _following_renames(self, members: dict[str, Member]) -> tuple[Member, ...]:
        if not self._renames:
            return tuple(members.values())
        return tuple(
            member._replace(description=rename_backticked(member.description, self._renames))
            for member in members.values()
        )

    def _check_distinct(self, groups: Mapping[str, Mapping[str, Arg | Attr]]) -> None:
        owners: dict[str, str] = {}
        members = [(group, member) for group in groups for member in groups[group].values()]
        # Those that kept their name come first, so that the rename gets the blame.
        for group, member in sorted(members, key=lambda pair: pair[1].name in self._renames):
            owner = owners.setdefault(member.api_name, member.name)
            if owner != member.name:
                location = self._origins[f"{group}.{member.name}.rename_to"]
                text = f'would call both "{owner}" and "{member.name}" "{member.api_name}"'
                self._error("duplicate-name", location, text, "choose another rename")
