"""Cross-validation folds made of whole blocks of time, since neighbouring samples resemble each other."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def blocked_folds(blocks: Indices, labels: NDArray[np.generic], count: int) -> list[tuple[Indices, Indices]]:
    """Up to `count` (train, test) pairs of row numbers that never split a block.

    `blocks` numbers each row's block in order of time. Blocks are dealt out in order of their mean
    label, so that every fold gets its share of each class and of each part of the sitting.
    """
    names, block_of = np.unique(blocks, return_inverse=True)
    codes = np.unique(labels, return_inverse=True)[1]
    mean_label = np.bincount(block_of, codes) / np.bincount(block_of)
    fold_of = np.argsort(np.argsort(mean_label, kind="stable"))[block_of] % count
    folds = range(min(count, len(names)))
    return [(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)) for fold in folds]
