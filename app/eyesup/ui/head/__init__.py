"""The Head screen, on which everything can be done by head."""
