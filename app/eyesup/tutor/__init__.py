"""Joins a lesson, the sensing process and the store into a live exercise."""
