"""LaTeX as MathML, which browsers draw without a script."""

from functools import cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_TAGS = frozenset(
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow "
    "mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover".split()
)
# No `href` and no `style`, both of which LaTeX commands can set.
_ATTRIBUTES = frozenset(
    "accent accentunder columnalign depth display displaystyle fence form height largeop "
    "linethickness lspace mathvariant maxsize minsize movablelimits rspace scriptlevel separator "
    "stretchy width".split()
)
_LONGEST = 5_000


@cache
def to_mathml(latex: str, is_block: bool) -> str:
    """What the converter cannot read is shown as code."""
    # A macro can expand without bound.
    if len(latex) <= _LONGEST and not any(word in latex for word in (r"\def", r"\new", r"\renew")):
        try:
            return _serialize(convert_to_element(latex, display="block" if is_block else "inline"))
        except Exception:  # its errors share no base class, and bad input raises built-in ones too
            pass
    return f"<code>{escape(latex)}</code>"


def _serialize(element: Element) -> str:
    """The library's own serializer would let through the HTML in `\\text{...}`."""
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = "".join(
        f' {name}="{escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES
    )
    text = escape(unescape(element.text or ""))
    return f"<{tag}{attributes}>{text}{''.join(map(_serialize, element))}</{tag}>"
