"""The keyboard of "Touchless Typing Using Head Movement-based Gestures": nine clusters on QWERTY.

Places are in key widths from the centre of Q, with y downward.
"""

import re
from statistics import fmean

Point = tuple[float, float]

ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
CLUSTERS = dict(
    zip("123456789", ("qwe", "rtyu", "iop", "asd", "fgh", "jkl", "zxcv", " ", "bnm"), strict=True)
)
CLUSTER_OF = {letter: cluster for cluster, letters in CLUSTERS.items() for letter in letters}
SPACE = CLUSTER_OF[" "]

KEYS: dict[str, Point] = {
    letter: (column + row / 2, row)
    for row, letters in enumerate(ROWS)
    for column, letter in enumerate(letters)
} | {" ": (4.5, 3)}
CENTRES: dict[str, Point] = {
    cluster: (fmean(KEYS[letter][0] for letter in letters), KEYS[letters[0]][1])
    for cluster, letters in CLUSTERS.items()
}
MIDDLE = KEYS["g"]
CLUSTER_SIZE = (10 / 3, 1.0)


def sequence(text: str) -> str:
    """A cluster's digit for each letter or space, repeats kept: "hello" is 51663."""
    return "".join(CLUSTER_OF[letter] for letter in text if letter in CLUSTER_OF)


def merged(clusters: str) -> str:
    """The sequence with each repeat left out: 51663 is 5163."""
    return re.sub(r"(\d)(?=\1)", "", clusters)
