"""Makes one namespace of a folder, so that a new topic is a new file and nothing else."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any


def public_names(package: str) -> dict[str, Any]:
    """Everything that the package's modules list in their `__all__`."""
    names: dict[str, Any] = {}
    homes: dict[str, str] = {}
    for found in iter_modules(import_module(package).__path__, f"{package}."):
        module = import_module(found.name)
        for name in getattr(module, "__all__", ()):
            if name in names:
                raise ImportError(f"{homes[name]} and {found.name} both offer {name!r}.")
            names[name], homes[name] = getattr(module, name), found.name
    return names
