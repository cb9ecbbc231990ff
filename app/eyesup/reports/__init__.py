"""Difficult keys, progress and class views, and their printed and exported forms."""
