"""How an older save becomes the next version's. What is damaged is left for the reader to refuse."""

from typing import Any


def scene_notes(state: dict[str, Any]) -> dict[str, Any]:
    """Version 1 called a scene's `notes` its `note`."""
    for key in ("planned", "adventure"):
        match state.get(key):
            case {"scenes": [*scenes]}:
                for scene in scenes:
                    if isinstance(scene, dict) and "note" in scene:
                        scene["notes"] = scene.pop("note")
    return state
