"""Contests: their problems, participants and messages. Scoreboards are in judge/standings/."""
