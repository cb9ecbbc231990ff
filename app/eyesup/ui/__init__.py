"""The widgets: they draw state and forward input, and hold no rules."""
