import os
from argparse import Namespace

from bindgen.cli import arguments_of, counted, print_warnings
from bindgen.diagnostics import Location, Problems, error
from bindgen.files import write_whole
from bindgen.run.arguments import make_settings
from bindgen.run.load import load_selected
from bindgen.tensorflow.snapshot import encode_snapshot, is_snapshot


def run(flags: Namespace) -> int:
    problems = Problems()
    settings = make_settings(problems, **arguments_of(flags))
    model, definitions, _ = load_selected(settings, problems)
    content = encode_snapshot(model.ops, definitions, flags.output, keep_docs=not flags.no_docs)
    if os.path.exists(flags.output) and not flags.force:
        _refuse_to_destroy(flags.output, settings.ops)
    write_whole(flags.output, content)
    print_warnings(model.warnings)
    for op, reason in model.omissions:
        print(f"left out {op}: {reason}")
    print(f"{counted(len(model.ops), 'op')} written to {flags.output}")
    return 0


def _refuse_to_destroy(path: str, sources: tuple[str, ...]) -> None:
    is_source = os.path.realpath(path) in map(os.path.realpath, sources)
    if is_source or not is_snapshot(path):
        message = f"this file is {'an input of this run' if is_source else 'no earlier snapshot'}"
        hint = "choose another file, or pass --force to replace it"
        raise error("foreign-file", Location(path), message, hint)
