"""What a release stores in random play, opened with this version and played on."""

import json
import random
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scripts.releases.departures import is_excused
from scripts.releases.play import Json, open_offers, play, seat_people
from scripts.releases.verdict import Verdict, lost, none_of
from scripts.releases.versions import Version
from tests.support.clients import HTTP, Guest, ok

_PAGES = ("/chronicle", "/replay", "/replay/frames", "/sheets", "/roster", "/corrections", "/export")


@dataclass
class Kept:
    """A table as the release left it."""

    name: str
    game: str
    guests: list[Guest]
    seen: list[Json]
    export: bytes
    characters: list[str]
    pages: list[str]
    """The paths under it that answered."""


def _seen(guest: Guest) -> Json:
    """A seat's snapshot with its whole log, less what depends on the moment or is only wording."""
    seen = guest.snapshot()
    seen["log"], more = [], True
    while more:
        page = ok(guest.get("/log", after=seen["log"][-1]["seq"] if seen["log"] else 0))
        seen["log"], more = seen["log"] + page["log"], page["more"]
    for seat in seen["seats"]:
        del seat["online"]
    del seen["prompt"], seen["earlier"], seen["table"]["id"]
    return seen


def _differences(old: Json, new: Json) -> Iterator[str]:
    found = list(lost({key: value for key, value in old.items() if key != "offers"}, new))
    was, now = ({one["action"] for one in seen["offers"] if one["enabled"]} for seen in (old, new))
    found += [f"{action} is no longer offered" for action in sorted(was - now)]
    return (one for one in found if not is_excused(one, old, new))


def _live_in(guests: list[Guest], rng: random.Random) -> None:
    owner, player = guests[0], guests[-2]
    play(guests, rng, rng.randint(3, 12))
    player.act("note", text="A note 🐉")
    player.act("say", text="Some <b>words</b>", **({} if player is owner else {"to": owner.seat}))
    player.act("roll", formula="4d6kh3+1", secret=True)
    player.act("add_boundary", kind="veil", text="Spiders")
    owner.act(
        "rewind", seq=rng.choice([line["seq"] for line in owner.snapshot()["log"] if line["rewindable"]])
    )
    play(guests, rng, rng.randint(10, 45))


def _make(url: str, seeds: range) -> list[Kept]:
    tables = []
    for seed in seeds:
        for game in (one["id"] for one in ok(HTTP.get(f"{url}/api/games"))):
            example = ok(HTTP.get(f"{url}/api/lab/games/{game}"))["example"]
            for solo in (True, False):
                name = f"{game}, {'solo' if solo else 'refereed'}, seed {seed}"
                options: Json = {"scenario": example, "pace": "table"} if seed % 2 else {"quickstart": True}
                guests = seat_people(url, game, solo=solo, **options)
                _live_in(guests, random.Random(name))
                tables.append((name, game, guests))
    return [_keep(*table) for table in tables]


def _keep(name: str, game: str, guests: list[Guest]) -> Kept:
    owner = guests[0]
    files = [owner.get(f"/characters/{one['id']}").text for one in ok(owner.get("/characters"))["characters"]]
    pages = [path for path in _PAGES if owner.get(path).is_success]
    return Kept(
        name, game, guests, [_seen(one) for one in guests], owner.get("/export").content, files, pages
    )


def _play_on(guests: list[Guest], kept: Kept) -> None:
    """Begins with a move just as the release offered it, and ends by going back to the start."""
    pairs = zip(guests, kept.seen, strict=True)
    offers = [(guest, one) for guest, seen in pairs for one in seen["offers"] if one["enabled"]]
    # Any that has been withdrawn was reported, or excused, when the seats were compared.
    still = {offer["action"] for _, offer in open_offers(guests)}
    if offers := [pair for pair in offers if pair[1]["action"] in still]:
        guest, offer = max(offers, key=lambda pair: bool(pair[1].get("likely")))
        guest.act(offer["action"], **offer["defaults"])
    play(guests, random.Random(kept.name), 8)
    guests[0].act("rewind", seq=1)
    assert open_offers(guests), "Nothing can be done after a rewind to the start."


def _import(url: str, export: bytes) -> list[Guest]:
    made = ok(HTTP.post(f"{url}/api/tables/import", content=export))
    owner = Guest(url, made["table"], made["token"])
    return [owner, *(_relinked(owner, seat["id"]) for seat in owner.snapshot()["seats"][1:])]


