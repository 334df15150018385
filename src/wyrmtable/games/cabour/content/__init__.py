"""The ready-made pack."""
