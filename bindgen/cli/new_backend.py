import os
import shlex
import shutil
from argparse import Namespace
from collections.abc import Mapping
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from bindgen.diagnostics import Location, Problems, error
from bindgen.emit.casing import pascal
from bindgen.emit.plugin import SURFACE
from bindgen.emit.templates import Renderer
from bindgen.files import files_below, read_text, unwritable
from bindgen.run.installed import DISTRIBUTION, TARGET_NAME, discover
from bindgen.run.settings import Settings

_SCAFFOLD = Path(__file__).with_name("scaffold")


def run(flags: Namespace) -> int:
    name: str = flags.name
    package = "bindgen_" + name.replace("-", "_")
    _check_name(name, package)
    folder = Path(flags.out or f"bindgen-{name}")
    _write_new(folder, _render(name, package))
    # To pip, a bare name is one to download.
    path = shlex.quote(os.path.join(os.curdir, folder))
    print(f"wrote {folder}\nnext: pip install {path} && bindgen generate --target {name}")
    return 0


def _check_name(name: str, package: str) -> None:
    # pip refuses a distribution whose name ends in punctuation.
    if not TARGET_NAME.fullmatch(name) or not name[-1].isalnum():
        message = f"{name[:80]!r} cannot name a backend"
        hint = "use up to 64 lower-case letters and digits, a letter first, with - or _ between"
    elif name in discover(Settings(), Problems()) or find_spec(package):
        message = f"a target {name} or a package {package} is installed already"
        hint = "choose another name"
    else:
        return
    raise error("invalid-name", Location("<arguments>"), message, hint)


def _render(name: str, package: str) -> dict[Path, str]:
    values = {
        "name": name,
        "package": package,
        "title": pascal(name),
        "surface": SURFACE,
        "core": DISTRIBUTION,
    }
    renderer = Renderer([_SCAFFOLD])
    files = {}
    for path in sorted(files_below(str(_SCAFFOLD))):
        source = os.path.relpath(path, _SCAFFOLD)
        text = renderer.render(source, values) if source.endswith(".in") else read_text(path)
        files[Path(source.replace("package/", f"{package}/").removesuffix(".in"))] = text
    return files


def _write_new(folder: Path, files: Mapping[Path, str]) -> None:
    """Writes all the files or none, into a folder that may hold others."""
    for entry in sorted({folder / path.parts[0] for path in files}):
        if os.path.lexists(entry):
            hint = "choose another folder with --out"
            raise error("foreign-file", Location(str(entry)), "this exists already", hint)
    try:
        with ExitStack() as undo:
            folder.mkdir(parents=True, exist_ok=True)
            for subfolder in sorted({path.parent for path in files} - {Path()}):
                (folder / subfolder).mkdir()
                undo.callback(shutil.rmtree, folder / subfolder)
            for path, text in files.items():
                with open(folder / path, "xb") as stream:
                    undo.callback(os.remove, folder / path)
                    stream.write(text.encode())
            undo.pop_all()
    except OSError as cause:
        raise unwritable(str(folder), cause) from cause