def _relinked(owner: Guest, seat: str) -> Guest:
    return Guest(owner.base, owner.table, ok(owner.post(f"/seats/{seat}/token"))["token"])


def _imported_view(guest: Guest) -> Json:
    """The lines that tell of the import bear its own time."""
    seen = _seen(guest)
    return seen | {"log": [line["text"] for line in seen["log"]]}


def _carried(url: str, game: str, file: str) -> Any:
    """A character's file, after a stay at a new table."""
    owner = seat_people(url, game, solo=True)[0]
    reply = owner.send("import_character", file=file)
    if not reply.is_success:
        return reply.status_code
    return [ok(owner.get(f"/characters/{one['id']}")) for one in ok(owner.get("/characters"))["characters"]]


def _scenarios(url: str, seeds: range) -> Iterator[tuple[str, str]]:
    """Each game's example, and files with random values for its keys and rulings that the release takes."""
    for game in (one["id"] for one in ok(HTTP.get(f"{url}/api/games"))):
        bench = ok(HTTP.get(f"{url}/api/lab/games/{game}"))
        yield game, bench["example"]
        for seed in range(3 * len(seeds)):
            rng = random.Random(seed)
            lines = ["format = 1", f'game = "{game}"', *_settings(bench["scenario"], rng), "[rulings]"]
            text = "\n".join([*lines, *_settings(bench["rulings"], rng)])
            if HTTP.post(f"{url}/api/lab/scenarios", params={"name": "a.toml"}, content=text).is_success:
                yield game, text


def _settings(fields: list[Json], rng: random.Random) -> Iterator[str]:
    for field in fields:
        values = [choice["value"] for choice in field.get("choices") or []]
        if isinstance(default := field.get("default"), bool):
            values = [True, False]
        elif isinstance(default, int) and not values:
            values = [default, default + 1]
        if values and rng.random() < 0.5:
            yield f"{field['name']} = {json.dumps(rng.choice(values))}"


def _laid_out(url: str, game: str, scenario: str) -> tuple[list[Guest], Json]:
    guests = seat_people(url, game, solo=False, scenario=scenario)
    read = ok(HTTP.post(f"{url}/api/lab/scenarios", params={"name": "a.toml"}, content=scenario))
    seen = guests[0].snapshot()
    return guests, {"read": read, "rulings": seen["table"]["rulings"], "cast": seen["cast"]}


def _check_files(then: str, now: str, tables: list[Kept], seeds: range, verdict: Verdict) -> None:
    for kept in tables:
        with verdict.on("exports", f"the export of {kept.name}"):
            old, new = _import(then, kept.export), _import(now, kept.export)
            for pair in zip(old, new, strict=True):
                none_of(_differences(*map(_imported_view, pair)))
            none_of(lost(json.loads(kept.export)["state"], ok(new[0].get("/export"))["state"]))
            _play_on(new, kept)
        for file in kept.characters[:2]:
            with verdict.on("character files", f"a character of {kept.name}"):
                none_of(lost(_carried(then, kept.game, file), _carried(now, kept.game, file)))
    for game, scenario in _scenarios(then, seeds):
        with verdict.on("scenario files", f"the scenario {tomllib.loads(scenario)!s:.300}"):
            (_, was), (guests, is_now) = (_laid_out(url, game, scenario) for url in (then, now))
            none_of(lost(was, is_now))
            assert play(guests, random.Random(0), 3), "No move was taken."


def check(old: Version, new: Version, database: str, seeds: range, verdict: Verdict, *, files: bool) -> None:
    with old.serving(database) as then:
        tables = _make(then.url, seeds)
        then.stop()
    with new.serving(database) as now:
        for kept in tables:
            guests = [guest.at(now) for guest in kept.guests]
            for guest, seen in zip(guests, kept.seen, strict=True):
                with verdict.on("seats", f"{kept.name}, as {seen['you']['name']}"):
                    none_of(_differences(seen, _seen(guest)))
            with verdict.on("tables played on", kept.name):
                for path in kept.pages:
                    assert guests[0].get(path).is_success, f"{path} is refused."
                _play_on(guests, kept)
        if files:
            with old.serving(f"{database}.files") as then:
                _check_files(then.url, now.url, tables, seeds, verdict)
