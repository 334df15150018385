def disguise(fight, seat, rng):
    known = [entrance.square for entrance in fight.entrances if entrance.revealed]
    unseen = [square for square in fight.grid.squares if not fight.explored[square] and square not in known]
    # Before the encounter, heroes have not yet looked around them.
    in_sight = {near for hero in fight.heroes for near in fight.grid.within(hero.square, 1)}
    in_sight.update(fight.grid.within(fight.start, 4))
    unseen = [square for square in unseen if fight.phase != "setup" or square not in in_sight]
    hidden = [entrance for entrance in fight.entrances if not entrance.revealed]
    for entrance, square in zip(hidden, rng.sample(unseen, len(hidden)), strict=True):
        entrance.square = square
    rng.shuffle(fight.entrances)
    fight.lair = fight.entrances.index(rng.choice(hidden or fight.entrances))
    if not fight.relic.located:
        # Often under a hero's feet, where the search must look no different.
        fight.relic.square = rng.choice(
            [hero.square for hero in fight.heroes] + [rng.choice(fight.grid.squares)]
        )
    if not fight.relic.holder:
        fight.relic.power, fight.relic.text = rng.choice(["ground", "ward", "written"]), "A twin’s power."
    if 0 < fight.dragon.hp < fight.dragon.max_hp:
        quarter = 4 * fight.dragon.hp // fight.dragon.max_hp
        full = fight.dragon.max_hp
        fight.dragon.hp = rng.choice([hp for hp in range(1, full) if 4 * hp // full == quarter])
