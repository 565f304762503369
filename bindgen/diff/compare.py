"""Applies the rules to each language of two runs."""

from collections.abc import Iterator, Mapping, Sequence

from bindgen.diff.changes import Change, Finding, Impact, TargetDiff
from bindgen.diff.op_rules import compare_ops
from bindgen.diff.signature_rules import compare_signatures
from bindgen.emit.plugin import Peer
from bindgen.emit.symbols import Symbol
from bindgen.run.load import Run
from bindgen.run.render import Build
from bindgen.run.targets import Target


def compare(old: Run, new: Run) -> list[TargetDiff]:
    old_ops = {op.name: op for op in old.selection.ops}
    at_run_time = {
        op.name: compare_ops(old_ops[op.name], op) for op in new.selection.ops if op.name in old_ops
    }
    diffs = []
    for name, target in sorted({**old.languages, **new.languages}.items()):
        if name not in new.languages:
            changes = [Change(Finding(Impact.BREAKING, "target-removed", "the target is gone"), "")]
        elif name not in old.languages:
            changes = [Change(Finding(Impact.ADDED, "target-added", "the target is new"), "")]
        else:
            before, after = Build(old, old.languages[name]).peer(), Build(new, target).peer()
            changes = list(_options(old.languages[name], target))
            changes += _Comparison(before, after).changes(at_run_time)
        diffs.append(TargetDiff(name, target.backend.title or name, changes))
    return diffs


def _options(old: Target, new: Target) -> Iterator[Change]:
    """An option such as a module's name reaches callers through imports, which no symbol shows."""
    for key, value in new.options.items():
        if (was := old.options.get(key, value)) != value:
            text = f"the option `{key}` is `{value}`, no longer `{was}`"
            yield Change(Finding(Impact.BREAKING, "option-changed", text), "")


class _Comparison:
    def __init__(self, old: Peer, new: Peer) -> None:
        self._old, self._new = old, new
        self._old_names = {symbol.name for symbols in old.symbols.values() for symbol in symbols}
        self._successors = {s.name: (op, s) for op, symbols in new.symbols.items() for s in symbols}

    def changes(self, at_run_time: Mapping[str, Sequence[Finding]]) -> Iterator[Change]:
        """A finding that several of an op's symbols share is one change."""
        for op in sorted({*self._old.symbols, *self._new.symbols}):
            found: dict[Finding, list[str]] = {}
            for finding, name in self._findings(op, at_run_time.get(op, ())):
                found.setdefault(finding, []).append(name)
            for finding, names in found.items():
                yield Change(finding, op, tuple(filter(None, names)))

    def _findings(self, op: str, at_run_time: Sequence[Finding]) -> Iterator[tuple[Finding, str]]:
        if op not in self._old.symbols:
            for name in _wrappers(self._new.symbols[op]):
                yield Finding(Impact.ADDED, "op-added", "the op is new"), name
            return
        if op not in self._new.symbols:
            reason = self._new.omissions.get(op)
            text = f"the op is left out: {reason}" if reason else "the op is gone"
            for name in _wrappers(self._old.symbols[op]):
                yield Finding(Impact.BREAKING, "op-removed", text), name
            return
        for symbol in self._old.symbols[op]:
            yield from ((finding, symbol.name) for finding in self._fate(op, symbol))
        for symbol in self._new.symbols[op]:
            if symbol.name not in self._old_names:
                yield Finding(Impact.ADDED, "symbol-added", "new names"), symbol.name
        for finding in at_run_time:
            yield from ((finding, name) for name in _wrappers(self._new.symbols[op]))

    def _fate(self, op: str, symbol: Symbol) -> Iterator[Finding]:
        if symbol.name not in self._successors:
            yield Finding(Impact.BREAKING, "symbol-removed", "names that are gone")
            return
        owner, successor = self._successors[symbol.name]
        # Ops may share a support symbol, such as an enum.
        if owner != op and (symbol.kind, successor.kind) != ("support", "support"):
            yield Finding(Impact.BREAKING, "symbol-rebound", f"names that now mean `{owner}`")
        elif symbol != successor:
            yield from compare_signatures(symbol, successor)


def _wrappers(symbols: Sequence[Symbol]) -> list[str]:
    """One empty name for a backend that lists no symbols, whose ops still come and go."""
    return [symbol.name for symbol in symbols if symbol.kind == "wrapper"] or [""]
