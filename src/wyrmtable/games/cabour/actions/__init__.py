"""Everything that a seat can do in the encounter."""
