"""The shape of the package, and the files of its runtime."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bindgen.backend import Context, File, c_functions, c_shim, c_types, camel
from bindgen_swift.literals import string

# What the runtime's sources call their C module.
_RUNTIME_C_MODULE = "CTFSDK"


class Package(NamedTuple):
    module: str
    base: str  # the module of the SDK under an add-on, or empty
    base_path: str  # as a Swift literal
    has_kernels: bool
    has_own_folder: bool

    @classmethod
    def from_context(cls, context: Context) -> "Package":
        module, path = str(context.options["module"]), str(context.options["runtime"])
        base = str(context.options["runtime_module"]) if path else ""
        if module.lower() == base.lower():
            module += "AddOn"
        return cls(module, base, string(path), bool(context.kernels), context.has_own_folder)

    @property
    def folder(self) -> str:
        """SwiftPM tells packages apart by their folder's name, and the SDK's is `swift` too."""
        return f"{self.module}/" if self.base and not self.has_own_folder else ""

    @property
    def rulebook(self) -> str:
        """The member of `Rulebook` that holds this package's rules."""
        return f"{camel(self.module)}Rules" if self.base else "bundled"

    @property
    def plugin(self) -> str:
        """The C target that calls `entry_point` when a shared library is loaded, if any."""
        return f"{self.module}Plugin" if self.has_kernels else ""

    @property
    def entry_point(self) -> str:
        return f"{self.module}_load_kernels"


def runtime_files(sources: Mapping[str, str], module: str) -> Iterator[File]:
    c_module = f"C{module}"
    core = [text for path, text in sources.items() if not path.startswith("Kernels/")]
    shim = c_shim(core, prefix=c_module, header_name="shim.h")
    yield File(f"Sources/{c_module}/include/shim.h", shim.header)
    yield File(f"Sources/{c_module}/shim.c", shim.source)

    # What only kernels call has a table of its own, which is bound at the first registration.
    rest = [function.name for function in {*c_functions(sources.values())} - {*c_functions(core)}]
    shim = c_shim(rest, prefix=f"{c_module}Kernels", header_name="kernels.h")
    header = shim.header.replace(c_types(), '#include "shim.h"\n')
    yield File(f"Sources/{c_module}/include/kernels.h", header)
    yield File(f"Sources/{c_module}/kernels.c", shim.source)

    for path, text in sources.items():
        yield File(f"Sources/{module}/{path}", text.replace(_RUNTIME_C_MODULE, c_module))
