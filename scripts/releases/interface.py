"""Every name that a release offered is still there, and takes what it took."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.releases.verdict import Verdict, lost, none_of
from scripts.releases.versions import Version
from tests.support.clients import HTTP, ok

Json = dict[str, Any]

_LOWER = ("minimum", "minLength", "minItems")
_UPPER = ("maximum", "maxLength", "maxItems")


class Schemas:
    """Compares two JSON Schemas: of something `sent` to the server, or else of its reply."""

    def __init__(self, old_root: Json, new_root: Json, *, sent: bool) -> None:
        self._roots, self._sent, self._met = (old_root, new_root), sent, set[tuple[int, int]]()

    def breaks(self, old: Json, new: Json, path: str) -> Iterator[str]:
        if (id(old), id(new)) in self._met:
            return
        self._met.add((id(old), id(new)))
        olds, news = (list(_options(one, root)) for one, root in zip((old, new), self._roots, strict=True))
        for option in olds:
            tries = [list(self._plain(option, one, path)) for one in news if _is_like(option, one)]
            if tries:
                yield from min(tries, key=len)
            elif self._sent or option.get("type") != "null":
                yield f"{path} can no longer be {option.get('type', 'anything')}"
        self._met.discard((id(old), id(new)))

    def _plain(self, old: Json, new: Json, path: str) -> Iterator[str]:
        if "enum" in new and (gone := [one for one in old.get("enum", []) if one not in new["enum"]]):
            yield f"{path} can no longer be {gone}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.breaks(field, new["properties"][name], f"{path}/{name}")
            else:
                yield f"{path}/{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
                yield from self.breaks(old[key], new[key], f"{path}/*")
        was, now = set(old.get("required", [])), set(new.get("required", []))
        if not self._sent:
            yield from (f"{path}/{name} may now be left out" for name in sorted(was - now))
            return
        yield from (f"{path}/{name} is now required" for name in sorted(now - was))
        for key in (*_LOWER, *_UPPER):
            if key in old and key in new and (new[key] > old[key] if key in _LOWER else new[key] < old[key]):
                yield f"{path} had a {key} of {old[key]}, and has {new[key]}"


def _options(schema: Json, root: Json) -> Iterator[Json]:
    if "$ref" in schema:
        found = root
        for key in schema["$ref"].split("/")[1:]:
            found = found[key]
        yield from _options(found, root)
    elif several := schema.get("anyOf") or schema.get("oneOf"):
        for one in several:
            yield from _options(one, root)
    elif isinstance(schema.get("type"), list):
        yield from (schema | {"type": kind} for kind in schema["type"])
    else:
        yield schema


def _is_like(old: Json, new: Json) -> bool:
    return "type" not in old or new.get("type") in (None, old["type"])


def _route(old: Json, new: Json, roots: tuple[Json, Json]) -> Iterator[str]:
    def parameters(route: Json) -> Json:
        given = route.get("parameters", [])
        required = [one["name"] for one in given if one.get("required")]
        return {"properties": {one["name"]: one["schema"] for one in given}, "required": required}

    def bodies(then: Json, now: Json, path: str, *, sent: bool) -> Iterator[str]:
        for kind, body in then.get("content", {}).items():
            if kind in now.get("content", {}):
                schemas = body.get("schema", {}), now["content"][kind].get("schema", {})
                yield from Schemas(*roots, sent=sent).breaks(*schemas, path)
            else:
                yield f"The {path} is no longer {kind}"

    yield from Schemas(*roots, sent=True).breaks(parameters(old), parameters(new), "parameters")
    yield from bodies(old.get("requestBody", {}), new.get("requestBody", {}), "request", sent=True)
    for status, reply in old["responses"].items():
        if status.startswith("2"):
            yield from bodies(reply, new["responses"][status], "reply", sent=False)


def _fields(fields: list[Json]) -> Json:
    """A form's fields by name, each with the values that it lists."""
    return {
        one["name"]: {str(choice["value"]): True for choice in one.get("choices") or []} for one in fields
    }


def _some_value(field: Json) -> Any:
    if field["choices"]:
        return field["choices"][0]["value"]
    return min(max(2, field["least"] or 0), field["most"] or 2)


def _by_id(things: list[Json]) -> dict[str, Json]:
    return {one["id"]: one for one in things}


def _game(game: str, then: str, now: str, verdict: Verdict) -> None:
    old, new = (ok(HTTP.get(f"{url}/api/games/{game}")) for url in (then, now))
    for name, action in _by_id(old["actions"]).items():
        with verdict.on("actions", f"{game} {name}"):
            schemas = action["schema"], _by_id(new["actions"])[name]["schema"]
            none_of(Schemas(*schemas, sent=True).breaks(*schemas, name))
    for name, choices in _fields(old["settings"]).items():
        with verdict.on("rulings", f"{game} {name}"):
            none_of(lost({name: choices}, _fields(new["settings"])))
    old, new = (ok(HTTP.get(f"{url}/api/lab/games/{game}")) for url in (then, now))
    for name, choices in _fields(old["scenario"]).items():
        with verdict.on("scenario keys", f"{game} {name}"):
            assert name in _fields(new["scenario"]), "It is gone."
            # Its choices may now come from a pack, and be listed elsewhere.
            for choice in choices.keys() - _fields(new["scenario"])[name].keys():
                ok(
                    HTTP.post(
                        f"{now}/api/tables", json={"game": game, "name": "Ada", "layout": {name: choice}}
                    )
                )
    for name, question in _by_id(old["questions"]).items():
        with verdict.on("odds questions", f"{game} {name}"):
            none_of(lost(_fields(question["fields"]), _fields(_by_id(new["questions"])[name]["fields"])))
            options = {one["name"]: _some_value(one) for one in question["fields"] if one["required"]}
            asked = {"game": game, "question": name, "options": options}
            answers = [ok(HTTP.post(f"{url}/api/lab/odds", json=asked))["outcomes"] for url in (then, now)]
            none_of(lost(*answers))


def check(old: Version, new: Version, then: str, now: str, verdict: Verdict) -> None:
    names = [json.loads(one.run("-P", Path(__file__).with_name("names.py"))) for one in (old, new)]
    for part, kind in (("python", "Python names"), ("commands", "commands")):
        for name, described in names[0][part].items():
            with verdict.on(kind, name):
                none_of(lost({name: described}, names[1][part]))
    was, is_now = (ok(HTTP.get(f"{url}/api/schema/openapi.json")) for url in (then, now))
    for path, methods in was["paths"].items():
        for method, route in methods.items():
            with verdict.on("routes", f"{method.upper()} {path}"):
                none_of(_route(route, is_now["paths"][path][method], (was, is_now)))
    for game in _by_id(ok(HTTP.get(f"{then}/api/games"))):
        _game(game, then, now, verdict)
        with verdict.on("reports", f"simulate {game}"):
            asked = ("simulate", game, "--runs=2", "--seed=1", "--workers=1", "--json")
            reports = [json.loads(one.command(*asked)) for one in (old, new)]
            for report in reports:
                # Their keys are the values that came up.
                report["length"]["counts"] = report["deaths"]["counts"] = {}
            none_of(lost(*reports, values=False))
