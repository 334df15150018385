"""Why Would You Fight a Dragon?"""
