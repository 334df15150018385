"""Odds for dice formulas and for any game's questions."""

from wyrmtable.analysis.odds import dice_odds, game_odds

__all__ = ["dice_odds", "game_odds"]
