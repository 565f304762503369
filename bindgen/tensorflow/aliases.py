"""Decides which endpoints become extra names in an SDK."""

from collections.abc import Collection, Mapping

from bindgen.diagnostics import Problems, listing
from bindgen.model.ops import Endpoint, Op, Visibility
from bindgen_specs import OVERLAY


def assign_aliases(
    ops: Mapping[str, Op],
    taken: Collection[str],
    published: Mapping[str, str],
    problems: Problems,
) -> dict[str, tuple[Endpoint, ...]]:
    """Each op's aliases. One that is `published` stays with its op, whoever else wants it."""
    # No alias takes the name of an op that is written, but for the sake of a lock.
    owners = {**{name: name for name in taken}, **published}
    aliases: dict[str, tuple[Endpoint, ...]] = {}
    refused = {}
    # A live op outranks a deprecated one. Then the older version keeps what it has.
    for op in sorted(ops.values(), key=lambda op: (op.is_deprecated, op.name)):
        for endpoint in op.endpoints if op.visibility is Visibility.VISIBLE else ():
            if endpoint.name == op.name:
                continue
            if owners.setdefault(endpoint.name, op.name) != op.name:
                location = dict(op.origins)["endpoint"]
                text = f"{endpoint.name} (for {op.name})"
                is_known = problems.accepts("endpoint-taken", location, text)
                if location.file != str(OVERLAY) and not is_known:
                    refused[text] = location
            else:
                aliases[op.name] = (*aliases.get(op.name, ()), endpoint)
    if refused:
        message = f"these endpoints add no alias, as another op has the name: {listing(refused, 3)}"
        hint = "each op is still there under its own name"
        problems.warn("endpoint-taken", refused[min(refused)], message, hint)
    return aliases
