"""Stands in for a compiler: it refuses bad syntax, a keyword as a name, and a name used twice."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

KEYWORDS = {"function", "import", "in", "module"}
STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
FUNCTION = re.compile(r"function (\S+)\((.*)\) -> \(.*\)")


def faults(path: Path) -> Iterator[str]:
    functions: set[str] = set()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if match := FUNCTION.fullmatch(STRING.sub('""', line)):
            parameters: set[str] = set()
            declared = [(name, parameters) for name in re.findall(r"(\S+): ", match[2])]
            for name, scope in [(match[1], functions), *declared]:
                if not name.isidentifier() or name in KEYWORDS or name in scope:
                    yield f"{path}:{number}: the name {name} is invalid or taken"
                scope.add(name)
        elif line and not line.startswith(("#", "module ")):
            yield f"{path}:{number}: this is no declaration"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
