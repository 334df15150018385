def disguise(raid, seat, rng):
    if raid.patience:
        raid.patience = rng.randint(1, 3)
