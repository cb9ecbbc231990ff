"""The language model and network weights, with a card for each."""
