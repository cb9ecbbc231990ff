"""The Air screen and its finger wizard."""
