"""The public names of the `ops` package and its namespaces."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bindgen.backend import Context, Op, Rules, Scope, alias_namespaces, pascal, snake

# Fixed here, so that no name depends on the Python that runs bindgen.
KEYWORDS = frozenset(
    [
        *("and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del"),
        *("elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in"),
        *("is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while"),
        *("with", "yield"),
    ]
)
_BUILTINS_IN_SIGNATURES = frozenset(["bool", "bytes", "float", "int", "list", "str"])
_IMPORTED = frozenset(["annotations", "deprecated", "lazy_exports"])

MEMBERS = Rules(snake, KEYWORDS, _BUILTINS_IN_SIGNATURES | _IMPORTED, digit_prefix="n")
PARAMETERS = Rules(snake, KEYWORDS, digit_prefix="n")
# A field called `list` would hide the type from the fields after it.
FIELDS = Rules(snake, KEYWORDS, frozenset(["list"]), digit_prefix="n")
# These name fields of a class, and parameters beside `kernel` and `device`.
KERNEL_ATTRS = Rules(
    snake,
    KEYWORDS,
    _BUILTINS_IN_SIGNATURES | {"tuple", "kernel", "device", "register_kernel"},
    digit_prefix="n",
)
KERNEL_PARAMETERS = Rules(snake, KEYWORDS, frozenset(["self", "context"]), digit_prefix="n")
_REGISTERS = Rules(snake, reserved=frozenset(["register_kernel"]))
_CLASSES = Rules(pascal, digit_prefix="N")

Path = tuple[str, ...]


class Alias(NamedTuple):
    namespace: Path
    name: str
    is_deprecated: bool


class Names:
    """Names every op of the model, then result types, namespaces and aliases."""

    def __init__(self, context: Context) -> None:
        ops = context.model.ops
        self._context = context
        scope = context.names.scope("ops")
        self.functions = scope.assign(MEMBERS, {op.name: op.name for op in ops})
        self._results = scope.assign(
            _CLASSES, {f"{op.name}.result": f"{op.name} Result" for op in ops if op.outputs[1:]}
        )
        self.aliases: dict[str, list[Alias]] = defaultdict(list)
        for path, claims in alias_namespaces(ops, snake, self._name_packages):
            own = {
                f"{it.op.name}.{it.endpoint.name}": it
                for it in claims
                if path or snake(it.leaf) != snake(it.op.name)
            }
            offered = self._scope(path).offer(MEMBERS, {key: it.leaf for key, it in own.items()})
            for key, name in offered.items():
                op, endpoint, _ = own[key]
                self.aliases[op.name].append(Alias(path, name, endpoint.deprecated))

    def result(self, op: Op) -> str:
        return self._results[f"{op.name}.result"]

    def _scope(self, path: Path) -> Scope:
        return self._context.names.scope(".".join(("ops", *path)))

    def _name_packages(self, path: Path, parts: Sequence[str]) -> dict[str, str]:
        fallbacks = {f".{it}": [f"{it}_ops"] for it in parts if it not in KEYWORDS}
        names = self._scope(path).assign(MEMBERS, {f".{it}": it for it in parts}, fallbacks)
        return {part: names[f".{part}"] for part in parts}


class KernelNames:
    """Names the kernel interface of every op of the model."""

    def __init__(self, context: Context) -> None:
        scope = context.names.scope("kernels")
        ops = [op.name for op in context.model.ops]
        self._functions = scope.assign(_REGISTERS, {op: f"register {op}" for op in ops})
        self._classes = scope.assign(
            _CLASSES, {f"{op}.{it}": f"{op} {it}" for op in ops for it in ("Attrs", "Kernel")}
        )

    def of(self, op: Op) -> tuple[str, str, str]:
        """The class of the attrs, that of the kernel, and the function that registers it."""
        classes = self._classes
        return classes[f"{op.name}.Attrs"], classes[f"{op.name}.Kernel"], self._functions[op.name]
