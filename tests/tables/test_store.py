import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event

from wyrmtable.tables import commands, seating
from wyrmtable.tables.protocol import Command, NewTable
from wyrmtable.tables.records import Moment
from wyrmtable.tables.store import Conflict, Store, StoreError, Writer
from wyrmtable.tables.store.database import MIGRATIONS, open_database
from wyrmtable.tables.store.schema import metadata


@pytest.fixture
def path(tmp_path):
    return tmp_path / "100% 🐉?.db"


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        yield store


def made():
    return seating.create(NewTable("why-dragon", "Ada", quickstart=True), "token", Moment(0))


def said(table, command_id):
    command = Command(command_id, "say", {"text": command_id})
    return commands.perform(table, table.setup.people[0], command, Moment(0), None)


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def with_next_migration(tmp_path, *statements):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    latest = max(script.name[:4] for script in (folder / "versions").glob("*.py"))
    (folder / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {latest!r}\n"
        f"def upgrade():\n    for sql in {statements!r}:\n        op.execute(sql)\n"
    )
    return folder


def test_a_table_comes_back_as_it_was_stored(store):
    opening = made()
    chat = said(opening.table, "a")
    store.append([opening])
    store.append([chat])
    assert store.load(chat.table.id) == chat.table
    assert store.seq_of(chat.table.id, "seat-1", "a") == chat.table.seq


def test_neither_a_seq_nor_a_command_is_stored_twice(store):
    opening = made()
    first = said(opening.table, "a")
    store.append([opening, first])
    for again in (said(opening.table, "b"), said(first.table, "a")):
        with pytest.raises(Conflict):
            store.append([again])
    assert store.load(first.table.id) == first.table


def test_waiting_changes_share_one_commit_and_a_bad_one_fails_alone(store):
    async def commit(changes):
        writer = Writer(store)
        errors = await asyncio.gather(*map(writer.commit, changes), return_exceptions=True)
        await writer.close()
        return [type(error) if error else None for error in errors]

    commits = []
    event.listen(store._engine, "commit", commits.append)
    first = [made() for _ in range(5)]
    assert asyncio.run(commit(first)) == [None] * 5
    assert len(commits) == 1
    assert asyncio.run(commit([made(), first[0], made()])) == [None, Conflict, None]


def test_opening_a_table_and_adding_to_it_take_no_more_steps_when_its_log_is_long(store):
    steps = []
    event.listen(
        store._engine, "checkout", lambda db, *_: db.set_progress_handler(lambda: steps.append(1), 1)
    )

    def cost(length):
        changes = [made()]
        for number in range(length):
            changes.append(said(changes[-1].table, str(number)))
        store.append(changes)
        steps.clear()
        table = store.load(changes[0].table.id)
        next(store.entries(table.id, 0, table.seq, backwards=True))
        store.append([said(table, "last")])
        return len(steps)

    assert 0 < cost(3000) < cost(300) * 1.1


def test_the_migrations_make_the_schema_and_commits_reach_the_disk(store):
    with store._engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_an_older_database_is_backed_up_and_then_migrated(tmp_path, path, store):
    opening = made()
    store.append([opening])
    open_database(path, with_next_migration(tmp_path, "ALTER TABLE tables ADD COLUMN extra TEXT")).dispose()
    assert query(path, "SELECT id, extra FROM tables") == [(opening.table.id, None)]
    (backup,) = tmp_path.glob("*.backup")
    with closing(Store(backup)) as older:
        assert older.load(opening.table.id) == opening.table


def test_a_migration_that_fails_halfway_changes_nothing(tmp_path, path, store):
    store.append([made()])
    with pytest.raises(StoreError):
        open_database(path, with_next_migration(tmp_path, "DROP TABLE saves", "NONSENSE"))
    assert query(path, "SELECT count(*) FROM saves") == [(1,)]


def test_a_newer_database_is_refused_untouched(tmp_path, path):
    open_database(path, with_next_migration(tmp_path, "DROP TABLE saves")).dispose()
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer Wyrmtable"):
        Store(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused_untouched(path):
    query(path, "CREATE TABLE recipes (name TEXT)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="other program"):
        Store(path)
    assert path.read_bytes() == before
