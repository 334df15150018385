"""Random play over HTTP, and a client that knows only what a release knew."""

import random
from collections.abc import Container
from typing import Any

from scripts.releases.departures import SHORTCUTS
from scripts.releases.verdict import Verdict, lost, none_of
from tests.support.clients import HTTP, Guest, command, ok

Json = dict[str, Any]


def seat_people(url: str, game: str, *, solo: bool, pace: str = "post", **options: Any) -> list[Guest]:
    """The owner comes first, and a spectator last."""
    made = ok(HTTP.post(f"{url}/api/tables", json={"game": game, "name": "Ada", "solo": solo, **options}))
    owner = Guest(url, made["table"], made["token"])
    owner.act("set_table", pace=pace)
    players = [] if solo else [owner.invite("Bryn"), owner.invite("Fáfnir 🐉")]
    return [owner, *players, owner.invite("TV", "spectator")]


def open_offers(guests: list[Guest]) -> list[tuple[Guest, Json]]:
    return [(one, offer) for one in guests[:-1] for offer in one.snapshot()["offers"] if offer["enabled"]]


def choose(offers: list[tuple[Guest, Json]], rng: random.Random) -> tuple[Guest, Json]:
    weights = [0.1 if one.get("grave") else 30 if one.get("likely") else 1 for _, one in offers]
    return rng.choices(offers, weights)[0]


def play(guests: list[Guest], rng: random.Random, moves: int, known: Container[str] | None = None) -> int:
    """Takes offers, and counts those taken. With `known`, play must never depend on another action."""
    taken = 0
    for _ in range(moves):
        offers = open_offers(guests)
        if known is not None:
            likely = {offer["action"] for _, offer in offers if offer.get("likely")} - SHORTCUTS
            assert not likely or any(one in known for one in likely), f"Play goes on only by {likely}."
            offers = [(guest, offer) for guest, offer in offers if offer["action"] in known]
        if not offers:
            break
        guest, offer = choose(offers, rng)
        reply = guest.send(offer["action"], **offer["defaults"])
        # The autopilot, or the end of a pause, may have come first.
        assert reply.status_code in (200, 409), f"{offer['action']}: {reply.text}"
        taken += reply.is_success
    return taken


def _listen(guests: list[Guest], shape: Json) -> None:
    """The socket's first message asks for nothing new, so each update must be a whole snapshot."""
    owner = guests[0]
    with owner.live() as line:
        play(guests, random.Random(0), 4)
        line.send(said := command("say", text="Well met."))
        assert line.until(lambda message: message.get("id") == said["id"])["type"] == "ack"
        line.until(lambda message: any(one["text"] == "Well met." for one in message.get("log", [])))
        line.send(wrong := command("no_such_action"))
        assert line.until(lambda message: message.get("id") == wrong["id"])["problem"]["status"] == 400
        line.drain()
        assert {message["type"] for message in line.heard} == {"update", "ack", "refusal", "pong"}
        for update in line.updates:
            none_of(f"An update has no {key}" for key in shape if key not in update)
        seen = owner.snapshot()
        none_of(
            lost({key: seen[key] for key in ("seq", "view", "offers", "cast", "prompt")}, line.updates[-1])
        )
        assert line.log[-len(seen["log"]) :] == seen["log"], "The lines heard are not the log."


def check(then: str, now: str, seeds: range, verdict: Verdict) -> None:
    for game in ok(HTTP.get(f"{then}/api/games")):
        known = {action["id"] for action in game["actions"]}
        for solo in (True, False):
            name = f"{game['id']}, {'solo' if solo else 'refereed'}"
            old, new = (seat_people(url, game["id"], solo=solo, quickstart=True) for url in (then, now))
            with verdict.on("openings", name):
                none_of(lost(old[0].snapshot()["view"], new[0].snapshot()["view"], values=False))
                was, is_now = ({offer["action"] for _, offer in open_offers(one)} for one in (old, new))
                none_of(f"{action} is no longer offered" for action in was - is_now)
            with verdict.on("sockets", name), old[0].live() as line:
                _listen(new, line.first)
            for seed in seeds:
                with verdict.on("games with only the release's moves", f"{name}, seed {seed}"):
                    guests = seat_people(now, game["id"], solo=solo, quickstart=True)
                    assert play(guests, random.Random(seed), 30, known), "No move was taken."
