import ast
import re
from graphlib import TopologicalSorter

from support import REPO

#: Each may import only those before it.
STAGES = """diagnostics limits files parallel model syntax tensorflow emit output run backend
    api diff testing cli"""
SOURCES = sorted((REPO / "bindgen").rglob("*.py"))


def imports(path):
    """What a module imports when it runs, at any depth of its code."""
    pending = [ast.parse(path.read_text())]
    while pending:
        match node := pending.pop():
            case ast.If(ast.Name("TYPE_CHECKING"), _, otherwise):
                pending += otherwise
            case ast.ImportFrom(module, names, 0):
                yield from (f"{module}.{it.name}" for it in names)
            case ast.Import(names):
                yield from (it.name for it in names)
            case _:
                pending += ast.iter_child_nodes(node)


def test_imports_follow_the_pipeline():
    rank = {name: index for index, name in enumerate(STAGES.split())}
    backwards = [
        (path.name, name)
        for path in SOURCES
        if (stage := path.relative_to(REPO).with_suffix("").parts[1])
        not in ("__init__", "__main__")
        for name in imports(path)
        if name.startswith("bindgen.") and rank.get(name.split(".")[1], -1) > rank[stage]
    ]
    assert backwards == []


def test_no_modules_import_each_other():
    modules = {".".join(path.relative_to(REPO).with_suffix("").parts): path for path in SOURCES}
    graph = {
        module: {it for name in imports(path) for it in (name, name.rpartition(".")[0])}
        & {*modules}
        for module, path in modules.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)


def test_the_core_has_few_flat_modules():
    assert len(list((REPO / "bindgen").glob("*.py"))) <= 10


def test_backends_import_only_the_plug_in_surface():
    paths = [*REPO.glob("backends/*/*/**/*.py"), *REPO.glob("examples/rust-backend/*/*.py")]
    used = {".".join(name.split(".")[:2]) for path in paths for name in imports(path)}
    ours = {name for name in used if re.match(r"bindgen(_specs)?(\.|$)", name)}
    assert ours == {"bindgen.backend", "bindgen.testing"}
