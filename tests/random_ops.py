"""Seeded, valid and awkward ops and ApiDef layers."""

import random
import struct

NAMES = """
a b x y in in_ out type func range map go var default self Self Type init class lambda from None
True async await import return name list int float str bytes bool string len nil error err op ops
scope tf attrs optional ctx context count index value values result results my_field myField a__b
tail_ x1 x_1 X1 shape dtype tensor Tensor device graph where inout repeat let any some match is as
try throws print super tuple object sequence np annotations execute call args kwargs T U description
""".split()
OP_WORDS = """
Add Scope Tensor Op Ops Import Init Type Self Test Linux Graph Session Attr Mode Option Result Func
Conv2D V2 FFT Lambda None Error Any Int String Context Print List Shape Device Default Output
""".split()
TEXTS = [
    *("*/", "/*", '"""', "'''", '"', "\\", "\\(x)", "\\N{", "\\x", "\\u12", "`", "```", "``x``"),
    *("${x}", "<%", "## a", "% for", "# heading", "#", "- item", " * item", "1. item", "1) item"),
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "[a](javascript:alert(1))"),
    *("go:generate x", "+build ignore", "line a.go:1", "export Foo", "Deprecated: no", "[a]: b"),
    *("type: ignore", "noqa", "fmt: off", "coding: latin-1", "- Parameter x:", "Args:", ">>> 1 +"),
    *(
        "é",
        "日本語",
        "😀",
        "\u2028",
        "\u202e",
        "\ufeff",
        "\xa0",
        "\0",
        "\x1b",
        "\x7f",
        "\x0c",
        "\r",
    ),
    *("\n", "\n\n", "\n    ", "\n\t", "\t", "  ", "$$x$$", "{0}", "%s", "=", "Plain words", "END"),
    "a long line " * 12,
    "w" * 130,
]
ENUM_VALUES = ["", "a", "A", "a b", "a_b", "a-b", "24h", "self", "Type", "in", "init", "rawValue"]
ENUM_VALUES += ["default", "none", "é", "+", "-", 'q"', "\\", "\n", "SAME", "same", "NHWC", "_"]
DTYPES = [f"DT_{name}" for name in "FLOAT DOUBLE INT32 INT64 UINT8 BOOL STRING HALF".split()]
RARE_DTYPES = [f"DT_{name}" for name in "RESOURCE VARIANT COMPLEX64 QINT8 BFLOAT16 INT4".split()]
FIELDS = {"string": "s", "int": "i", "float": "f", "bool": "b"}
KINDS = [*FIELDS, "type", "shape", "tensor", "func"]


def quoted(value):
    content = value if isinstance(value, bytes) else value.encode()
    return (
        '"'
        + "".join(chr(b) if chr(b).isalnum() and b < 128 else f"\\{b:03o}" for b in content)
        + '"'
    )


def random_text(rng):
    return rng.choice(["", " ", "\n"]).join(rng.choices(TEXTS, k=rng.randint(1, 8)))


def random_scalar(rng, kind):
    if kind == "string":
        return quoted(rng.choice([random_text(rng), rng.randbytes(rng.randint(0, 5))]))
    if kind == "int":
        return str(rng.choice([0, -1, 7, 2**31, 2**63 - 1, -(2**63), rng.getrandbits(62)]))
    if kind == "float":
        any_float = repr(struct.unpack("<f", rng.randbytes(4))[0])
        return rng.choice(["0", "-0.0", "0.1", "1e-45", "3.4028235e38", "-inf", "nan", any_float])
    if kind == "bool":
        return rng.choice(["true", "false"])
    if kind == "type":
        return rng.choice(DTYPES + RARE_DTYPES)
    if kind == "shape":
        dims = (
            f"dim {{ size: {rng.choice([-1, 0, 3, 2**40])} }}" for _ in range(rng.randint(0, 2))
        )
        return rng.choice(["{ unknown_rank: true }", f"{{ {' '.join(dims)} }}"])
    if kind == "tensor":
        return rng.choice(
            [
                "{ dtype: DT_FLOAT tensor_shape { dim { size: 3 } } float_val: [1.5, inf] }",
                "{ dtype: DT_INT64 tensor_shape { dim { size: 0 } } }",
                "{ dtype: DT_BOOL tensor_shape { } bool_val: true }",
                f"{{ dtype: DT_STRING string_val: {random_scalar(rng, 'string')} }}",
            ]
        )
    return "{ }"


class RandomAttr:
    def __init__(self, rng, name, kind, is_list=False, minimum=None):
        self.name, self.kind, self.is_list, self.minimum = name, kind, is_list, minimum
        self.allowed = []
        if kind in ("string", "type") and rng.random() < 0.5:
            choices = list(map(quoted, ENUM_VALUES)) if kind == "string" else DTYPES + RARE_DTYPES
            self.allowed = rng.sample(choices, rng.randint(1, 5))

    def value(self, rng):
        field = FIELDS.get(self.kind, self.kind)
        if self.minimum is not None and not self.is_list:
            return f"i: {self.minimum + rng.randint(0, 2)}"
        count = (self.minimum or 0) + rng.randint(0, 2) if self.is_list else 1
        if self.kind == "func" and self.is_list:
            count = 0
        items = (rng.choice(self.allowed or [random_scalar(rng, self.kind)]) for _ in range(count))
        text = " ".join(f"{field}: {item}" for item in items)
        return f"list {{ {text} }}" if self.is_list else text

    def definition(self, rng):
        kind = f"list({self.kind})" if self.is_list else self.kind
        text = f'name: "{self.name}" type: "{kind}"'
        if rng.random() < 0.6:
            text += f" default_value {{ {self.value(rng)} }}"
        if self.minimum is not None:
            text += f" has_minimum: true minimum: {self.minimum}"
        if self.allowed:
            field = FIELDS.get(self.kind, self.kind)
            text += f" allowed_values {{ list {{ {field}: [{', '.join(self.allowed)}] }} }}"
        return f"attr {{ {text} }}"


