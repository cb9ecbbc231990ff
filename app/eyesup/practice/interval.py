"""How sure a rate is."""

from math import sqrt

Z_95 = 1.959964


def wilson(count: int, samples: int) -> tuple[float, float]:
    """The Wilson 95% interval of count / samples. With no samples it is all of 0 to 1."""
    centre = count + Z_95**2 / 2
    spread = Z_95 * sqrt(count * (samples - count) / max(samples, 1) + Z_95**2 / 4)
    total = samples + Z_95**2
    return max(0.0, (centre - spread) / total), min(1.0, (centre + spread) / total)
