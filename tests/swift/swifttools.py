"""Running Swift's tools on generated packages."""

import json
import re
import shutil
from pathlib import Path

import bindgen
from support import REPO, require_tool, run

HERE = Path(__file__).parent
LEFTOVERS = shutil.ignore_patterns(".build")


def swift(tool, *arguments, **settings):
    # SwiftPM passes Clang's flags to whatever CC names, which may be GCC.
    return run("env", "-u", "CC", require_tool(tool), *arguments, **settings)


def build(package, *flags):
    """Builds without a warning, and returns the folder of the products."""
    result = swift("swift", "build", *flags, cwd=package)
    assert not set(re.findall(r".*warning:.*", result.stdout + result.stderr))
    return package / ".build/debug"


def lint(*paths):
    swift("swift-format", "lint", "--strict", "--parallel", "--recursive", *paths)


def compile_text(products, folder, text):
    """The compiler's errors. It goes as far as SIL, where it checks ownership."""
    source = folder / "main.swift"
    source.write_text(text, encoding="utf-8")
    result = swift(
        "swiftc",
        *("-emit-sil", "-o", folder / "main.sil", "-swift-version", "6", "-warnings-as-errors"),
        *("-I", products / "Modules", "-I", products / "CTFSDK.build", source),
        check=False,
    )
    assert bool(result.returncode) == ("error:" in result.stderr), result.stderr
    return result.stderr


def samples_in(page):
    """The Swift code of a docs page, but for excerpts of manifests."""
    text = (REPO / "docs" / page).read_text(encoding="utf-8")
    return [
        code for code in re.findall(r"```swift\n(.*?)```", text, re.S) if ".package(" not in code
    ]


def add_on(out, module, **settings):
    """Generates an add-on to the SDK in sdk/swift beside `out`, and returns its package."""
    options = {"swift": {"module": module, "runtime": "../../../sdk/swift"}}
    bindgen.generate(targets=["swift"], out=out, options=options, **settings)
    return out / "swift" / module


def depend_on(package, *paths):
    for path in paths:
        _extend_manifest(package, f'package.dependencies.append(.package(path: "{path}"))')


def add_target(package, kind, name, sources, modules=("TFSDK",)):
    """Adds the Swift files of some folders, or one program's text, to a package as a target."""
    folder = package / "Added" / name
    folder.mkdir(parents=True)
    if isinstance(sources, str):
        (folder / "main.swift").write_text(sources, encoding="utf-8")
    else:
        for path in (path for source in sources for path in source.glob("*.swift")):
            shutil.copy(path, folder)
    target = f'.{kind}(name: "{name}", dependencies: {json.dumps(modules)}, path: "Added/{name}")'
    _extend_manifest(package, f"package.targets.append({target})")


def _extend_manifest(package, statement):
    with (package / "Package.swift").open("a", encoding="utf-8") as manifest:
        manifest.write(f"{statement}\n")


def suites(folder):
    """The number of tests in each XCTest class of a folder."""
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.swift")))
    _, *parts = re.split(r"class (\w+): XCTestCase", text)
    return {
        name: body.count("func test") for name, body in zip(parts[::2], parts[1::2], strict=True)
    }


def run_suite(products, target, suite, count, env):
    """Runs one class in a process of its own."""
    (bundle,) = products.glob("*.xctest")
    result = run(bundle, f"{target}.{suite}", env=env, check=False)
    failures = [line for line in result.stdout.splitlines() if "error:" in line]
    assert result.returncode == 0, "\n".join(failures) or result.stdout + result.stderr[-4000:]
    assert re.search(rf"Executed {count} tests?, with 0 failures", result.stdout)
