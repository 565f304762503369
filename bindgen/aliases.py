"""Decides which endpoints become extra names in an SDK."""

from collections.abc import Collection, Mapping

from bindgen.diagnostics import Problems, listing
from bindgen.ir import Endpoint, Op, Visibility


def assign_aliases(
    ops: Mapping[str, Op], registered: Collection[str], quiet_file: str, problems: Problems
) -> dict[str, tuple[Endpoint, ...]]:
    """Each op's aliases. Refusals are reported, unless `quiet_file` asked for the endpoint."""
    owners: dict[str, str] = {}
    aliases: dict[str, tuple[Endpoint, ...]] = {}
    refused = {}
    # A live op outranks a deprecated one. Then the older version keeps what it has.
    for op in sorted(ops.values(), key=lambda op: (op.is_deprecated, op.name)):
        for endpoint in op.endpoints if op.visibility is Visibility.VISIBLE else ():
            if endpoint.name == op.name:
                continue
            if endpoint.name in registered or owners.setdefault(endpoint.name, op.name) != op.name:
                location = dict(op.origins)["endpoint"]
                if location.file != quiet_file:
                    refused[f"{endpoint.name} (for {op.name})"] = location
            else:
                aliases[op.name] = (*aliases.get(op.name, ()), endpoint)
    if refused:
        message = f"these endpoints add no alias, as another op has the name: {listing(refused, 3)}"
        hint = "each op is still there under its own name"
        problems.warn("endpoint-taken", refused[min(refused)], message, hint)
    return aliases
