"""What a backend supplies to the kit: how to spell a call, and how to build and run a program."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Generic, Literal, NamedTuple, TypeAlias, get_args

from bindgen.emit.plugin import Context, File, View
from bindgen.model.ops import Op, Unsupported
from bindgen.model.values import DType, Value

Stage: TypeAlias = Literal["build", "wiring", "values", "behaviour", "gradients"]
STAGES: tuple[Stage, ...] = get_args(Stage)
#: Each one stands for some requests that a driver answers. docs/verify.md lists them.
Ability: TypeAlias = Literal[
    "drop", "functions", "sessions", "cancel", "cancel_runs", "tape", "graph_gradients", "libraries"
]
ABILITIES: tuple[Ability, ...] = get_args(Ability)


class Call(NamedTuple):
    """One use of a wrapper. Its tensors arrive at run time, in the order of `op.call_inputs`."""

    op: Op
    #: By wire name: every required attr, and the optional ones that this call sets.
    attrs: Mapping[str, Value]
    #: The element type of each input by wire name, but for lists of mixed types.
    dtypes: Mapping[str, DType]
    in_graph: bool


class Command(NamedTuple):
    """A tool and its arguments. No shell reads them."""

    words: Sequence[str]
    #: A regular expression for output that means failure although the exit code is 0.
    fails_on: str = ""
    environment: Mapping[str, str] = {}


class Program(NamedTuple):
    """A driver with its calls. The commands run in the folder that holds the files."""

    files: Sequence[File]
    build: Sequence[Command]
    run: Command


class Harness(ABC, Generic[View]):
    """Returned by `Backend.harness`. One that only has the stage `build` needs only `checks`."""

    stages: ClassVar[tuple[Stage, ...]] = ("build", "wiring", "values")
    #: A case that needs another ability is skipped.
    abilities: ClassVar[tuple[Ability, ...]] = ()
    #: What to tell a user who lacks one of the tools.
    install_hint: ClassVar[str] = "install it, and put it on PATH"

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def checks(self) -> Sequence[Command]:
        """The compiler and the checkers. They run in an SDK's folder."""

    def spell(self, view: View, call: Call) -> str:
        """One line of source that calls the wrapper and gives its outputs in wire order.

        Raise `Unsupported` with the reason for a call that the SDK cannot make.
        """
        raise Unsupported("the harness spells no calls")

    def program(self, calls: Sequence[str], sdk: Path) -> Program:
        """The program whose request `call N` runs `calls[N]`, using the SDK in that folder."""
        raise NotImplementedError("a harness that spells calls must have `program`")
