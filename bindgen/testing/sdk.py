"""The SDK under test: its views in memory, and its files in a folder."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from bindgen.diagnostics import Location, Problems, error, listing, suggest
from bindgen.files import FileKind, kind_of
from bindgen.model.ops import Op
from bindgen.model.values import Value
from bindgen.output import writer
from bindgen.run.build import Build
from bindgen.run.load import load_run
from bindgen.run.select import select
from bindgen.run.settings import Settings
from bindgen.tensorflow.locate import find_library
from bindgen.tensorflow.registry import read_op_libraries
from bindgen.tensorflow.sources import INSTALLED
from bindgen.testing.case_files import FOLDER, Case, read_cases, read_file
from bindgen.testing.reference.records import Defaults
from bindgen_specs import OVERLAY


class Sdk:
    """Settings name its one target. It is written to `folder`, unless that `is_ready`.

    `case_files` and `libraries` are the user's own, beside those that the kit and the ops bring.
    """

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        is_ready: bool,
        case_files: Iterable[str] = (),
        libraries: Sequence[str] = (),
    ) -> None:
        self.folder = folder.absolute()
        self._is_ready = is_ready
        self._run = load_run(settings, Problems())
        self.model = self._run.model
        (target,) = self._run.targets.values()
        self.build = Build(self._run, target)
        self.ops = {op.name: op for op in self._run.selection.ops if op.name in self.build.views}
        problems = Problems()
        self._own_cases = [case for path in case_files for case in self._read(path, problems)]
        self._libraries = (
            [path for path, _ in read_op_libraries(libraries, problems)] if libraries else []
        )
        problems.raise_errors()

    @property
    def libraries(self) -> list[str]:
        sources = {op.location.file for op in self.ops.values()}
        own = [path for path in sorted(sources) if kind_of(path) is FileKind.LIBRARY]
        paths = [*self._libraries, *(path for path in own if path != str(find_library()))]
        return list(dict.fromkeys(map(os.path.abspath, paths)))

    def cases(self, stage: Literal["values", "gradients"]) -> list[Case]:
        """A user's file is for gradients if it is named gradients.cases or *.gradients.cases."""
        wanted = stage == "gradients"
        own = [it for it in self._own_cases if (it.family.split(".")[-1] == "gradients") == wanted]
        return [*read_cases(FOLDER / stage if wanted else FOLDER), *own]

    def _read(self, path: str, problems: Problems) -> list[Case]:
        if not (cases := read_file(path)):
            hint = "write a call such as Cube([2.0]) on a line of its own"
            problems.error("invalid-case", Location(path), "this file holds no case", hint)
        for case in cases:
            for name in sorted(case.ops - self.ops.keys()):
                hint = suggest(name, self.ops, "add its source with --ops, and select it")
                problems.error("unknown-op", case.location, f'the SDK has no op "{name}"', hint)
        return cases

    def provide(self) -> None:
        files = self.build.files(self._run.header)
        if not self._is_ready:
            write_files(self.folder, files)
        elif differences := writer.plan_update(str(self.folder), files, Problems()).differences:
            paths = listing(difference.path for difference in differences)
            message = f"this SDK is not what these settings generate: see {paths}"
            hint = "pass the settings that generated it, or generate it again"
            raise error("stale-sdk", Location(str(self.folder)), message, hint)

    def absent_ops(self) -> dict[str, str]:
        """The ops that the settings match but that have no wrapper, each with its reason."""
        settings = self._run.settings._replace(visibility="all", kernels=())
        matched = select(self._run.model, settings, Problems()).ops
        unwritten = [op.name for op in matched if op.name not in self.ops]
        reason = "it is marked SKIP (see --visibility all)"
        return dict.fromkeys(unwritten, reason) | self.build.omissions

    def defaults(self) -> Defaults:
        sources = self._run.settings.ops
        own = {name: values for name, op in self.ops.items() if (values := _own_defaults(op))}
        return Defaults(not sources or INSTALLED in sources, own)


def set_by_user(op: Op) -> set[str]:
    """The fields from the user's layers, the only ones for which the model is believed."""
    return {origin.field for origin in op.origins if origin.location.file != str(OVERLAY)}


def _own_defaults(op: Op) -> dict[str, Value]:
    fields = set_by_user(op)
    return {
        attr.name: attr.default
        for attr in op.attrs
        if attr.default is not None and f"attr.{attr.name}.default_value" in fields
    }


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Leaves unchanged files alone, so that a build in a kept folder is incremental."""
    problems = Problems()
    with writer.locked(str(folder), create=True):
        update = writer.plan_update(str(folder), files, problems)
        writer.check_update(update, False, problems)
        problems.raise_errors()
        writer.apply_updates([update])
