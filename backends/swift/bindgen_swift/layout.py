"""Line breaks as swift-format keeps them."""

from collections.abc import Sequence

WIDTH = 100


def bracketed(head: str, items: Sequence[str], tail: str, indent: str, force: bool = False) -> str:
    """`head`, the items and `tail` on one line if they fit, and otherwise an item to a line.

    `head` holds its own indentation, and may itself span lines.
    """
    flat = f"{head}{', '.join(items)}{tail}"
    if not items or (not force and len(flat) - flat.rfind("\n") - 1 <= WIDTH):
        return flat
    inner = f"{indent}  "
    return f"{head}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{tail}"


def signature(
    name: str, generics: Sequence[str], parameters: Sequence[str], results: Sequence[str]
) -> str:
    """A wrapper's declaration, indented as a member and without its opening brace."""
    head = f"  public static func {name}"
    head = bracketed(f"{head}<", generics, ">(", "  ") if generics else f"{head}("
    result = results[0] if len(results) == 1 else f"({', '.join(results)})"
    text = bracketed(head, parameters, f") throws -> {result} {{", "  ", force="\n" in head)
    if len(results) > 1 and "\n" in text:
        text = bracketed(text.removesuffix(f"{result} {{") + "(", results, ") {", "  ")
    return text.removesuffix(" {")


def inheritance(head: str, protocols: Sequence[str]) -> str:
    """A declaration with an empty body, such as `extension Float: A, B {}`."""
    flat = f"{head}: {', '.join(protocols)} {{}}"
    if len(flat) <= WIDTH or len(protocols) == 1:
        return flat
    return f"{head}:\n  " + ",\n  ".join(protocols) + "\n{}"


def doc_comment(text: str, indent: str = "  ") -> str:
    return "\n".join(
        [f"{indent}/// {line}" if line else f"{indent}///" for line in text.split("\n")]
    )
