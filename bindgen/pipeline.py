"""One run: from settings to the model, and from there to each target's build."""

from functools import cached_property
from typing import TYPE_CHECKING

from bindgen.build import Build
from bindgen.diagnostics import Location, Problems
from bindgen.discovery import Source, chosen_targets, default_targets, discover
from bindgen.frontend.load import load_model
from bindgen.header import read_header
from bindgen.ir import Model
from bindgen.name_lock import Lock, read_lock
from bindgen.plugin import Peer
from bindgen.select import Selection, select
from bindgen.settings import Settings
from bindgen.targets import Target, check_target_names, make_target

if TYPE_CHECKING:
    from bindgen.cache.memos import Memos


class Run:
    """Reads and checks every input when it is made, and raises with all that is wrong."""

    def __init__(
        self,
        settings: Settings,
        problems: Problems,
        model: Model | None = None,
        sources: dict[str, Source] | None = None,
        cache: "Memos | None" = None,
    ) -> None:
        self.settings = settings
        self.problems = problems
        self.cache = cache
        self.header = ""
        self.lock = Lock()
        self._builds: dict[str, Build] = {}
        self._sources = sources or discover(settings, problems)
        self.targets = self._load_targets()
        with problems:
            self.header = read_header(settings.header) if settings.header else ""
        with problems:
            self.lock = read_lock(settings.lock)
        errors_before = problems.error_count
        self.model = model or load_model(settings, self.lock, problems, cache).model
        # A glob would miss the ops that failed to load, which is no fault of its own.
        if problems.error_count == errors_before:
            self.selection = self._select()
        problems.raise_errors()

    def _load_targets(self) -> dict[str, Target]:
        check_target_names(self.settings, self._sources, self.problems)
        chosen = chosen_targets(self.settings, self._sources)
        loaded = {}
        for name in dict.fromkeys([*chosen, *self.settings.options]):
            if name in self._sources:
                with self.problems:
                    loaded[name] = self._target(self._sources[name])
        return {name: loaded[name] for name in chosen if name in loaded}

    def _target(self, source: Source) -> Target:
        return make_target(source, self.settings, self.problems)

    def _select(self) -> Selection:
        selection = select(self.model, self.settings, self.problems)
        # Writing an SDK without ops would remove every wrapper of the last run.
        if not (selection.ops or selection.omissions or self.problems.error_count):
            location = Location(self.settings.ops[0] if self.settings.ops else "<arguments>")
            hint = "check the sources, --exclude and --visibility"
            self.problems.error("no-match", location, "no op is selected", hint)
        return selection

    @cached_property
    def languages(self) -> dict[str, Target]:
        """The targets that describe no others: the chosen ones, or else the default ones."""
        chosen = {
            n: target for n, target in self.targets.items() if not target.backend.describes_peers
        }
        if chosen:
            return chosen
        names = default_targets(self._sources)
        targets = [self._target(self._sources[name]) for name in names]
        return {target.name: target for target in targets if not target.backend.describes_peers}

    def peers(self) -> list[Peer]:
        return [self.build(target).peer() for target in self.languages.values()]

    def build(self, target: Target) -> Build:
        if target.name not in self._builds:
            peers = self.peers() if target.backend.describes_peers else []
            pins = self.lock.targets.get(target.name)
            self._builds[target.name] = Build(
                target, self.model, self.selection, pins, peers, self.cache
            )
        return self._builds[target.name]
