"""Turn a cell that uses IPython's own syntax into plain Python.

A magic that runs code gives way to that code. The others, such as `%pip` and `!ls`, do nothing.
"""

import ast
import re

RUNS_CODE = ("time", "capture", "prun")


def as_python(cell: str) -> ast.Module:
    from IPython.core.inputtransformer2 import TransformerManager  # Slow, and seldom needed.

    tree = ast.parse(TransformerManager().transform_cell(cell))
    return ast.fix_missing_locations(_WithoutMagics().visit(tree))


class _WithoutMagics(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        code = _meaning(node.value)
        return self.generic_visit(node) if code is None else as_python(code).body or ast.Pass()

    def visit_Call(self, node: ast.Call) -> ast.AST:
        code = _meaning(node)  # As in `labels = %time assign(X, centers)`.
        return (
            self.generic_visit(node) if code is None else ast.parse(code or "[]", mode="eval").body
        )


def _meaning(node: ast.expr) -> str | None:
    """The Python that a call to IPython stands for. None for any other expression."""
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), arguments):
            words = [str(word.value) for word in arguments if isinstance(word, ast.Constant)]
        case _:
            return None
    match words:
        case [magic, *_, code] if magic in RUNS_CODE:
            return code
        case ["run", file]:
            file = re.sub(r"^-\w\s+", "", file).strip("'\" ")
            file += "" if "." in file else ".py"
            return f"exec(open({file!r}, encoding='utf-8').read())"
        case ["writefile", file, text]:
            return f"__import__('pathlib').Path({file.strip()!r}).write_text({text!r}, 'utf-8')"
        case ["pylab", _]:
            return "from pylab import *"
    return ""
