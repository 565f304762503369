"""Applies the rules to each language of two releases."""

from collections.abc import Iterator, Mapping, Sequence

from bindgen.diff.changes import Change, Finding, Impact, TargetDiff
from bindgen.diff.model_rules import compare_exports
from bindgen.diff.op_rules import compare_facts, compare_kernels, compare_ops
from bindgen.diff.release import Published, Release
from bindgen.diff.signature_rules import compare_signatures
from bindgen.emit.clients import owner_of
from bindgen.emit.symbols import Symbol


def compare(old: Release, new: Release) -> list[TargetDiff]:
    at_run_time = _at_run_time(old, new)
    diffs = []
    for name in sorted({*old.targets, *new.targets}):
        before, after = old.targets.get(name), new.targets.get(name)
        if before and after:
            changes = [*_options(before, after), *_Comparison(old, new, name).changes(at_run_time)]
            diffs.append(TargetDiff(name, after.title, changes, before.version, after.version))
        elif before:
            finding = Finding(Impact.BREAKING, "target-removed", "the target is gone")
            diffs.append(TargetDiff(name, before.title, [Change(finding, "")]))
        elif after:
            finding = Finding(Impact.ADDED, "target-added", "the target is new")
            diffs.append(TargetDiff(name, after.title, [Change(finding, "")]))
    return diffs


def _at_run_time(old: Release, new: Release) -> dict[str, list[Finding]]:
    """What changes in every language, by op or model."""
    old_ops, old_exports = {it.name: it for it in old.ops}, {it.name: it for it in old.exports}
    found = {}
    for op in new.ops:
        if before := old_ops.get(op.name):
            found[op.name] = compare_ops(before, op)
            if old.has_facts and new.has_facts:
                found[op.name] += compare_facts(before, op)
    for export in new.exports:
        if export.name in old_exports:
            found[owner_of(export)] = list(compare_exports(old_exports[export.name], export))
    return found


def _options(old: Published, new: Published) -> Iterator[Change]:
    """An option such as a module's name reaches callers through imports, which no symbol shows."""
    for key, value in new.options.items():
        if (was := old.options.get(key, value)) != value:
            now, before = (f"`{it}`" if it != "" else "empty" for it in (value, was))
            text = f"the option `{key}` is {now}, no longer {before}"
            yield Change(Finding(Impact.BREAKING, "option-changed", text), "")


def _symbols(release: Release, target: str) -> dict[str, Sequence[Symbol]]:
    """By op or model."""
    published = release.targets[target]
    clients = {owner_of(it): published.models.get(it.name, ()) for it in release.exports}
    return {**published.symbols, **clients}


class _Comparison:
    def __init__(self, old: Release, new: Release, target: str) -> None:
        self._old, self._new = _symbols(old, target), _symbols(new, target)
        self._old_ops, self._new_ops = ({op.name: op for op in it.ops} for it in (old, new))
        self._old_kernels, self._new_kernels = ({*it.targets[target].kernels} for it in (old, new))
        self._omissions = new.targets[target].omissions
        self._old_names = {symbol.name for symbols in self._old.values() for symbol in symbols}
        self._successors = {s.name: (op, s) for op, symbols in self._new.items() for s in symbols}

    def changes(self, at_run_time: Mapping[str, Sequence[Finding]]) -> Iterator[Change]:
        """A finding that several of an op's symbols share is one change."""
        for op in sorted({*self._old, *self._new}):
            found: dict[Finding, list[str]] = {}
            for finding, name in self._findings(op, at_run_time.get(op, ())):
                found.setdefault(finding, []).append(name)
            for finding, names in found.items():
                yield Change(finding, op, tuple(filter(None, names)))

    def _findings(self, op: str, at_run_time: Sequence[Finding]) -> Iterator[tuple[Finding, str]]:
        noun = "op" if op in self._old_ops or op in self._new_ops else "model"
        if op not in self._old:
            has_gradient = op in self._new_ops and self._new_ops[op].gradient
            text = f"the {noun} is new" + (", and has a gradient" if has_gradient else "")
            for name in _wrappers(self._new[op]):
                yield Finding(Impact.ADDED, f"{noun}-added", text), name
            return
        if op not in self._new:
            reason = self._omissions.get(op)
            text = f"the op is left out: {reason}" if reason else f"the {noun} is gone"
            for name in _wrappers(self._old[op]):
                yield Finding(Impact.BREAKING, f"{noun}-removed", text), name
            return
        for symbol in self._old[op]:
            yield from ((finding, symbol.name) for finding in self._fate(op, symbol))
        for symbol in self._new[op]:
            if symbol.name not in self._old_names:
                yield Finding(Impact.ADDED, "symbol-added", "new names"), symbol.name
        names = _wrappers(self._new[op]) if noun == "op" else [""]
        yield from ((finding, name) for finding in at_run_time for name in names)
        yield from ((finding, "") for finding in self._kernel(op))

    def _kernel(self, op: str) -> Iterator[Finding]:
        if op in self._old_kernels and op in self._new_kernels:
            yield from compare_kernels(self._old_ops[op], self._new_ops[op])
        elif op in self._old_kernels:
            yield Finding(Impact.BREAKING, "kernel-removed", "its kernel interface is gone")
        elif op in self._new_kernels:
            yield Finding(Impact.ADDED, "kernel-added", "it has a kernel interface now")

    def _fate(self, op: str, symbol: Symbol) -> Iterator[Finding]:
        if symbol.name not in self._successors:
            yield Finding(Impact.BREAKING, "symbol-removed", "names that are gone")
            return
        owner, successor = self._successors[symbol.name]
        # Ops may share a support symbol, such as an enum.
        if owner != op and (symbol.kind, successor.kind) != ("support", "support"):
            yield Finding(Impact.BREAKING, "symbol-rebound", f"names that now mean `{owner}`")
        elif (symbol.parameters, symbol.results) != (successor.parameters, successor.results):
            yield from compare_signatures(symbol, successor)


def _wrappers(symbols: Sequence[Symbol]) -> list[str]:
    """One empty name for a backend that lists no symbols, whose ops still come and go."""
    return [symbol.name for symbol in symbols if symbol.kind == "wrapper"] or [""]
