"""Head typing: from a pose to a pointer, and from a path over the keyboard to words."""
