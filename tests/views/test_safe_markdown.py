import re

import pytest

from kmeans_edu.views.safe_markdown import rendered


def test_markdown_maths_and_line_breaks():
    html = rendered("**Two** reasons:\nfirst $\\frac{a}{b}$\n\n- \\(x_1 < x_2\\)\n\n$$\\sum_i x$$")
    for part in ["<strong>Two", "reasons:<br>", "<mfrac>", "<li><span><math", 'display="block"']:
        assert part in html
    assert "<math" not in rendered("It costs $5, or $6 when a < b.")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[press](javascript:alert(1)) ![](x.png)",
        r"$\text{<script>alert(1)</script>}$",
        r"$\text{</mtext></math><img src=x onerror=alert(1)>}$",
        r"$\href{javascript:alert(1)}{x} \style{position:fixed}{alert}$",
        r"$\newcommand{\a}{\a\a}\a alert$ $\frac{$",
    ],
)
def test_text_stays_text(text):
    for tag in re.findall(r"<[^>]*>", rendered(text)):
        assert re.fullmatch(r'</?(p|span|code|m\w+)( display="inline")?>', tag)
    assert "alert" in re.sub(r"<[^>]*>", "", rendered(text))
