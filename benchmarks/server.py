"""The server under real games, beside a bare relay.

python -m benchmarks.server [throughput] [latency] [growth] [crowd] [GAME...]
"""

import asyncio
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import httpx
import psutil
import uvloop

from benchmarks.crowd import measure as measure_crowd
from benchmarks.players import SEATS, Party, ready_made
from tests.support.server import Server, environment, running_server
from wyrmtable.games import GAME_IDS

TABLES = 200
SECONDS = 10
ROOT = Path(__file__).parents[1]


@asynccontextmanager
async def seated(game: str | None, tables: int) -> AsyncIterator[tuple[Server, list[Party]]]:
    relay = {"program": (sys.executable, "-m", "benchmarks.relay"), "env": environment(PYTHONPATH=str(ROOT))}
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder, "tables.db"), **({} if game else relay)) as server,
    ):
        parties = [Party(seed) for seed in range(tables)]
        async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as api:
            for party in parties:
                await party.sit(api, game)
        yield server, parties
        for party in parties:
            party.leave()


async def flat_out(game: str | None) -> tuple[float, float, float]:
    """Commands a second, the server's processor time for each, and the bytes to a seat for each."""
    async with seated(game, TABLES) as (server, parties):

        async def play(party: Party, until: float) -> int:
            made = 0
            while time.perf_counter() < until:
                await party.play()
                made += 1
            return made

        await asyncio.gather(*(play(party, time.perf_counter() + 3) for party in parties))
        process = psutil.Process(server.pid)
        began, used = time.perf_counter(), sum(process.cpu_times()[:2])
        received = sum(party.received for party in parties)
        made = sum(await asyncio.gather(*(play(party, began + SECONDS) for party in parties)))
        received = sum(party.received for party in parties) - received
        cost = (sum(process.cpu_times()[:2]) - used) / made
        return made / (time.perf_counter() - began), cost, received / made / SEATS


async def throughput(games: list[str]) -> None:
    print(f"{TABLES} tables of five sockets, each sending as soon as its last command has reached all five")
    relay, cost, _ = await flat_out(None)
    print(f"{'relay':16} {relay:6,.0f} commands/s        {cost * 1000:.2f} ms of processor each")
    for game in games:
        rate, cost, sent = await flat_out(game)
        print(
            f"{game:16} {rate:6,.0f} commands/s {rate / relay:5.0%}  {cost * 1000:.2f} ms of processor each"
            f"  {sent / 1000:.1f} KB to a seat"
        )


async def latency(games: list[str]) -> None:
    print(f"{TABLES} tables of five sockets, each making a command a second, for {2 * SECONDS} s")
    for game in games:
        async with seated(game, TABLES) as (server, parties):

            async def play(party: Party, offset: float) -> list[float]:
                began, waits = time.perf_counter(), []
                for second in range(2 * SECONDS):
                    await asyncio.sleep(began + offset + second - time.perf_counter())
                    waits.append(await party.play())
                return waits

            offsets = random.Random(0)
            waits = await asyncio.gather(*(play(party, offsets.random()) for party in parties))
            cuts = statistics.quantiles([wait * 1000 for table in waits for wait in table], n=100)
            resident = psutil.Process(server.pid).memory_info().rss / 1e6
            print(f"{game:16} p50 {cuts[49]:5.1f} ms   p99 {cuts[98]:5.1f} ms   {resident:4.0f} MB resident")


async def growth(games: list[str]) -> None:
    print("One table, at 1,000 entries and at 10,000: the median of 300 commands, and of 5 cold openings")
    for game in games:
        async with seated(game, 1) as (server, (party,)):
            found = []
            for entries in (1000, 10_000):
                while party.seq < entries - 300:
                    await party.play()
                command = statistics.median([await party.play() for _ in range(300)])
                found.append((command * 1000, _opening(server.db_path, party) * 1000))
            size = _size(server.db_path) / party.seq / 1000
            (c1, o1), (c2, o2) = found
            print(f"{game:16} command {c1:.2f} → {c2:.2f} ms ({c2 / c1:.2f}×)", end="   ")
            print(f"opening {o1:.1f} → {o2:.1f} ms ({o2 / o1:.2f}×)   {size:.2f} MB per 1,000")


async def crowd(games: list[str]) -> None:
    if "reign" in games:
        async with seated("reign", 0) as (server, _):
            await measure_crowd(server)


def _opening(database: Path, party: Party) -> float:
    """By new servers on a copy, each warmed on another table, so that this one is not in memory."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        with (
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(Path(folder, "copy.db"))) as copy,
        ):
            source.backup(copy)
        for _ in range(5):
            with (
                running_server(Path(folder, "copy.db")) as server,
                httpx.Client(base_url=server.url, trust_env=False) as api,
            ):
                other = api.post("/api/tables", json=ready_made(party.game)).json()
                api.get(
                    f"/api/tables/{other['table']}", headers={"Authorization": f"Bearer {other['token']}"}
                )
                began = time.perf_counter()
                reply = api.get(
                    f"/api/tables/{party.table}", headers={"Authorization": f"Bearer {party.tokens[1]}"}
                )
                times.append(time.perf_counter() - began)
                reply.raise_for_status()
    return statistics.median(times)


def _size(database: Path) -> int:
    with closing(sqlite3.connect(database)) as db:
        pages, size = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
    return int(pages * size)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (throughput, latency, growth, crowd)}
    chosen = [name for name in sys.argv[1:] if name in parts] or list(parts)
    for name in chosen:
        uvloop.run(parts[name]([game for game in sys.argv[1:] if game not in parts] or list(GAME_IDS)))
