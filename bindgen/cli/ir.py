from argparse import Namespace

from bindgen.api import load
from bindgen.cli import arguments_of, print_warnings
from bindgen.model.json import encode_model


def run(flags: Namespace) -> int:
    if flags.names:
        flags.include = [*(flags.include or ()), *flags.names]
    model = load(**arguments_of(flags))
    print_warnings(model.warnings)
    print(encode_model(model.ops, flags.locations))
    return 0
