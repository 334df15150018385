"""Sizes in bytes, and times in seconds."""

KIB = 1024
MIB = 1024 * KIB

DAY = 24 * 60 * 60
