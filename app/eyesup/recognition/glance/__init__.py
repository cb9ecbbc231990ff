"""Whether the learner looked at the keyboard for a key."""
