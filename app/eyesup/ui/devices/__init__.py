"""The Devices screen, and the parts of it that the wizards share."""
