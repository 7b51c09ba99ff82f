"""Makes a saved notebook readable with no kernel."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_dead_widgets(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's pre-save hook: of a widget followed by its still copy, save only the copy."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    for cell in model["content"].get("cells", []):
        if outputs := cell.get("outputs"):
            after: list[dict[str, Any]] = [*outputs[1:], {}]
            cell["outputs"] = [
                output
                for output, following in zip(outputs, after, strict=True)
                if not (WIDGET_VIEW in output.get("data", {}) and _is_still(following))
            ]


def _is_still(output: dict[str, Any]) -> bool:
    return "gk-still" in "".join(output.get("data", {}).get("text/html", ""))
