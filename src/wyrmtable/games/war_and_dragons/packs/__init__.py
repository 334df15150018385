"""War & Dragons packs: what they hold, their review, and how one is made of a scenario or a table."""