class RandomOp:
    def __init__(self, rng, name):
        self.name = name
        self.unused = rng.sample(NAMES, len(NAMES))
        self.attrs = []
        self.inputs = {self.unused.pop(): self._arg_type(rng) for _ in range(rng.randint(0, 4))}
        self.outputs = {self.unused.pop(): self._arg_type(rng) for _ in range(rng.randint(0, 3))}
        for _ in range(rng.randint(0, 4)):
            self._new_attr(rng, rng.choice(KINDS), rng.random() < 0.3)

    def _new_attr(self, rng, *details):
        self.attrs.append(RandomAttr(rng, self.unused.pop(), *details))
        return self.attrs[-1]

    def _attr_name(self, rng, kind, is_list, minimum):
        known = [attr for attr in self.attrs if (attr.kind, attr.is_list) == (kind, is_list)]
        if known and rng.random() < 0.6:
            return rng.choice(known).name
        return self._new_attr(rng, kind, is_list, minimum).name

    def _arg_type(self, rng):
        if rng.random() < 0.15:
            return f'type_list_attr: "{self._attr_name(rng, "type", True, rng.randint(0, 1))}"'
        text = f"type: {random_scalar(rng, 'type')}"
        if rng.random() < 0.6:
            text = f'type_attr: "{self._attr_name(rng, "type", False, None)}"'
        if rng.random() < 0.25:
            text += f' number_attr: "{self._attr_name(rng, "int", False, rng.randint(0, 2))}"'
        return text + (" is_ref: true" if rng.random() < 0.05 else "")

    def definition(self, rng):
        lines = [f'name: "{self.name}"']
        lines += [f'input_arg {{ name: "{name}" {kind} }}' for name, kind in self.inputs.items()]
        lines += [f'output_arg {{ name: "{name}" {kind} }}' for name, kind in self.outputs.items()]
        lines += [attr.definition(rng) for attr in self.attrs]
        if rng.random() < 0.1:
            lines.append(f"deprecation {{ version: 9 explanation: {quoted(random_text(rng))} }}")
        return block(lines)

    def api_def(self, rng):
        lines = [f'graph_op_name: "{self.name}"']
        for field in ("summary", "description", "description_prefix", "description_suffix"):
            if rng.random() < 0.6:
                lines.append(f"{field}: {quoted(self._doc(rng))}")
        lines += [self._member(rng, "in_arg", name) for name in self.inputs]
        lines += [self._member(rng, "out_arg", name) for name in self.outputs]
        for attr in self.attrs:
            default = f" default_value {{ {attr.value(rng)} }}" if rng.random() < 0.3 else ""
            lines.append(self._member(rng, "attr", attr.name, default))
        if rng.random() < 0.3:
            lines += [f'arg_order: "{n}"' for n in rng.sample(list(self.inputs), len(self.inputs))]
        if rng.random() < 0.3:
            lines.append(f"visibility: {rng.choice(['VISIBLE', 'HIDDEN', 'SKIP'])}")
        if rng.random() < 0.15:
            lines.append(f"deprecation_message: {quoted(random_text(rng))}")
        for word in rng.sample(OP_WORDS, rng.choice([0, 0, 1, 2])):
            name = ".".join([*rng.sample(NAMES, rng.randint(0, 2)), word])
            lines.append(f'endpoint {{ name: "{name}" deprecated: {rng.random() < 0.2} }}')
        return block(lines)

    def _doc(self, rng):
        mention = rng.choice(
            [self.name, *self.inputs, *self.outputs, *(a.name for a in self.attrs)]
        )
        return rng.choice(["", f"`{mention}` "]) + random_text(rng)

    def _member(self, rng, group, name, extra=""):
        if rng.random() < 0.2:
            extra += f' rename_to: "{self.unused.pop()}"'
        if rng.random() < 0.5:
            extra += f" description: {quoted(self._doc(rng))}"
        return f'{group} {{ name: "{name}"{extra} }}'


def block(lines):
    return "op {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def random_ops(rng, count):
    names = {}
    while len(names) < count:
        name = rng.choice(["", "", "", "_", ">"]).join(rng.choices(OP_WORDS, k=rng.randint(1, 3)))
        names[name] = None
    return [RandomOp(rng, name) for name in names]


def write_random_inputs(folder, seed, count):
    """Writes an OpList and one layer over it, and returns their paths."""
    rng = random.Random(seed)
    ops = random_ops(rng, count)
    ops_path, api_defs_path = folder / "random_ops.pbtxt", folder / "random_api_defs.pbtxt"
    ops_path.write_text("".join(op.definition(rng) for op in ops))
    api_defs_path.write_text("".join(op.api_def(rng) for op in ops))
    return ops_path, api_defs_path
