"""The autopilot: as DM (`minder`, `scenes`, `answers`), and as a Hunter (`hunter`)."""
