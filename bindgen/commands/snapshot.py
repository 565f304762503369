import os
from argparse import Namespace

from bindgen.commands import arguments_of, counted, print_warnings
from bindgen.diagnostics import Location, Problems, error
from bindgen.files import write_whole
from bindgen.frontend.load import load_selected
from bindgen.frontend.snapshot import encode_op_list
from bindgen.frontend.sources import read_definitions
from bindgen.settings import make_settings


def run(flags: Namespace) -> int:
    problems = Problems()
    settings = make_settings(problems, **arguments_of(flags))
    model, definitions = load_selected(settings, problems)
    content = encode_op_list(model.ops, definitions, flags.output, keep_docs=not flags.no_docs)
    if os.path.exists(flags.output) and not flags.force:
        _refuse_to_destroy(flags.output, settings.ops)
    write_whole(flags.output, content)
    print_warnings(model.warnings)
    for op, reason in model.omissions:
        print(f"left out {op}: {reason}")
    print(f"{counted(len(model.ops), 'op')} written to {flags.output}")
    return 0


def _refuse_to_destroy(path: str, sources: tuple[str, ...]) -> None:
    """Only an earlier snapshot may be replaced unasked."""
    faults = Problems()
    read_definitions([path], faults)
    is_source = os.path.realpath(path) in map(os.path.realpath, sources)
    if is_source or faults.error_count:
        message = f"this file is {'an input of this run' if is_source else 'no OpList'}"
        hint = "choose another file, or pass --force to replace it"
        raise error("foreign-file", Location(path), message, hint)
