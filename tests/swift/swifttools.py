"""Running Swift's tools on generated packages."""

import re
import shutil
from pathlib import Path

from support import require_tool, run

HERE = Path(__file__).parent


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


def add_target(package, kind, name, sources, module="TFSDK"):
    """Adds the files of a folder, or one program's text, to a package as a target."""
    folder = package / "Added" / name
    if isinstance(sources, str):
        folder.mkdir(parents=True)
        (folder / "main.swift").write_text(sources, encoding="utf-8")
    else:
        shutil.copytree(sources, folder, ignore=shutil.ignore_patterns("*.c"))
    target = f'.{kind}(name: "{name}", dependencies: ["{module}"], path: "Added/{name}")'
    with (package / "Package.swift").open("a", encoding="utf-8") as manifest:
        manifest.write(f"package.targets.append({target})\n")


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
