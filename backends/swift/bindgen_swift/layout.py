"""Line breaks as swift-format keeps them."""

from collections.abc import Sequence

from bindgen.backend import Wrapping

WIDTH = 100
_WRAPPING = Wrapping(WIDTH, 2, last_comma=False)


def bracketed(head: str, items: Sequence[str], tail: str, indent: str, force: bool = False) -> str:
    """`head`, the items and `tail` on one line if they fit, and otherwise an item to a line.

    `head` holds its own indentation, and may itself span lines.
    """
    wrap = _WRAPPING.explode if force and items else _WRAPPING.fit
    return wrap(head, items, tail, len(indent))


def array(head: str, items: Sequence[str], indent: str) -> str:
    """An array literal after `head`, with a line for each item if it has several."""
    if len(items) < 2:
        return f"{head}[{''.join(items)}]"
    return f"{head}[\n" + "".join([f"{indent}  {item},\n" for item in items]) + f"{indent}]"


def tuple_type(elements: Sequence[str]) -> str:
    return elements[0] if len(elements) == 1 else f"({', '.join(elements)})"


def signature(
    head: str, generics: Sequence[str], parameters: Sequence[str], results: Sequence[str]
) -> str:
    """A throwing function's declaration, indented as a member and without its opening brace."""
    head = f"  {head}"
    head = bracketed(f"{head}<", generics, ">(", "  ") if generics else f"{head}("
    result = tuple_type(results)
    tail = f") throws -> {result} {{" if results else ") throws {"
    text = bracketed(head, parameters, tail, "  ", force="\n" in "".join([head, *parameters]))
    if len(results) > 1 and "\n" in text:
        text = bracketed(text.removesuffix(f"{result} {{") + "(", results, ") {", "  ")
    return text.removesuffix(" {")


def inheritance(head: str, protocols: Sequence[str]) -> str:
    """A declaration with an empty body, such as `extension Float: A, B {}`."""
    flat = f"{head}: {', '.join(protocols)} {{}}"
    if len(flat) <= WIDTH or len(protocols) == 1:
        return flat
    return f"{head}:\n  " + ",\n  ".join(protocols) + "\n{}"
