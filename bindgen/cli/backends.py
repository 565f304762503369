from argparse import Namespace

from bindgen.cli import arguments_of, print_warnings
from bindgen.diagnostics import BindgenError, Problems
from bindgen.emit.plugin import Option
from bindgen.run.arguments import make_settings
from bindgen.run.installed import discover
from bindgen.run.targets import load_backend


def run(flags: Namespace) -> int:
    problems = Problems()
    sources = discover(make_settings(problems, **arguments_of(flags)), problems)
    problems.raise_errors()
    for name, source in sources.items():
        try:
            backend = load_backend(source)
        except BindgenError as failure:
            print(f"{name}: broken")
            problems.extend(found._replace(severity="warning") for found in failure.diagnostics)
            continue
        print(f"{name}: {backend.summary}")
        for option in backend.options:
            print(f"  {name}.{option.name}={_default(option)}\n      {option.help}")
    print_warnings(problems.found)
    return 0


def _default(option: Option) -> str:
    default = str(option.default).lower() if isinstance(option.default, bool) else option.default
    return f"{default} ({' | '.join(option.choices)})" if option.choices else str(default)
