"""Loads the backends of a run and checks their options."""

import inspect
import posixpath
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, Location, Problems, closest, error, suggest
from bindgen.emit.plugin import SURFACE, Backend, Option, OptionValue, homes
from bindgen.files import read_text
from bindgen.run.installed import Source
from bindgen.run.settings import Settings
from bindgen.syntax.yaml_nodes import FLAG_WORDS

_INCLUDED = re.compile(r"""<%\s*(?:include|namespace|inherit)\b[^>]*?\bfile=["']([^"']+)""")


class Target(NamedTuple):
    name: str
    backend: type[Backend[object]]
    options: Mapping[str, OptionValue]
    template_overrides: tuple[Path, ...]
    added_templates: tuple[str, ...]  # the user's, each of which gives a file


@contextmanager
def blamed_on(target: str, doing: str) -> Iterator[None]:
    """Turns whatever a plug-in raises into an error at the line that raised it."""
    try:
        yield
    except (BindgenError, MemoryError):
        raise
    except (Exception, SystemExit) as cause:
        raise backend_error(target, doing, cause) from cause


def backend_error(target: str, doing: str, cause: BaseException) -> BindgenError:
    location = Location(target)
    for frame, line in traceback.walk_tb(cause.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != "bindgen" and package not in sys.stdlib_module_names:
            location = Location(frame.f_code.co_filename, line)
    if isinstance(cause, SyntaxError) and cause.filename:
        location = Location(cause.filename, cause.lineno or 0)
    message = f"the backend {target} failed {doing}: {type(cause).__name__}: {cause}"
    return error("backend-error", location, message, "fix the backend, or tell its authors")


def load_backend(source: Source) -> type[Backend[object]]:
    path = Path(source.reference)
    if source.is_local and not (path / "__init__.py" if path.is_dir() else path).is_file():
        hint = "give a .py file, or the folder that holds the backend's __init__.py"
        raise error("missing-file", source.location, "there is no backend here", hint)
    with blamed_on(source.name, "to load"):
        loaded = source.load()
    candidates = vars(loaded).values() if isinstance(loaded, ModuleType) else [loaded]
    classes = [
        candidate
        for candidate in candidates
        if isinstance(candidate, type) and issubclass(candidate, Backend)
        if not inspect.isabstract(candidate)
    ]
    # A backend that extends another one imports that one too.
    classes = [c for c in classes if not any(o is not c and issubclass(o, c) for o in classes)]
    if len(classes) != 1:
        message = f"the backend {source.name} offers {len(classes)} complete Backend classes"
        hint = "export one subclass of bindgen.backend.Backend that has `view` and `files`"
        raise error("backend-error", source.location, message, hint)
    if (surface := getattr(classes[0], "surface", None)) != SURFACE:
        message = f"the backend {source.name} declares surface {surface}, and bindgen has {SURFACE}"
        hint = f"use a version of the backend that has `surface = {SURFACE}`"
        raise error("backend-error", source.location, message, hint)
    return classes[0]


def check_target_names(
    settings: Settings, sources: Mapping[str, Source], problems: Problems
) -> None:
    for setting in ("targets", "options", "templates", "folders"):
        for name in getattr(settings, setting):
            if name not in sources:
                location, message = settings.place(setting, name), f'there is no target "{name}"'
                hint = suggest(name, sources)
                if setting == "folders":
                    hint += "; if this is one folder's name, start it with ./"
                problems.error("unknown-target", location, message, hint)


def make_target(source: Source, settings: Settings, problems: Problems) -> Target:
    backend = load_backend(source)
    declared = {option.name: option for option in backend.options}
    options = {name: option.default for name, option in declared.items()}
    for key, value in settings.options.get(source.name, {}).items():
        name = f"{source.name}.{key}"
        location = settings.place("options", name)
        if key in declared:
            with problems:
                options[key] = _option_value(name, declared[key], str(value), location)
        else:
            message = f'{source.name} has no option "{key}"'
            problems.error("unknown-option", location, message, suggest(key, declared))
    for key, option in declared.items():
        if option.settle:
            with blamed_on(source.name, f"on the option {key}"):
                options[key], doubt = option.settle(options)
            if doubt:
                location = settings.place("options", f"{source.name}.{key}")
                problems.warn("doubtful-option", location, doubt, "make the options agree")
    overrides = [Path(settings.templates[source.name])] if source.name in settings.templates else []
    originals = [home / "templates" for home in homes(backend)]
    added = [name for folder in overrides for name in _additions(folder, originals, problems)]
    return Target(source.name, backend, options, tuple(overrides), tuple(added))


def _option_value(name: str, option: Option, text: str, location: Location) -> OptionValue:
    if isinstance(option.default, bool):
        value: OptionValue | None = FLAG_WORDS.get(text.lower())
        hint = "write true or false"
    elif isinstance(option.default, int):
        value = int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None
        hint = "write a whole number"
    elif option.choices:
        value, hint = text if text in option.choices else None, suggest(text, option.choices)
    else:
        value = text if re.fullmatch(option.pattern or r"[^\ud800-\udfff]*", text) else None
        expects = option.expects or ("" if option.pattern else "UTF-8 text")
        hint = f"write {expects}" if expects else f"give what the option asks for: {option.help}"
    if value is None:
        raise error("invalid-option", location, f"{name} cannot be {text!r}", hint)
    return value


def _additions(folder: Path, originals: list[Path], problems: Problems) -> Iterator[str]:
    """The templates that replace none, and that no other one includes."""
    if not folder.is_dir():
        message = "this folder of templates does not exist"
        raise error("missing-file", Location(str(folder)), message, "check the path")
    known = {p.relative_to(root).as_posix() for root in originals for p in root.rglob("*.mako")}
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    templates = {name for name, path in files.items() if path.suffix == ".mako" and path.is_file()}
    included = {
        posixpath.normpath(posixpath.join("/", name, "..", other)).lstrip("/")
        for name in templates
        for other in _INCLUDED.findall(read_text(str(files[name])))
    }
    for name, path in files.items():
        is_new = name in templates and name not in known and name not in included
        # A name this close to that of an original is a slip, unless the folder has that one too.
        meant = closest(name, known - templates, cutoff=0.9) if is_new else f"{name}.mako"
        if meant in known:
            message, hint = f"{name} overrides nothing", f'did you mean "{meant}"?'
            problems.warn("unknown-template", Location(str(path)), message, hint)
        elif is_new:
            yield name
