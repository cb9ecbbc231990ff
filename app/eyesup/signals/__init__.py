"""Sample blocks, hand frames, the clock and recordings."""
