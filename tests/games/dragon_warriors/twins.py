from msgspec.structs import replace

from wyrmtable.engine import Term
from wyrmtable.games.dragon_warriors.scenes import Treasure
from wyrmtable.games.dragon_warriors.state import Draw


def disguise(campaign, seat, rng):
    for deck in campaign.decks.values():
        unseen = deck.cards + deck.face_down
        rng.shuffle(unseen)
        cut = rng.randint(0, min(3, len(unseen)))
        deck.face_down, deck.cards = unseen[:cut], unseen[cut:]
    for foe in campaign.foes:
        foe.notes = f"Twin {rng.random()}"
        if foe.revealed:
            continue
        for name in ("attack", "defence", "magical_defence", "evasion", "perception", "armour", "damage"):
            setattr(foe, name, rng.randint(1, 12))
        if 0 < foe.hp < foe.full_hp:
            foe.hp = rng.randrange(1, foe.full_hp)
        for draw in campaign.open(Draw):
            if draw.target == foe.id and draw.card is None:
                draw.modifiers = [Term("PERCEPTION", rng.randint(1, 12))]
    for waiting in campaign.offstage:
        waiting.kind.name, waiting.count = "Twin", rng.randint(1, 8)
    if delve := campaign.progress.delve:
        delve.quest = replace(delve.quest, text="Twin", victory="Twin", defeat="Twin")
        delve.forks[delve.step + 1 :] = [["Twin"] for _ in delve.forks[delve.step + 1 :]]
    if adventure := campaign.adventure:
        visited = {*campaign.progress.visits, campaign.progress.scene}
        titles = {scene.title: f"Twin {at}" for at, scene in enumerate(adventure.scenes) if at not in visited}
        scenes = [_disguised(scene, titles, at in visited) for at, scene in enumerate(adventure.scenes)]
        campaign.adventure = replace(adventure, scenes=scenes)


def _disguised(scene, titles, visited):
    def renamed(title):
        return titles.get(title, title)

    ways = [replace(way, to=renamed(way.to)) for way in scene.choices]
    scene = replace(
        scene, notes="Twin", next=renamed(scene.next), on_failure=renamed(scene.on_failure), choices=ways
    )
    if visited:
        return scene
    ways = [replace(way, label="Twin") for way in ways]
    return replace(
        scene, title=renamed(scene.title), text="", image="f" * 32, treasure=Treasure(coin=7), choices=ways
    )
