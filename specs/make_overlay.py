"""Prints the bundled overlay: make_overlay.py OPS_PBTXT BASE_API > bindgen_specs/overlay.yaml."""

import sys

import yaml

import bindgen
from bindgen.model.ops import Arg, Attr, Op, Visibility

HEADING = """\
# The facts of TensorFlow's base_api, by the TensorFlow Authors (Apache-2.0), without its doc text.
# Written by specs/make_overlay.py.
format: 1
overlay:"""


def member_facts(member: Arg | Attr) -> dict[str, object]:
    facts: dict[str, object] = {}
    if member.api_name != member.name:
        facts["rename"] = member.api_name
    if isinstance(member, Attr) and member.sends_default:
        facts["default"] = member.default
    return facts


def op_facts(op: Op) -> dict[str, object]:
    facts: dict[str, object] = {}
    if op.visibility is not Visibility.VISIBLE:
        facts["visibility"] = op.visibility.value
    if op.endpoints != ((op.name, False),):
        facts["endpoints"] = [e._asdict() if e.deprecated else e.name for e in op.endpoints]
    if op.call_inputs != op.inputs:
        facts["arg_order"] = list(op.call_order)
    if op.deprecation:
        facts["deprecated"] = f"Use {op.replacement} instead." if op.replacement else True
    for key in ("inputs", "outputs", "attrs"):
        if members := {m.name: found for m in getattr(op, key) if (found := member_facts(m))}:
            facts[key] = members
    return facts


def main(ops: str, base_api: str) -> None:
    print(HEADING)
    for op in bindgen.load(ops=ops, api_defs=base_api).ops:
        if facts := op_facts(op):
            line = yaml.safe_dump(facts, default_flow_style=True, sort_keys=False, width=10_000)
            print(f"  {op.name}: {line}", end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
