"""Prints the Python names and the commands of whichever Wyrmtable runs this file, as JSON."""

import inspect
import json
from typing import Any

import typer

import wyrmtable
from wyrmtable.cli import app


def described(thing: Any) -> dict[str, Any]:
    if inspect.isclass(thing):
        members = {name: described(one) for name, one in vars(thing).items() if not name.startswith("_")}
        return members | {"bases": {base.__name__: True for base in thing.__mro__}}
    if not inspect.isfunction(thing):
        return {}
    return {
        one.name: {
            "kind": one.kind.name,
            "place": place if one.kind < one.KEYWORD_ONLY else None,
            "default": repr(one.default),
        }
        for place, one in enumerate(inspect.signature(thing).parameters.values())
    }


def commands(command: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    places = iter(range(len(command.params)))
    for one in command.params:
        names = [*one.opts, *one.secondary_opts]
        for name in names if one.param_type_name == "option" else [f"argument {next(places)}"]:
            found[name] = {"variable": one.envvar} if one.envvar else {}
            found[name] |= {} if one.required else {"optional": True}
    if hasattr(command, "list_commands"):
        context = typer.Context(command)
        found |= {
            name: commands(command.get_command(context, name)) for name in command.list_commands(context)
        }
    return found


if __name__ == "__main__":
    python = {name: described(getattr(wyrmtable, name)) for name in wyrmtable.__all__}
    print(json.dumps({"python": python, "commands": commands(typer.main.get_command(app))}))
