"""The written ending that the autopilot DM tells: a chapter for each Curse and each Hunter."""

from wyrmtable.engine.dealing import deal, fingerprint
from wyrmtable.games.why_dragon import content
from wyrmtable.games.why_dragon.placeholders import filled
from wyrmtable.games.why_dragon.sheet import Hunter
from wyrmtable.games.why_dragon.state import Chapter, Play


def write(play: Play, title: str, text: str) -> None:
    """Tells a passage and keeps it. A chapter's heading is told with its first."""
    hunt = play.state
    chapter = next((one for one in hunt.epilogue if one.title == title), None)
    if chapter is None:
        chapter = Chapter(title)
        hunt.epilogue.append(chapter)
        play.tell(title, "scene")
    chapter.passages.append(text)
    play.tell(text)


def untold(play: Play, texts: list[str]) -> list[str]:
    told = set(play.state.met)
    return [text for text in texts if fingerprint(text) not in told]


def tell_part(play: Play, hunter: Hunter, part: str) -> bool:
    """Tells a passage of the Hunter's Goal, or else one that suits any. False once all have been told."""
    for goal in (hunter.goal, ""):
        if texts := untold(play, content.passages(play, goal, part)):
            write(play, hunter.epilogue_title, filled(play.state, deal(play, "epilogue", texts), hunter))
            return True
    return False


def fulfil(play: Play, hunter: Hunter) -> bool:
    """Before `hunter.fulfilled` is set. Each time tells more of the story, for as long as there is more."""
    if hunter.is_dead:
        return tell_part(play, hunter, "legacy")
    if hunter.fulfilled:
        return tell_part(play, hunter, "later")
    return tell_part(play, hunter, "fulfilled" if play.state.ending == "victory" else "despite")


def close_accounts(play: Play, hunter: Hunter) -> None:
    """Once XP is spent: a Goal that was never reached, and the keepsakes that came home."""
    if not (hunter.fulfilled or hunter.relinquished or hunter.consumed):
        tell_part(play, hunter, "denied")
    for keepsake in play.state.keepsakes_of(hunter):
        if not hunter.consumed:
            text = keepsake.kept or f"{hunter.name} never parts with {keepsake.name}."
            write(play, hunter.epilogue_title, text)
