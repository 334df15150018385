from msgspec.structs import replace

from wyrmtable.engine import Term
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
    if adventure := campaign.adventure:
        scenes = [
            replace(
                scene, note="Twin", **({"title": "Twin", "text": ""} if at > campaign.progress.scene else {})
            )
            for at, scene in enumerate(adventure.scenes)
        ]
        campaign.adventure = replace(adventure, scenes=scenes)
