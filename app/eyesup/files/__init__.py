"""Where files live, and how their bytes become text and tables."""
