"""Sphinx's settings. `build.py` gathers the pages and runs it."""

from typing import Any

from sphinx.application import Sphinx

project = html_title = "k-means, from the ground up"
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"

html_theme = "furo"
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["course.css"]
html_js_files = [("course.js", {"type": "module"})]
html_copy_source = html_show_copyright = html_use_index = False
html_theme_options = {"top_of_page_buttons": []}
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-dark"

mathjax_path = "tex-svg.js"  # Served with the site. Drawn as SVG, it needs no fonts.


def add_live_script(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if any(f'id="{name}"' in context.get("body", "") for name in ("km-sheet", "km-handouts")):
        app.add_css_file("live.css")
        app.add_js_file("live.js", type="module")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_live_script)
