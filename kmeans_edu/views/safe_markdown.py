"""Markdown and maths as HTML that can run nothing and fetch nothing, whoever wrote them."""

import re
from functools import cache
from html import escape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from kmeans_edu.data.writing import encodable

TEXT = "p br hr em strong s code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 span div"
TABLES = "table thead tbody tr th td"
MATHS = (
    "math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover "
    "mtable mtr mtd mstyle mpadded"
)
LAYOUT = "display mathvariant accent fence stretchy form linethickness displaystyle start"
WRAPPED = re.compile(r"(?<=.{70})\n(?=[^\W\d])")  # A line that ended only for want of room.
BRACKETED = re.compile(r"\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]", re.S)
MACRO = re.compile(r"\\(re)?new|\\def|\\Declare|\\let\b")  # A few of these can spell gigabytes.
LONGEST_FORMULA = 2000


def rendered(text: str, *, typed: bool = True) -> Markup:
    """HTML in the text is shown as it was written, and so are links and images.

    What a student has `typed` keeps its line breaks. A question's text is wrapped anywhere.
    """
    text = BRACKETED.sub(lambda m: f"${m[1].strip()}$" if m[1] else f"$${m[2]}$$", encodable(text))
    html = _markdown(typed).render(WRAPPED.sub(" ", text) if typed and "```" not in text else text)
    tags, attributes = f"{TEXT} {TABLES} {MATHS}".split(), LAYOUT.split()
    return Markup(nh3.clean(html, tags=set(tags), attributes={"*": set(attributes)}))


@cache
def _markdown(breaks: bool) -> MarkdownIt:
    reader = MarkdownIt("commonmark", {"html": False, "breaks": breaks})
    reader.enable(["table", "strikethrough"]).disable(["link", "image", "autolink", "reference"])
    # Digits outside the signs make them prices: "$5 and $6".
    options = {"allow_labels": False, "allow_digits": False, "double_inline": True}
    return reader.use(dollarmath_plugin, renderer=_formula, **options)


def _formula(latex: str, options: dict[str, Any]) -> str:
    if len(latex) < LONGEST_FORMULA and not MACRO.search(latex):
        try:
            mathml = convert(latex, display="block" if options["display_mode"] else "inline")
        except Exception:  # It has a class of its own for each way of being malformed.
            mathml = ""
        # The converter passes on whatever is in \text{} as it is.
        if mathml and set(re.findall(r"</?([^\s/>]*)", mathml)) <= {*MATHS.split(), "menclose"}:
            return mathml
    return f"<code>{escape(latex)}</code>"
