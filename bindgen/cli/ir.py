from argparse import Namespace

from bindgen.cli import arguments_of, print_warnings
from bindgen.diagnostics import Problems
from bindgen.diff.release import encode_release, load_languages, publish
from bindgen.model.json import encode_model
from bindgen.run.arguments import make_settings
from bindgen.run.load import load_selected
from bindgen.run.settings import split_names


def run(flags: Namespace) -> int:
    problems = Problems()
    settings = make_settings(problems, **arguments_of(flags))
    if flags.names:
        include = split_names([*(flags.include or ()), *flags.names])
        only_these = settings._replace(include=include, wrappers=True, kernels=())
        model = load_selected(only_these, problems).model
        text = encode_model(model.ops, flags.locations, model.exports)
    else:
        release = publish(load_languages(settings, problems), problems)
        problems.raise_errors()
        text = encode_release(release, flags.locations)
    print_warnings(problems.found)
    print(text)
    return 0
