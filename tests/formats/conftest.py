import shutil
from contextlib import ExitStack

import pytest

from tests.support.server import seeded_server


@pytest.fixture(scope="module")
def serving(request, tmp_path_factory):
    """A server on a copy of a release's database, the module's `DATABASE`. One runs at a time."""
    running = {}

    def serve(release):
        if release not in running:
            stack.close()
            running.clear()
            copy = shutil.copy(release / request.module.DATABASE, tmp_path_factory.mktemp("release"))
            running[release] = stack.enter_context(seeded_server(copy))
        return running[release]

    with ExitStack() as stack:
        yield serve
