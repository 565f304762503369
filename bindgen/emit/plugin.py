"""The classes that a backend is made of. Backends import them from `bindgen.backend`."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from bindgen.diagnostics import BindgenError
from bindgen.emit.guide import Guide
from bindgen.emit.naming import Namer
from bindgen.emit.source_text import line_comment
from bindgen.emit.symbols import Symbol
from bindgen.files import files_below
from bindgen.model.examples import Example, lower_example
from bindgen.model.exports import Export
from bindgen.model.ops import Model, Op
from bindgen.model.rules.book import Program

if TYPE_CHECKING:
    from bindgen.testing import Harness

#: Raised when a change to `bindgen.backend` would break a backend written for the last number.
SURFACE = 1

View = TypeVar("View")
Result = TypeVar("Result")
OptionValue: TypeAlias = str | bool | int


class Option(NamedTuple):
    """A setting, given as `--option TARGET.NAME=VALUE`. Its type is that of its default."""

    name: str
    default: OptionValue
    help: str
    choices: tuple[str, ...] = ()
    pattern: str = ""  # a regular expression that the whole of a string value must match
    expects: str = ""  # the pattern in words, as they follow "write" in an error
    affects_callers: bool = True  # then `diff` takes a change for a break
    #: Given all options, it returns the value to use and a warning, which may be empty.
    settle: Callable[[Mapping[str, OptionValue]], tuple[OptionValue, str]] | None = None


class File(NamedTuple):
    path: str  # relative to the target's folder, with forward slashes
    content: str | bytes


class Peer(NamedTuple):
    """What another target publishes, by op name."""

    name: str
    title: str
    symbols: Mapping[str, Sequence[Symbol]]
    omissions: Mapping[str, str]
    #: These two do their work when called. An example that the target cannot spell is empty.
    example: Callable[[Example], str] = lambda example: ""
    guide: Callable[[], Guide | None] = lambda: None
    models: Mapping[str, Sequence[Symbol]] = {}  # each model's client, by the model's name


class Ahead(Generic[Result]):
    """Work on the names of the wrapped ops, which may have been started for all selected ones."""

    def __init__(self, work: Callable[[Sequence[str]], Result]) -> None:
        self.work = work
        self.started: dict[tuple[str, ...], Callable[[], Result]] = {}

    def __call__(self, ops: Sequence[str]) -> Result:
        return self.started.pop(tuple(ops), partial(self.work, ops))()


def homes(backend: "type[Backend[object]]") -> list[Path]:
    """The folder of a backend's module, then those of the backends that it extends."""
    lineage = backend.__mro__[: backend.__mro__.index(Backend)]
    return list(dict.fromkeys(Path(inspect.getfile(ancestor)).parent for ancestor in lineage))


class Context:
    """Everything that a backend may know about a run."""

    def __init__(
        self,
        backend: "type[Backend[object]]",
        model: Model,
        options: Mapping[str, OptionValue],
        names: Namer,
        template_overrides: Sequence[Path] = (),
        kernels: frozenset[str] = frozenset(),
        peers: Sequence[Peer] = (),
        has_own_folder: bool = False,
    ) -> None:
        #: Every op, selected or not. Name them all, so that no name depends on the selection.
        self.model = model
        self.options = options
        self.names = names
        #: The names of the selected ops for which the user wants a kernel interface.
        self.kernels = kernels
        #: Filled for a backend that sets `describes_peers`.
        self.peers = peers
        #: Whether the user chose the target's folder, which may be the root of a repository.
        self.has_own_folder = has_own_folder
        #: Put here each op of `kernels` that can have no interface, and why. The run reports it.
        self.refused_kernels: dict[str, str] = {}
        self.work_ahead: list[Ahead[Any]] = []
        self._homes = homes(backend)
        templates = [home / "templates" for home in self._homes]
        # Mako is slow to import, and some commands run no backend.
        from bindgen.emit.templates import Renderer

        self._renderer = Renderer([*template_overrides, *templates])

    def program(self, ops: Iterable[str], with_gradients: bool = True) -> Program:
        """The lowered rules that these ops need, with those of the operators and the models.

        Name the ops that have wrappers and those that the runtime calls itself. An op of
        TensorFlow's that the sources lack comes from the bundled ones.
        """
        assert self.model.rules, "a model that was read from JSON has no rules to lower"
        used = [name for export in self.model.exports for name in export.ops]
        return self.model.rules.program([*ops, *used], with_gradients)

    def ahead(self, work: Callable[[Sequence[str]], Result]) -> Callable[[Sequence[str]], Result]:
        """Stands in for `work`, which takes the names of the wrapped ops and needs no view.

        Call this in `__init__`. The command line then does the work on another core while it
        makes the views, so the result must pickle, and side effects may be lost.
        """
        self.work_ahead.append(ahead := Ahead(work))
        return ahead

    def examples(self, op: Op) -> list[Example]:
        """Without the bundled ones that another TensorFlow or a layer has made untrue."""
        lowered = []
        for example in op.examples:
            assert self.model.rules, "a model that was read from JSON has no rules to lower"
            with suppress(BindgenError):
                lowered.append(lower_example(op, example, self.model.rules.find))
        return lowered

    def render(self, template: str, /, **values: object) -> str:
        """Renders a Mako file from the `templates` folder beside the backend's module."""
        return self._renderer.render(template, values)

    def resources(self, folder: str) -> dict[str, str]:
        """The text files under a folder beside the backend's module, by sorted relative path."""
        paths = {
            path[len(root) + 1 :]: path
            for root in (str(home / folder) for home in reversed(self._homes))
            for path in files_below(root)
        }
        return {name: Path(path).read_text("utf-8") for name, path in sorted(paths.items())}


class Backend(ABC, Generic[View]):
    """Turns ops into files. One instance serves one run.

    Allocate names that span ops in `__init__`. The core then calls `view` for each selected op,
    in name order, and hands the results to `files`. Give a view an `op` attribute, and template
    errors will name it.
    """

    surface: ClassVar[int]  # write the number itself, not `SURFACE`
    title: ClassVar[str] = ""  # the language's name
    summary: ClassVar[str] = ""
    options: ClassVar[tuple[Option, ...]] = ()
    #: The line-comment marker by file suffix. Such files get the notice and the licence header.
    comment_markers: ClassVar[Mapping[str, str]] = {}
    describes_peers: ClassVar[bool] = False

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def view(self, op: Op) -> View:
        """Decides all that templates need for `op`: names, types and literals."""

    @abstractmethod
    def files(self, views: Sequence[View]) -> Iterable[File]:
        """Every file of the target."""

    def symbols(self, view: View) -> Sequence[Symbol]:
        """The public declarations of one op, its main wrapper first."""
        return ()

    def export_symbols(self, export: Export) -> Sequence[Symbol]:
        """The public declarations of a model's client: its type, then each method and its types."""
        return ()

    def example(self, example: Example, views: Mapping[str, View]) -> str:
        """The example as a user would write it, or "". `views` has each op that it calls."""
        return ""

    def guide(self) -> Guide | None:
        """How to install the SDK, and what its runtime offers, for the docs."""
        return None

    def harness(self) -> "Harness[View] | None":
        """What `bindgen verify` needs. Import its module here, so that generating does not."""
        return None

    def comment(self, marker: str, text: str) -> str:
        """Clean text as a comment. Override this where some comments are directives."""
        return line_comment(marker, text)
