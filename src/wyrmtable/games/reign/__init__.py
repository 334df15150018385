"""Reign of Dragons: Individual Combat."""
