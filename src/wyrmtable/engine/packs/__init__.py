"""Packs: a game's prepared content, how it is read, and how a game declares its own."""
