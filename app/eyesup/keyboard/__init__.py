"""Keyboard layouts: where each character is, and which finger types it."""
