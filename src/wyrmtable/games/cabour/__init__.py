"""The Dragon of Cabour."""
