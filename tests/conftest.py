import itertools
import os

import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import programs, running_postgres

    if programs() is None:
        missing = pytest.fail if os.environ.get("WYRMTABLE_TESTS_NEED_POSTGRES") else pytest.skip
        missing("PostgreSQL or its driver is not installed, so it is not tested.")
    with running_postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, tmp_path):
    """Makes what `--db` takes, with nothing in it yet."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    numbers = itertools.count()
    return lambda: str(tmp_path / f"100% 🐉? {next(numbers)}.db")
