"""The commands and their flags."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise ArgumentTypeError(f"{text!r} lacks a name, then =, then a value")
    return name, value


def _option(text: str) -> tuple[str, str]:
    name, value = _pair(text)
    if "." not in name:
        raise ArgumentTypeError(f"{text!r} is not of the form TARGET.KEY=VALUE")
    return name, value


def _path(text: str) -> str:
    if not text:
        raise ArgumentTypeError("the path is empty")
    return text


def _out(text: str) -> str | dict[str, str]:
    target, equals, folder = text.partition("=")
    return {target: _path(folder)} if equals and target and "/" not in target else _path(text)


def _config(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--config", type=_path, metavar="FILE", help="settings in YAML (default: bindgen.yaml)")
    add("--no-cache", action="store_true", help="ignore anything kept from earlier runs")
    add(
        "--accept",
        action="append",
        metavar="CODE[:GLOB]",
        help="hide the warnings with this code, or those whose file or message holds GLOB",
    )


def _inputs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("inputs (each may be repeated)").add_argument
    add(
        "--ops",
        action="append",
        type=_path,
        metavar="SOURCE",
        help="an OpList, a YAML spec, op libraries (whose code is run), or `tensorflow` for the "
        "installed one (default: the bundled snapshot)",
    )
    add(
        "--api-defs",
        action="append",
        type=_path,
        metavar="PATH",
        help="an ApiDef file, a folder of them, or a YAML overlay; later layers win",
    )
    add(
        "--model",
        action="append",
        type=_pair,
        dest="models",
        metavar="NAME=PATH",
        help="a SavedModel, which gets a typed client of this name",
    )


def _selection(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("selecting ops").add_argument
    add("--include", action="append", metavar="GLOB", help="only these ops")
    add("--exclude", action="append", metavar="GLOB", help="not these ops")
    add(
        "--ops-used-by",
        action="append",
        type=_path,
        metavar="MODEL",
        help="only the ops of a SavedModel, MetaGraphDef or GraphDef",
    )
    add(
        "--no-wrappers",
        action="store_false",
        default=None,
        dest="wrappers",
        help="no op at all, for an SDK that only calls models",
    )
    add("--latest-only", action="store_true", default=None, help="no op that has a successor")
    _visibility(parser)


def _visibility(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--visibility", choices=("public", "all"), help="`all` adds the ops marked SKIP"
    )


def _local_backends(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        action="append",
        type=_pair,
        dest="backends",
        metavar="NAME=PATH",
        help="a backend in a local file or package folder",
    )


def _customising(parser: ArgumentParser) -> None:
    _local_backends(parser)
    add = parser.add_argument
    add(
        "--option",
        action="append",
        type=_option,
        dest="options",
        metavar="TARGET.KEY=VALUE",
        help="see `bindgen backends`",
    )
    add(
        "--templates",
        action="append",
        type=_pair,
        metavar="TARGET=DIR",
        help="templates that replace a backend's own, or add files",
    )
    add("--lock", type=_path, metavar="FILE", help="a name lock, which keeps published names")


def _targets(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        action="append",
        dest="targets",
        metavar="NAME",
        help="default: every built-in one",
    )
    _customising(parser)


def _model(parser: ArgumentParser) -> None:
    _config(parser)
    _inputs(parser)
    _selection(parser)


def _output(parser: ArgumentParser) -> None:
    _model(parser)
    _targets(parser)
    add = parser.add_argument
    add(
        "--out",
        action="append",
        type=_out,
        metavar="[TARGET=]DIR",
        help="each target goes to DIR/<target> (default: sdk), or this one to DIR itself",
    )
    add("--header", type=_path, metavar="FILE", help="a licence header for each source file")
    _kernels(parser)


def _kernels(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kernels",
        action="append",
        metavar="GLOB",
        help="also write kernel interfaces for these ops",
    )


def _generate(parser: ArgumentParser) -> None:
    _output(parser)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if files differ"
    )
    parser.add_argument("--force", action="store_true", help="discard edits to generated files")


def _check(parser: ArgumentParser) -> None:
    _output(parser)
    parser.add_argument("--format", choices=("text", "json", "github"), default="text")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def _ir(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="OP", help="only these ops")
    parser.add_argument("--locations", action="store_true", help="add where each field was set")
    _model(parser)
    _targets(parser)
    _kernels(parser)


def _snapshot(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=_path, required=True, metavar="FILE", help=".pbtxt or .binpb"
    )
    parser.add_argument("--no-docs", action="store_true", help="leave out all doc text")
    parser.add_argument("--force", action="store_true", help="replace a file that is no snapshot")
    _model(parser)


def _backends(parser: ArgumentParser) -> None:
    _config(parser)
    _local_backends(parser)


def _new_backend(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the new target's name")
    parser.add_argument("--out", type=_path, metavar="DIR", help="default: bindgen-NAME")


def _verify(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="+", metavar="TARGET")
    stages = ("build", "wiring", "values", "behaviour", "gradients")
    add("--stage", action="append", choices=stages, dest="stages", help="default: all of them")
    add("--json", type=_path, metavar="FILE", help="also write the results as JSON")
    add("--work", type=_path, metavar="DIR", help="build in DIR/<target>, and keep it")
    add("--sdk", type=_path, metavar="DIR", help="an SDK that these flags generated, to use again")
    for flag, name, text in (
        ("--cases", "cases", "further cases, such as those of a custom op"),
        ("--library", "libraries", "an op library with kernels for the ops"),
    ):
        add(flag, action="append", default=[], dest=name, type=_path, metavar="FILE", help=text)
    add("--header", type=_path, metavar="FILE", help="a licence header for each source file")
    _model(parser)
    _customising(parser)


def _explain(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="an op's graph name, or a model's name")
    _config(parser)
    _inputs(parser)
    _visibility(parser)
    _targets(parser)


def _diff(parser: ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a source as for --ops, a config, JSON from `bindgen ir`, a SavedModel, or `bundled`"
    add("old", type=_path, metavar="OLD", help=kinds)
    add("new", type=_path, metavar="NEW", help="likewise")
    add("--format", choices=("text", "markdown", "json"), default="text")
    for flag, sides in (("--", "both sides"), ("--old-", "OLD alone"), ("--new-", "NEW alone")):
        add(
            f"{flag}api-defs",
            action="append",
            default=None if flag == "--" else [],
            type=_path,
            metavar="PATH",
            help=f"an ApiDef layer for {sides}",
        )
    _config(parser)
    _selection(parser)
    _targets(parser)
    _kernels(parser)


COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "generate": ("write the SDKs and docs", _generate),
    "check": ("report every problem in the inputs", _check),
    "ir": ("print the merged model as JSON, with what each target publishes", _ir),
    "explain": ("show an op in each language, and where its fields came from", _explain),
    "diff": ("report how the generated APIs change; exit 1 if callers break", _diff),
    "snapshot": ("save the chosen ops as a sorted OpList", _snapshot),
    "locate": ("print the path of TensorFlow's C library", _config),
    "verify": ("prove targets against TensorFlow itself", _verify),
    "backends": ("list the targets and their options", _backends),
    "new-backend": ("write an installable package for a new target", _new_backend),
}
