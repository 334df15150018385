"""Schemathesis over every operation in the OpenAPI document. With FUZZ set, on both databases."""

import copy
import itertools
import random
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from urllib.parse import quote

import hypothesis
import pytest
import requests
import schemathesis
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.core import NOT_SET
from schemathesis.core.control import SkipTest
from schemathesis.core.failures import FailureGroup

from tests.fuzz.mangling import EFFORT, mangled_bytes, tamper
from tests.fuzz.targets import World, suits
from tests.support.clients import all_routes
from tests.support.discord import running_discord
from tests.support.server import seeded_server
from wyrmtable.games import GAME_IDS

DEEP = EFFORT > 1
GAMES = GAME_IDS if DEEP else ("reign", "cabour")
"""The suite's own run takes the first that suits an operation."""
WEBHOOK = "POST /api/tables/{table}/discord"
MOST_RUNS = 2
UNSTORABLE = ("a\0", 2**63)
"""A database may refuse even to look for these."""

CONFIGURATION = {
    "checks": {
        "enabled": False,
        "not_a_server_error": {"enabled": True},
        "content_type_conformance": {"enabled": True},
        "response_schema_conformance": {"enabled": True},
    },
    # Schemathesis 4.32 rewrites this reply's prefixItems in an older form, and then refuses the result.
    "operations": [
        {"include-path": "/api/lab/stories", "checks": {"response_schema_conformance": {"enabled": False}}}
    ],
}


def generated(operation, seed):
    """Requests that fit the description and requests that break it. A deep run adds boundary values."""
    cases = []
    for mode in GenerationMode if operation.body or operation.query else [GenerationMode.POSITIVE]:

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=1 + EFFORT,
            phases=[hypothesis.Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        # An operation that takes any text or any file has no description to break.
        with suppress(*([Unsatisfiable, SkipTest] if mode.is_negative else [])):
            collect()
    if DEEP:
        schema = operation.schema
        edges = schema.iter_coverage_cases(
            operation, generation_modes=list(GenerationMode), generation_config=schema.config.generation
        )
        # The others try methods that the path does not have, or that are another operation's.
        edges = [case for case in edges if case.method.lower() == operation.method.lower()]
        cases += random.Random(seed).sample(edges, min(len(edges), 2 * EFFORT))
    return cases


def blended(rng, odd, good):
    """A made-up body seldom gets past the first check, so most are a sound one with some of it laid over."""
    if good is None or rng.random() < 0.2:
        return odd
    if isinstance(good, bytes):
        return mangled_bytes(rng, good)
    if not isinstance(odd, dict):
        return odd
    body = copy.deepcopy(good) | {key: value for key, value in odd.items() if rng.random() < 0.4}
    if body and rng.random() < 0.3:
        tamper(rng, body := copy.deepcopy(body))
    return body


def sound(target):
    path = {name: quote(str(value), safe="") for name, value in target.path.items()}
    return {"path": path, "query": {}, "body": NOT_SET if target.body is None else target.body}


def made_up(rng, case, target):
    path = sound(target)["path"]
    if path and rng.random() < 0.15:
        name = rng.choice(list(path))
        # An empty part or a dot would lead to another operation.
        if str(odd := case.path_parameters.get(name, "")).strip("."):
            path[name] = odd
    real = {
        name: value for name, value in target.filters.items() if name in case.query and rng.random() < 0.7
    }
    return {"path": path, "query": case.query | real, "body": blended(rng, case.body, target.body)}


def awkward(place, name, value, target):
    parts = sound(target)
    return parts | {place: parts[place] | {name: quote(str(value)) if place == "path" else value}}


def slots(operation):
    """Each parameter, and each field at the top of a JSON body."""
    document = operation.schema.raw_schema
    described = document["paths"][operation.path][operation.method.lower()]
    yield from ((one["in"], one["name"]) for one in described.get("parameters", []))
    if body := described.get("requestBody", {}).get("content", {}).get("application/json"):
        fields = document["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]["properties"]
        yield from (("body", name) for name in fields)


def aimed(operation, target, webhook, path, query, body):
    """Whatever was made up, a webhook's address is the stand-in's and a simulation is short."""
    if isinstance(body, dict):
        body = body.copy()
        if operation.label == WEBHOOK and isinstance(body.get("url"), str):
            body["url"] = webhook
        if "runs" in (target.body or {}) and type(runs := body.get("runs", 1)) in (int, float):
            body["runs"] = MOST_RUNS if MOST_RUNS < runs <= 20_000 else runs
    return operation.Case(
        path_parameters=path,
        query=query,
        headers={"Authorization": f"Bearer {target.token}"} if target.token else {},
        body=body,
        media_type=next((one.media_type for one in operation.body), None),
    )


@pytest.fixture(params=["sqlite", *([pytest.param("postgresql", marks=pytest.mark.external)] * DEEP)])
def database(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return tmp_path / "tables.db"


@pytest.mark.timeout(900 * EFFORT)
def test_no_operation_fails_or_differs_from_its_description(database):
    seed = 1 + isinstance(database, str)
    rng, statuses, accepted, faults = random.Random(seed), defaultdict(Counter), set(), []
    with (
        running_discord() as discord,
        seeded_server(database, options=(*discord.options, "--log-details")) as server,
        requests.Session() as session,
    ):
        session.trust_env, session.max_redirects = False, 0
        schema = schemathesis.openapi.from_dict(
            session.get(f"{server.url}/api/schema/openapi.json").json(),
            config=schemathesis.Config.from_dict(CONFIGURATION),
        )
        webhook = discord.channel().url
        worlds = [World(server, game, webhook) for game in GAMES]

        def send(operation, world, request):
            target = world.target(operation.label)
            case = aimed(operation, target, webhook, **request(target))
            reply = case.call(server.url, session, timeout=120)
            try:
                case.validate_response(reply)
            except FailureGroup as failure:
                faults.append(f"{operation.label} in {world.game}: {failure.message[:1500]}")
            return reply

        for operation in (found.ok() for found in schema.get_all_operations()):
            suited = [world for world in worlds if suits(world.game, operation.label)]
            for world in suited if DEEP else suited[:1]:
                if 200 <= (reply := send(operation, world, sound)).status_code < 300:
                    accepted.add(operation.label)
                else:
                    faults.append(f"{operation.label} in {world.game} refuses a sound request: {reply.text}")
            turns = itertools.cycle(rng.sample(worlds, len(worlds)) if DEEP else suited[:1])
            odd = [partial(made_up, rng, case) for case in generated(operation, seed)]
            if DEEP:
                odd += [partial(awkward, *slot, value) for slot in slots(operation) for value in UNSTORABLE]
            for request, world in zip(odd, turns, strict=False):
                statuses[operation.label][send(operation, world, request).status_code] += 1
        described, output = {" ".join(route) for route in all_routes(server)}, server.output

    only_sound = sorted(label for label, seen in statuses.items() if min(seen) >= 300)
    print(f"{len(statuses)} operations. Made-up requests by status: {sum(statuses.values(), Counter())}")
    print("Never gave a 2xx:", sorted(described - accepted) or "none")
    print("Gave a 2xx only to the sound request:", only_sound or "none")
    assert not faults, "\n\n".join([*faults, output[:6000]])
    assert statuses.keys() == accepted == described
    assert "Traceback" not in output, output[:6000]
