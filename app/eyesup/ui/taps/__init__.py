"""Tap commands on the Devices screen: their panel, live view and wizard."""
