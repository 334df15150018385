from wyrmtable.games.war_and_dragons.sheet import Order
from wyrmtable.games.war_and_dragons.state import Preparation


def disguise(battle, seat, rng):
    battle.reserves = {}
    for side in (1, 2):
        host = battle.host(side)
        if not host or any(battle.control.get(force.id) == seat.id for force in host):
            continue
        enemies = battle.enemies(host[0])
        ids = [force.id for force in host]
        battle.preparations = [p for p in battle.preparations if p.owner not in ids or p.status == "used"]
        for force in host:
            force.on_hit = rng.choice(["ask", "spend", "accept"])
            if force.order and not battle.rulings.open_orders:
                attack = Order("attack", rng.choice(enemies).id, force.rides, force.favors > 0, "Twin words")
                force.order = rng.choice([attack, Order("hold"), Order("flee")])
            for kind, target in [("defence", ""), *[("front", enemy.id) for enemy in enemies[:1]]]:
                if rng.random() < 0.5:
                    status = rng.choice(["requested", "approved", "refused"])
                    name = battle.new_id(f"request{side}")
                    battle.preparations.append(Preparation(name, force.id, kind, "A twin’s", target, status))
