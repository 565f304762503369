"""What a behaviour case can demand beyond values, and how each demand is checked."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bindgen.model.ops import Unsupported
from bindgen.testing.child import ErrorAnswer, Failure
from bindgen.testing.driver import Driver
from bindgen.testing.harness import Ability
from bindgen.testing.player import Player
from bindgen.testing.program import CallProgram
from bindgen.testing.reference.records import Action, Run, Step
from bindgen_specs.constants import ErrorCode

_CANCEL_AFTER_MILLISECONDS = 30
#: Threads end, and finalizers run, some time after they were told to.
_PATIENCE_SECONDS = 5.0


class Fails(NamedTuple):
    """One of the actions must give an error with one of the codes, or any error without codes."""

    actions: "list[Demand]"
    codes: tuple[ErrorCode, ...]


class MayFail(NamedTuple):
    """An error is as right as the result. A wrong value or a crash is not."""

    actions: "list[Demand]"


class Cancel(NamedTuple):
    action: Step | Run


class Drop(NamedTuple):
    places: tuple[int, ...]


class Collect(NamedTuple):
    """Runs the SDK's collector."""


class Flat(NamedTuple):
    """The actions may leave the process this much larger."""

    actions: "list[Demand]"
    megabytes: int
    threads: int


class Unchanged(NamedTuple):
    """Every tensor so far still has the value that it had."""


Demand: TypeAlias = Action | Fails | MayFail | Cancel | Drop | Collect | Flat | Unchanged


def _all(demands: Sequence[Demand]) -> Iterator[Demand]:
    for demand in demands:
        yield demand
        if isinstance(demand, Fails | MayFail | Flat):
            yield from _all(demand.actions)
        elif isinstance(demand, Cancel):
            yield demand.action


def _abilities(demands: Sequence[Demand]) -> Iterator[Ability]:
    for demand in demands:
        match demand:
            case Drop() | Collect():
                yield "drop"
            case Cancel(action):
                yield "cancel" if isinstance(action, Step) else "cancel_runs"


class Trial:
    """Adds a case's calls to the program when it is made, or raises `Unsupported`."""

    def __init__(self, program: CallProgram, demands: Sequence[Demand]) -> None:
        everything = list(_all(demands))
        program.need(_abilities(everything))
        if any(isinstance(it, Flat) for it in everything) and not Path("/proc/self").exists():
            raise Unsupported("the kit measures a process through /proc, which this system lacks")
        self.player = Player(program, [it for it in everything if isinstance(it, Action)])
        self._demands = demands

    def run(self, driver: Driver) -> None:
        self.player.put(driver)
        self._meet(driver, self._demands)
        if self.player.is_tracing:
            driver.stop()

    def _meet(self, driver: Driver, demands: Sequence[Demand]) -> None:
        player = self.player
        for demand in demands:
            match demand:
                case Fails(actions, codes):
                    _check_error(self._error(driver, actions), codes)
                case MayFail(actions):
                    self._error(driver, actions)
                case Cancel(action):
                    self._cancel(driver, action)
                case Drop(places):
                    # A call that failed gave nothing to drop.
                    driver.drop([player.numbers[it] for it in places if it in player.numbers])
                case Collect():
                    driver.collect()
                case Flat():
                    self._measure(driver, demand)
                case Unchanged():
                    player.recheck(driver)
                case _:
                    player.perform(driver, [demand])

    def _error(self, driver: Driver, demands: Sequence[Demand]) -> ErrorAnswer | None:
        try:
            self._meet(driver, demands)
        except ErrorAnswer as answer:
            return answer
        return None

    def _cancel(self, driver: Driver, action: Step | Run) -> None:
        if isinstance(action, Step):
            self.player.call(driver, action, _CANCEL_AFTER_MILLISECONDS)
        else:
            self.player.fetch(driver, action, _CANCEL_AFTER_MILLISECONDS)

    def _measure(self, driver: Driver, flat: Flat) -> None:
        megabytes, threads = _size(driver)
        self._meet(driver, flat.actions)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            now = _size(driver)
            growth = now[0] - megabytes, now[1] - threads
            if growth[0] <= flat.megabytes and growth[1] <= flat.threads:
                return
            if time.monotonic() > deadline:
                raise Failure(
                    f"the process grew by {growth[0]} MB and {growth[1]} threads, where "
                    f"{flat.megabytes} MB and {flat.threads} threads are allowed"
                )
            time.sleep(0.1)
            if isinstance(flat.actions[-1], Collect):
                driver.collect()


def _check_error(answer: ErrorAnswer | None, codes: Sequence[ErrorCode]) -> None:
    if answer is None:
        raise Failure("it gives no error")
    if codes and answer.code not in codes:
        wanted = " or ".join(f"{code.value} ({code.name})" for code in codes)
        raise Failure(f"the error should have the code {wanted}: {answer}")


def _size(driver: Driver) -> tuple[int, int]:
    """The megabytes that the driver's process holds, and its threads."""
    fields = {}
    with suppress(OSError):
        for line in Path(f"/proc/{driver.pid}/status").read_text(errors="replace").splitlines():
            name, _, value = line.partition(":")
            fields[name] = value.split()
    if "VmRSS" not in fields:
        raise Failure("the process has ended")
    return int(fields["VmRSS"][0]) >> 10, int(fields["Threads"][0])
