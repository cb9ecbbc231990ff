"""The glance calibration wizard, and the list of earlier calibrations."""
