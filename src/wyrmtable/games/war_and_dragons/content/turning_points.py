"""Ways to tell what happens in most battles. The first is the plain one, and a ladder uses them all."""

from collections.abc import Mapping
from typing import Literal

TurningPoint = Literal["rout", "stand", "last_fall", "stray_fire", "withdrawal", "flight", "arrival"]

TELLINGS: Mapping[TurningPoint, tuple[str, ...]] = {
    "rout": (
        "{who} breaks and runs.",
        "{who} breaks from the rear, where nobody was watching it.",
        "{who} breaks, and leaves its pikes lying in rows.",
        "One man drops his shield, then ten, and {who} is broken.",
        "{who} breaks, with the drummers well in front.",
        "The banner dips and stays down, and {who} breaks.",
        "{who} breaks, and becomes a great many people going home.",
        "A sergeant is still calling the step when {who} breaks around him.",
        "{who} bends, holds for a breath, and breaks.",
        "Somebody shouts that all is lost, and {who} breaks to prove it.",
        "{who} breaks, tearing off its badges as it goes.",
        "{who} breaks, and overturns its own wagons in the rush.",
        "The horns call {who} to rally, but it has broken past hearing.",
        "{who} breaks so suddenly that its cooks are left in the front line.",
        "{who} breaks, a company at a time, from left to right.",
        "Riderless horses go through the ranks, and {who} breaks after them.",
    ),
    "stand": (
        "{who} seizes the banner and makes a Last Stand.",
        "{who} sends the horse away, and makes a Last Stand on foot.",
        "{who} draws a line with one heel, and makes a Last Stand behind it.",
        "{who} walks the wrong way through the rout, and it turns into a Last Stand.",
        "{who} takes off the helmet, so as to be recognised, and makes a Last Stand.",
        "{who} calls the old hands by name, and enough of them stay for a Last Stand.",
        "{who} has the wagons dragged into a ring for a Last Stand.",
        "{who} throws away the scabbard, and makes a Last Stand.",
        "{who} borrows a dead man’s shield, and makes a Last Stand.",
        "{who} finds one drummer who has not run, and has him beat a Last Stand.",
    ),
    "last_fall": (
        "{who} is cut down, and the Last Stand is over.",
        "The ring of shields grows smaller, {who} goes down, and the Last Stand is over.",
        "{who} falls with the banner on top, and so ends the Last Stand.",
        "The Last Stand ends when {who} is struck down, halfway through an order.",
        "{who} is down, and the Last Stand does not outlast the news.",
        "The sword breaks, {who} falls, and that is the end of the Last Stand.",
    ),
    "stray_fire": (
        "The fire of {who} goes astray, and falls on {other}.",
        "The wind turns, and carries the fire of {who} on to {other}.",
        "All banners are alike in the smoke, and {who} burns {other}.",
        "{who} breathes a moment too soon, and {other} is underneath.",
        "{who} flinches in mid-breath, and the flame sweeps across {other}.",
    ),
    "withdrawal": (
        "{who} withdraws from the field.",
        "{who} withdraws, walking backwards, with its spears still level.",
        "{who} withdraws, and carries its wounded on its shields.",
        "{who} fires its own tents, and withdraws behind the smoke.",
        "{who} furls its banners and withdraws.",
        "{who} withdraws by companies, each waiting for the last.",
    ),
    "flight": (
        "{who} flees the field.",
        "{who} turns on one wing, and is gone from the field.",
        "{who} flees, low and fast, trailing smoke.",
        "{who} climbs into the cloud, and does not come out.",
        "{who} flees, and dwindles to the size of a crow.",
    ),
    "arrival": (
        "{who} takes the field for {other}.",
        "A horn answers from the flank, and {who} comes in for {other}.",
        "Nobody was watching the rear when {who} arrived for {other}.",
        "{other} has kept something back: {who} takes the field.",
        "A cheer runs along the ranks of {other} as {who} comes into sight.",
        "Late, and quite fresh, {who} joins the battle for {other}.",
    ),
}
