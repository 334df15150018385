"""Everything that a player or the Host can do."""
