"""Cue scripts, tuning and the check, for every wizard."""
