"""The Progress screen, and the view of one learner that the class screen shares."""
