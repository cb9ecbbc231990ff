"""Taps on the glasses or a phone: gate, TapNet, and counting taps into gestures."""
