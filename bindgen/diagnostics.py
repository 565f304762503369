"""Located problems, and the exception that carries them."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]
#: Of errors, and of warnings, in one run.
MOST_DIAGNOSTICS = 200
_LONGEST_TEXT = 1000


class Location(NamedTuple):
    """Lines and columns count from 1; 0 means that the source has none."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


class Diagnostic(NamedTuple):
    severity: Severity
    code: str
    location: Location
    message: str
    hint: str

    def __str__(self) -> str:
        return f"{self.location}: {self.severity}[{self.code}]: {self.message}\n  {self.hint}"


class BindgenError(Exception):
    """Something that the user can fix. Warnings that were found on the way come along."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(dict.fromkeys(diagnostics))
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error(code: str, location: Location, message: str, hint: str) -> BindgenError:
    return BindgenError([Diagnostic("error", code, location, message, hint)])


class Problems:
    """Collects diagnostics, so that one run reports all of them.

    As a context manager, it records a `BindgenError` and lets the run go on after the block.
    """

    def __init__(self) -> None:
        self.error_count = 0
        #: The warnings that the user knows of, each as `CODE` or `CODE:GLOB`.
        self.accepted: Iterable[str] = ()
        self._found: dict[Diagnostic, None] = {}
        self._kept = {"error": 0, "warning": 0}
        self._warned: set[str] = set()

    @property
    def found(self) -> list[Diagnostic]:
        return list(self._found)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, raised: BaseException | None, trace: object) -> bool:
        if not isinstance(raised, BindgenError) or self._kept["error"] > MOST_DIAGNOSTICS:
            return False
        self.extend(raised.diagnostics)
        return True

    def error(self, code: str, location: Location, message: str, hint: str) -> None:
        self.extend([Diagnostic("error", code, location, message, hint)])

    def warn(
        self, code: str, location: Location, message: str, hint: str | Callable[[], str]
    ) -> None:
        """A hint that takes a search may be a function, which is not called past the limit."""
        if self._kept["warning"] <= MOST_DIAGNOSTICS:
            text = hint if isinstance(hint, str) else hint()
            self.extend([Diagnostic("warning", code, location, message, text)])

    def warn_of_future(self, location: Location, message: str, hint: str) -> None:
        """Warns once of each feature of a later TensorFlow, however many ops have it."""
        if message not in self._warned:
            self._warned.add(message)
            self.warn("future-feature", location, message, hint)

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Raises at the first error over the limit, since nobody would read on."""
        for found in diagnostics:
            severity = found.severity
            self.error_count += severity == "error"
            found = found._replace(message=_shortened(found.message), hint=_shortened(found.hint))
            if found in self._found or (
                severity == "warning" and self.accepts(found.code, found.location, found.message)
            ):
                continue
            self._kept[severity] += 1
            if self._kept[severity] <= MOST_DIAGNOSTICS:
                self._found[found] = None
                continue
            if self._kept[severity] == MOST_DIAGNOSTICS + 1:
                message = f"there are more than {MOST_DIAGNOSTICS} {severity}s"
                hint = "the rest are not shown; mend those above, and run again"
                self._found[Diagnostic(severity, "limit", found.location, message, hint)] = None
            if severity == "error":
                self.raise_errors()

    def accepts(self, code: str, location: Location, text: str) -> bool:
        """Ask for each thing that one warning lists, so that a new one is not hidden with them."""
        return any(
            known == code and any(fnmatchcase(it, f"*{glob}*") for it in (location.file, text))
            for known, _, glob in (entry.partition(":") for entry in self.accepted)
        )

    def raise_errors(self) -> None:
        if self.error_count:
            raise BindgenError(self.found)


def _shortened(text: str) -> str:
    half = _LONGEST_TEXT // 2
    return text if len(text) <= _LONGEST_TEXT + 5 else f"{text[:half]} ... {text[-half:]}"


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    by_folded = {choice.lower(): choice for choice in sorted(choices)}
    close = get_close_matches(word[:100].lower(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def listing(names: Iterable[str], most: int = 5) -> str:
    """The first few of `names` in order, and how many more there are."""
    ordered = sorted(names)
    rest = f" and {len(ordered) - most:,} more" if len(ordered) > most else ""
    return ", ".join(ordered[:most]) + rest


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the closest choice, or else gives `otherwise` or lists the choices."""
    names = list(choices)
    if close := closest(word, names):
        return f'did you mean "{close}"?'
    return otherwise or (f"choose from: {listing(names, 20)}" if names else "there are none")
