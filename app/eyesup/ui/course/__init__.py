"""Choosing a lesson, the course map, and the first-run welcome."""
