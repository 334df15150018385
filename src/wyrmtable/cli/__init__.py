"""The `wyrmtable` command."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from wyrmtable import __version__
from wyrmtable.cli.backup import backup, restore
from wyrmtable.cli.odds import odds
from wyrmtable.cli.packs import pack
from wyrmtable.cli.roll import roll
from wyrmtable.cli.roster import roster
from wyrmtable.cli.serve import serve
from wyrmtable.cli.simulate import simulate
from wyrmtable.cli.tables import link, tables
from wyrmtable.errors import WyrmtableError

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
# A formula may start with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(roll)
app.command()(roster)
app.add_typer(odds, name="odds")
app.command()(simulate)
app.add_typer(pack, name="pack")
app.command()(tables)
app.command()(link)
app.command()(backup)
app.command()(restore)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A table for small tabletop games about dragons. Start with: wyrmtable serve"""
    if version:
        print(f"wyrmtable {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main(args: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character should not turn an answer into a traceback.
            stream.reconfigure(errors="replace")
    try:
        status = app(args, prog_name="wyrmtable", standalone_mode=False)
    except WyrmtableError as error:
        status = _complain(str(error))
    except typer.TyperException as error:
        status = _complain(error.format_message().strip() or "A command is missing. See --help.")
    except typer.Abort:
        status = 130
    sys.exit(status or 0)


def _complain(message: str) -> int:
    print(f"wyrmtable: {' '.join(message.split())}", file=sys.stderr)
    return BAD_INPUT
