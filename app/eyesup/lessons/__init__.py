"""What to type next, given a learner's skill."""
