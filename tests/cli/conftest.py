import pytest

from wyrmtable.cli import main


@pytest.fixture
def run(capsys):
    """Gives what a command prints, or its complaint if it is refused."""

    def run(*args, status=0):
        with pytest.raises(SystemExit) as stopped:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        assert stopped.value.code == status, err
        return err if status == 2 else out

    return run
