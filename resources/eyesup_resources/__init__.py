"""Lessons, layouts, icons, fonts and report templates."""
