"""Collects the calls of all stages into one program, and builds it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from bindgen.model.ops import Unsupported
from bindgen.run.targets import backend_error, blamed_on
from bindgen.tensorflow.locate import find_library
from bindgen.testing.child import CannotStart, Failure
from bindgen.testing.driver import Driver
from bindgen.testing.harness import Ability, Call, Command, Harness
from bindgen.testing.reference.records import Signature, Use
from bindgen.testing.sdk import Sdk, set_by_user, write_files
from bindgen.testing.tools import Toolchain

#: How compilers point at a line: `calls.txt:12`.
_PLACE = re.compile(r"([\w-]+\.\w+):(\d+)")
# A compiler may stop at the first phase or file that has errors.
_MOST_BUILDS = 5
# With this, glibc gives large blocks back at once, so that a process's size shows what it holds.
_MEASURABLE = {"MALLOC_MMAP_THRESHOLD_": str(1 << 17)}


class CallProgram:
    """Calls that are spelled alike are compiled once."""

    def __init__(self, sdk: Sdk, harness: Harness[object], tools: Toolchain, folder: Path) -> None:
        self._sdk = sdk
        self.harness = harness
        self._tools = tools
        self._folder = folder
        self._indices: dict[str, int] = {}
        self._rejected: dict[str, str] = {}
        self._run = Command(())
        self._complaint = ""

    @property
    def libraries(self) -> Sequence[str]:
        """The op libraries to load. The ops of one that the driver cannot load are skipped."""
        return self._sdk.libraries if "libraries" in self.harness.abilities else ()

    def need(self, abilities: Iterable[Ability]) -> None:
        if missing := sorted(set(abilities) - set(self.harness.abilities)):
            raise Unsupported(f"the harness lacks the ability {', '.join(missing)}")

    def add(self, use: Use, in_graph: bool) -> str:
        """The source of a call, by which it is run later. Raises `Unsupported`."""
        op = self._sdk.ops[use.op]
        if use.signature != Signature.of(op):
            raise Unsupported("the installed TensorFlow defines it differently")
        call = Call(op, use.attrs, use.dtypes, in_graph)
        try:
            source = self.harness.spell(self._sdk.build.views[op.name], call)
        except Unsupported:
            raise
        except Exception as cause:
            raise backend_error(self._tools.target, f"to spell {op.name}", cause) from cause
        self._indices.setdefault(source, len(self._indices))
        return source

    def build(self) -> None:
        """Leaves out the calls that the compiler rejects, so that they hide no others."""
        for _ in range(_MOST_BUILDS):
            if not self._indices:
                return
            with blamed_on(self._tools.target, "to write its program"):
                program = self.harness.program(list(self._indices), self._sdk.folder)
            self._tools.require([*program.build, program.run])
            files = {path: t.encode() if isinstance(t, str) else t for path, t in program.files}
            write_files(self._folder, files)
            complaints = (self._tools.complaint(step, self._folder) for step in program.build)
            self._complaint = next(filter(None, complaints), "")
            if not self._complaint:
                # A runtime need not find a wheel's library by itself.
                library = {"TENSORFLOW_LIBRARY": str(find_library()), **_MEASURABLE}
                self._run = program.run._replace(environment={**library, **program.run.environment})
                return
            if not (culprits := self._culprits(files)):
                return
            self._rejected |= culprits
            rest = [source for source in self._indices if source not in culprits]
            self._indices = {source: index for index, source in enumerate(rest)}

    def _culprits(self, files: Mapping[str, bytes]) -> dict[str, str]:
        lines = {PurePosixPath(path).name: text.split(b"\n") for path, text in files.items()}
        culprits: dict[str, str] = {}
        for message in self._complaint.splitlines():
            for name, number in _PLACE.findall(message) if "warning:" not in message else ():
                for line in lines.get(name, [])[int(number) - 1 : int(number)]:
                    text = line.decode(errors="replace")
                    if source := max((s for s in self._indices if s in text), key=len, default=""):
                        culprits.setdefault(source, message.strip())
        return culprits

    def driver(self, **environment: str) -> Driver:
        """Its process starts with the first request."""
        if self._indices and self._complaint:
            raise CannotStart(f"it does not build:\n{self._complaint}")
        command = self._run._replace(environment={**self._run.environment, **environment})
        return Driver(command, self._folder, self.libraries)

    def require(self, source: str) -> None:
        """Raises for a call that the compiler rejected."""
        if source in self._rejected:
            raise Failure(f"the call does not compile: {self._rejected[source]}")

    def call(
        self,
        driver: Driver,
        source: str,
        use: Use,
        arguments: Mapping[str, Sequence[int]],
        cancel_after: int | None = None,
    ) -> list[tuple[int, ...]]:
        op = self._sdk.ops[use.op]
        order = op.call_order if "arg_order" in set_by_user(op) else use.signature.inputs
        return driver.call(self._indices[source], [arguments[name] for name in order], cancel_after)
