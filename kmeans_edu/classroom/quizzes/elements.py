"""XML, written as nested calls."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def tag(element: str, /, *content: Element | str, **attributes: str) -> Element:
    """Text is escaped. An attribute that is a word of Python's takes an underscore: `continue_`."""
    node = Element(element, {key.rstrip("_"): value for key, value in attributes.items()})
    node.text = "".join(part for part in content if isinstance(part, str))
    node.extend(part for part in content if not isinstance(part, str))
    return node


def document(root: Element) -> bytes:
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
