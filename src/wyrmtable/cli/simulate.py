"""`wyrmtable simulate`."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wyrmtable.cli.output import AsJson, console, print_json, printable
from wyrmtable.errors import Malformed

if TYPE_CHECKING:
    from wyrmtable.analysis.report import Report
    from wyrmtable.analysis.simulation import Trial
    from wyrmtable.formats.scenarios import Plan

Changes = list[str] | None


def simulate(
    game: Annotated[str, typer.Argument(help="The game's id.", show_default=False)],
    scenario: Annotated[
        Path | None, typer.Option(help="A scenario file. Without one, the ready-made scenario.")
    ] = None,
    pack: Annotated[
        Path | None, typer.Option(help="A pack’s file or folder, in place of a scenario.")
    ] = None,
    opening: Annotated[
        str | None, typer.Option(help="What to play from the pack, by its name. By default, the first.")
    ] = None,
    runs: Annotated[int, typer.Option(help="How many games to play.")] = 1000,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same result.")] = None,
    ruling: Annotated[
        Changes, typer.Option(metavar="NAME=VALUE", help="Change a ruling. Repeat for more.")
    ] = None,
    setting: Annotated[
        Changes, typer.Option("--set", metavar="KEY=VALUE", help="Change a key of the scenario.")
    ] = None,
    policy: Annotated[
        Literal["careful", "plain"],
        typer.Option(help="A plain player takes the best odds now, and never plans or spends."),
    ] = "careful",
    story: Annotated[bool, typer.Option("--story", help="Tell one game instead, as a chronicle.")] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes to use. Every core by default.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Have the autopilot play a game many times, and report how it goes."""
    import msgspec

    from wyrmtable.analysis.simulation import trial_of
    from wyrmtable.formats.scenarios import adjusted

    plan = adjusted(
        _plan(game, scenario, pack, opening),
        _pairs(ruling, "--ruling"),
        _pairs(setting, "--set"),
        from_text=True,
    )
    trial = trial_of(
        plan,
        secrets.randbelow(1_000_000)
        if seed is None
        else int(seed)
        if seed.isdecimal() and len(seed) < 16
        else seed,
        policy,
    )
    if story:
        _tell(trial, as_json)
    elif as_json:
        print_json(msgspec.to_builtins(_run(trial, runs, workers)))
    else:
        _print_report(plan, setting or [], _run(trial, runs, workers))


def _plan(game_id: str, path: Path | None, pack: Path | None, opening: str | None) -> "Plan":
    from wyrmtable.cli.files import read_file
    from wyrmtable.formats.packs.playing import plan_of_file
    from wyrmtable.formats.scenarios import LARGEST_SCENARIO, read_plan, ready_made
    from wyrmtable.formats.texts import decoded
    from wyrmtable.games import find_game

    game = find_game(game_id)
    if pack is not None:
        if path is not None:
            raise Malformed("Give --pack or --scenario, and not both.")
        return plan_of_file(game, pack, opening)
    if opening is not None:
        raise Malformed("--opening chooses from a pack, so it needs --pack.")
    if path is None:
        return ready_made(game)
    return read_plan(decoded(read_file(path, 4 * LARGEST_SCENARIO), str(path)), str(path), find_game, game)


def _pairs(changes: Changes, flag: str) -> dict[str, str]:
    pairs = {}
    for change in changes or ():
        name, equals, value = change.partition("=")
        if not equals:
            raise Malformed(f"{flag} takes NAME=VALUE, and “{change}” has no =.")
        pairs[name] = value.strip()
    return pairs


def _run(trial: "Trial", runs: int, workers: int | None) -> "Report":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from wyrmtable.analysis.workers import simulate

    errors = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Playing", total=runs)
        return simulate(trial, runs, workers, lambda done: bar.update(task, completed=done))


def _tell(trial: "Trial", as_json: bool) -> None:
    import msgspec

    from wyrmtable.analysis.simulation import story
    from wyrmtable.analysis.workers import simulate
    from wyrmtable.engine.prose import as_line

    events = story(trial)
    if as_json:
        print_json(msgspec.to_builtins(simulate(trial, 1)) | {"story": [as_line(event) for event in events]})
        return
    out = console()
    for event in events:
        if event.kind == "scene":
            out.print(f"\n{event.text}\n", style="bold")
        else:
            out.print(as_line(event), style="dim" if event.kind == "rule" else "")
    out.print(f"\nSeed {trial.seed}", style="dim")


def _print_report(plan: "Plan", changes: list[str], found: "Report") -> None:
    from rich import box
    from rich.table import Table

    from wyrmtable.engine.about import about_game
    from wyrmtable.engine.schema.fields import fields_of, in_words

    out = console()
    out.print(
        f"{printable(plan.title) or about_game(plan.game).title}: {found.runs:,} runs, seed {found.seed}",
        style="bold",
    )
    table = Table("", "Result", "95% interval", box=box.SIMPLE_HEAD, show_edge=False)
    for name, share in found.outcomes.items():
        table.add_row(
            in_words(name), f"{share.count / found.runs:.1%}", f"{share.low:.1%} to {share.high:.1%}"
        )
    table.add_section()
    for name, average in {
        in_words(found.length_unit): found.length,
        "Deaths": found.deaths,
        **found.figures,
    }.items():
        if average:
            table.add_row(
                f"{name}, on average", f"{average.mean:z,.2f}", f"{average.low:z,.2f} to {average.high:z,.2f}"
            )
    out.print(table)
    if found.length:
        out.print(f"Half of the games end within {found.length.median} {found.length_unit}.")
    if changes:
        out.print(f"Scenario: changed by {', '.join(changes)}.")
    changed = [
        f"{f.name} = {found.rulings[f.name]}"
        for f in fields_of(plan.game.rulings)
        if found.rulings[f.name] != f.default
    ]
    out.print(f"Rulings: the defaults{', but ' + ', '.join(changed) if changed else ''}.")
    out.print(f"Policy: {found.policy}")
