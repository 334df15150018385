"""The parts of `scripts/check_releases.py`."""
