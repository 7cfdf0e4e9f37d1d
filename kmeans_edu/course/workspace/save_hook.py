"""What happens to a notebook as it is saved."""

from typing import Any

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Drop references to live widgets, which die with their kernel, so that their pictures show."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(LIVE_WIDGET, None) and list(data) == ["text/plain"]:
                data["text/plain"] = "Run the notebook down to here, and this widget appears."


def pre_save_hook(model: dict[str, Any], **_: Any) -> None:
    """Jupyter calls this, by the name that `kmeans-edu start` gives it."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])
