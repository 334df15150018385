"""The card-driven Dragon Warriors hack."""
