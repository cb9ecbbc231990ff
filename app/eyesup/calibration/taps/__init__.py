"""Training TapNet, and fitting it to one learner."""
