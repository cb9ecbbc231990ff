"""The pages for running classes, and what a class computer shows its pupils."""
