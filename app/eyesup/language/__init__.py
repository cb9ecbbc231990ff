"""Words, spellings and the cleaning of text."""
