"""Packs as people write them: drafts, their review, and their files."""
