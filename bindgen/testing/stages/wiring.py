"""The wiring stage: each wrapper builds the node that TensorFlow's Python builds."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import DecodeError

from bindgen.emit.plans import plan_call
from bindgen.model.ops import Op, Unsupported
from bindgen.tensorflow.attr_values import BadValue, FutureFeature, to_value
from bindgen.testing.child import Failure
from bindgen.testing.driver import Driver
from bindgen.testing.graph_defs import NodeDef, read_nodes
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.reference.records import Node
from bindgen.testing.report import StageReport
from bindgen.testing.sdk import Sdk
from bindgen.testing.stages import check_lengths

_COPY = "DeepCopy"


class Wiring:
    """Adds its calls to the program when it is made, and compares them in `run`."""

    def __init__(self, sdk: Sdk, reference: Reference, program: CallProgram) -> None:
        self.report = StageReport(skipped=sdk.absent_ops())
        self._ops = sdk.ops
        self._program = program
        self._calls: dict[str, list[tuple[Node, str]]] = {}
        for name in sdk.ops:
            nodes = reference.nodes(name)
            if isinstance(nodes, str):
                self.report.skipped[name] = nodes
                continue
            try:
                self._calls[name] = [(node, program.add(node.use, in_graph=True)) for node in nodes]
            except Unsupported as reason:
                self.report.skipped[name] = str(reason)

    def run(self, driver: Driver) -> None:
        for name, calls in self._calls.items():
            for node, source in calls:
                self.report.calls += 1
                try:
                    self._check(driver, self._ops[name], node, source)
                except Failure as failure:
                    self.report.failed[name] = f"called {node.label}, {failure}\nin {source}"
                    break
            else:
                self.report.passed.append(name)

    def _check(self, driver: Driver, op: Op, expected: Node, source: str) -> None:
        built, outputs = self._build(driver, op, expected, source)
        wanted = dict(expected.attrs)
        if attr := _fresh_name_attr(op, expected):
            wanted[attr] = name = built.attrs[attr].s
            if not name or name == self._build(driver, op, expected, source)[0].attrs[attr].s:
                raise Failure(f"two calls share one resource, as both have the {attr} {name!r}")
        if faults := list(_differences(built, outputs, expected._replace(attrs=wanted))):
            raise Failure("; ".join(faults))

    def _build(
        self, driver: Driver, op: Op, node: Node, source: str
    ) -> tuple[NodeDef, list[list[str]]]:
        """The node that the wrapper adds, and the names of the tensors that it returns."""
        self._program.require(source)
        inputs = [name for names in node.arguments.values() for name in names]
        numbers = driver.start_graph(node.graph, inputs)
        arguments = {key: [numbers[n] for n in names] for key, names in node.arguments.items()}
        outputs = self._program.call(driver, source, node.use, arguments)
        check_lengths(node.use, outputs, node.slots)
        graph, names = driver.export_graph([number for output in outputs for number in output])
        given = {each.name for each in read_nodes(node.graph)}
        try:
            added = [each for each in read_nodes(graph) if each.name not in given]
        except DecodeError as cause:
            raise Failure("the answer to `export` holds no GraphDef") from cause
        returned = [[names[number] for number in output] for output in outputs]
        return _unwrapped(op, node, added, returned, "behaviour" in self._program.harness.stages)


def _unwrapped(
    op: Op, node: Node, added: Sequence[NodeDef], returned: list[list[str]], must_copy: bool
) -> tuple[NodeDef, list[list[str]]]:
    """The op's node and outputs, without the copies and guards that its facts call for."""
    plan = plan_call(op)
    copies = {it.name: it.inputs[0] for it in added if it.op == _COPY != op.name}
    # Where a wrapper's results must be those of one node, an IdentityN gathers the copies.
    if plan.copied_outputs and added[-1:] and (last := added[-1]).op == "IdentityN":
        passed = {f"{last.name}:{slot}": name for slot, name in enumerate(last.inputs)}
        added, returned = added[:-1], [[passed.get(it, it) for it in names] for names in returned]
    ops = [it.op for it in added if it.name not in copies]
    is_guarded = plan.has_guard or bool(plan.needs_value)
    if op.name not in ops or (len(ops) > 1 and not is_guarded):
        raise Failure(f"it adds the nodes {[it.op for it in added]}")
    built = [it for it in added if it.op == op.name][-1]

    def original(tensor: str, is_copied: bool, what: str) -> str:
        source = copies.get(tensor.removesuffix(":0"))
        if is_copied and must_copy and not source:
            raise Failure(f"{what} is not a {_COPY}, although the kernel writes to it")
        return source if is_copied and source else tensor

    inputs = [name for name in built.inputs if not (is_guarded and name.startswith("^"))]
    places = [i for i, arg in enumerate(op.inputs) for _ in node.arguments[arg.name]]
    for index, place in enumerate(places[: len(inputs)]):
        what = f"the input {op.inputs[place].name}"
        inputs[index] = original(inputs[index], place in plan.copied_inputs, what)
    outputs = [
        [original(name, i in plan.copied_outputs, f"the output {arg.name}") for name in names]
        for i, (arg, names) in enumerate(zip(op.outputs, returned, strict=True))
    ]
    # A node's input leaves out the slot 0.
    slotted = [[name if ":" in name else f"{name}:0" for name in names] for names in outputs]
    return built._replace(inputs=tuple(inputs)), slotted


def _fresh_name_attr(op: Op, node: Node) -> str | None:
    """The one attr in which an SDK must differ from `tf.raw_ops`, whose resources alias."""
    attr = op.resource_name_attr
    is_shared = attr is None or node.attrs[attr] or node.attrs.get("use_node_name_sharing")
    return None if is_shared else attr


def _differences(built: NodeDef, outputs: Sequence[list[str]], expected: Node) -> Iterator[str]:
    if built.inputs != expected.inputs:
        yield f"the inputs are {list(built.inputs)}, not {list(expected.inputs)}"
    for name in sorted(built.attrs.keys() - expected.attrs.keys()):
        if not name.startswith("_"):
            yield f"the op has no attr {name}"
    for name, wanted in expected.attrs.items():
        if name not in built.attrs:
            yield f"the attr {name} is missing"
            continue
        try:
            found = to_value(built.attrs[name], *expected.use.signature.attrs[name])
        except (BadValue, FutureFeature) as fault:
            yield f"the attr {name} cannot be read: {fault}"
            continue
        # Unlike ==, this tells 0.0 from -0.0, and finds a NaN equal to itself.
        if repr(found) != repr(wanted):
            yield f"the attr {name} is {found!r}, not {wanted!r}"
    names = expected.use.signature.outputs
    for name, tensors, slots in zip(names, outputs, expected.slots, strict=True):
        if tensors != (right := [f"{built.name}:{slot}" for slot in slots]):
            yield f"the output {name} is {tensors}, not {right}"
