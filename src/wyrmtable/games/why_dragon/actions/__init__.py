"""Everything that a seat can do in a hunt."""
