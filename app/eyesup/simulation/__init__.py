"""Made-up signals for the demo, tests and pre-training."""
