"""What only PostgreSQL needs. Its driver is an extra, so it is imported late."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, text

CHANNEL = "wyrmtable"

_MIGRATION_LOCK = 0x7779726D
# A dead network must become an error, not a wait without end.
_DEFAULTS = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "15000"}


def engine_for(url: URL) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query=_DEFAULTS | dict(url.query))
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, pool_timeout=10)
    event.listen(engine, "connect", _prepare)
    return engine


def describe(url: URL) -> str:
    """With no password, which may also be among the options."""
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def migrate_alone(connection: Connection) -> None:
    """Servers that start together take turns, until this transaction ends."""
    connection.execute(text("SET LOCAL lock_timeout = 0"))
    take_turn(connection, _MIGRATION_LOCK)


def take_turn(connection: Connection, key: int) -> None:
    """Waits for any other transaction that has called this with the same key."""
    connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": key})


def notify(connection: Connection, payloads: list[str]) -> None:
    """They are delivered when the transaction commits."""
    statement = text("SELECT pg_notify(:channel, one) FROM unnest(CAST(:payloads AS text[])) AS one")
    connection.execute(statement, {"channel": CHANNEL, "payloads": payloads})


def listen(engine: Engine, heard: Callable[[str], None], stop: threading.Event) -> None:
    """Blocks until told to stop, and outlives restarts of the database."""
    import psycopg

    args, options = engine.dialect.create_connect_args(engine.url)
    while not stop.is_set():
        with suppress(psycopg.Error), closing(psycopg.connect(*args, autocommit=True, **options)) as line:
            line.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notice in line.notifies(timeout=0.5):
                    heard(notice.payload)
        stop.wait(0.5)


def _prepare(connection: Any, _record: object) -> None:
    connection.execute("SET lock_timeout = '5s'")
    # An acknowledged command must be on disk, whatever the database's default.
    if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
        connection.execute("SET synchronous_commit = on")
    connection.commit()
