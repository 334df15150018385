def disguise(hunt, seat, rng):
    for barrier in hunt.barriers:
        if barrier.secret:
            barrier.name, barrier.text = f"Twin {rng.random()}", "Quite another thing."
            barrier.image = rng.choice(["", "f" * 32])
            barrier.kind = rng.choice(["scale", "fang", "curse"])
    if hunt.rulings.hide_secret_count:
        hunt.barriers = [barrier for barrier in hunt.barriers if not barrier.secret or rng.random() < 0.5]
