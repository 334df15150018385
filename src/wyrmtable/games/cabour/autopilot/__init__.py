"""The autopilot: as the dragon, as a hero, and as the referee."""
