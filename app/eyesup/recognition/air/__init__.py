"""Hand frames to finger strokes and gestures, and strokes to words."""
