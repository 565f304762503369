"""Makes a driver do what a list of actions says."""

from collections.abc import Iterable, Sequence

from bindgen.model.ops import Unsupported
from bindgen.testing.child import Failure
from bindgen.testing.comparison import difference
from bindgen.testing.driver import Driver
from bindgen.testing.graph_defs import EMPTY_GRAPH
from bindgen.testing.harness import Ability
from bindgen.testing.program import CallProgram
from bindgen.testing.reference.records import Action, Check, Enter, NewGraph, Put, Return, Run, Step
from bindgen.testing.stages import check_lengths

_NEEDS: dict[type, Ability] = {Enter: "functions", NewGraph: "sessions"}


class Player:
    """Adds the calls to the program when it is made, or raises `Unsupported`.

    With `in_graph`, every call goes into the driver's current graph and nothing is checked.
    """

    def __init__(
        self, program: CallProgram, actions: Sequence[Action], in_graph: bool = False
    ) -> None:
        program.need(_NEEDS[type(it)] for it in actions if type(it) in _NEEDS)
        if not any(isinstance(it, Step) for it in actions):
            raise Unsupported("its case calls no op")
        self.actions = [it for it in actions if not (in_graph and isinstance(it, Check))]
        self.steps = [it for it in actions if isinstance(it, Step)]
        self.numbers: dict[int, int] = {}  # the driver's number for each place
        self.step = self.steps[0]  # the one that was begun last
        self.calls = 0
        self._open_functions = 0
        self._program = program
        self._sources = {id(it): program.add(it.use, in_graph or it.in_graph) for it in self.steps}

    @property
    def source(self) -> str:
        return self._sources[id(self.step)]

    @property
    def is_tracing(self) -> bool:
        """A driver need not recover from an error inside a function, so it must be stopped."""
        return self._open_functions > 0

    def play(self, driver: Driver) -> None:
        self.put(driver)
        self.perform(driver, self.actions)

    def put(self, driver: Driver) -> None:
        """The literals come first, since inside a function they would not be eager tensors."""
        self._open_functions = 0
        self.numbers = {
            it.place: driver.put(it.value) for it in self.actions if isinstance(it, Put)
        }

    def perform(self, driver: Driver, actions: Iterable[Action]) -> None:
        for action in actions:
            match action:
                case Step():
                    self.call(driver, action)
                case Check(place, expected, what):
                    if fault := difference(driver.get(self.numbers[place]), expected):
                        raise Failure(f"{what} {fault}")
                case Enter(types, places):
                    self._open_functions += 1
                    self._note(places, driver.start_function(types))
                case Return(results, place):
                    self.numbers[place] = driver.end_function(self.at(results))
                    self._open_functions -= 1
                case NewGraph():
                    driver.start_graph(EMPTY_GRAPH, [])
                case Run():
                    self.fetch(driver, action)

    def recheck(self, driver: Driver) -> None:
        """Reads every tensor again, since a later call must not have changed it."""
        for action in self.actions:
            if isinstance(action, Put | Check):
                what = action.what if isinstance(action, Check) else "an input"
                self.perform(driver, [Check(action.place, action.value, f"afterwards {what}")])

    def call(self, driver: Driver, step: Step, cancel_after: int | None = None) -> None:
        self.step = step
        self.calls += 1
        self._program.require(self.source)
        if step.functions:
            driver.use(self.at(step.functions))
        arguments = {name: self.at(places) for name, places in step.arguments.items()}
        outputs = self._program.call(driver, self.source, step.use, arguments, cancel_after)
        check_lengths(step.use, outputs, step.outputs)
        for places, numbers in zip(step.outputs, outputs, strict=True):
            self._note(places, numbers)

    def fetch(self, driver: Driver, run: Run, cancel_after: int | None = None) -> None:
        feeds = dict(zip(self.at(run.feeds), self.at(run.feeds.values()), strict=True))
        self._note(run.outputs, driver.run(feeds, self.at(run.fetches), cancel_after))

    def at(self, places: Iterable[int]) -> list[int]:
        return [self.numbers[place] for place in places]

    def _note(self, places: Iterable[int], numbers: Iterable[int]) -> None:
        self.numbers.update(zip(places, numbers, strict=True))
