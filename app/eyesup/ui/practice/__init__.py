"""The Practice screen: the exercise and its result."""
