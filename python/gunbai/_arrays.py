"""Batches of boards as NumPy arrays. NumPy is imported on first use, which keeps `import gunbai` quick."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gunbai._native import Board, feature_bytes, mask_bytes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def features(boards: Iterable[Board]) -> NDArray[np.float32]:
    """Boards of one variant, as the side to move sees each, in the shape (boards, planes, height, width).

    `Variant.planes` names the planes.
    """
    import numpy as np

    batch = list(boards)
    values = np.frombuffer(feature_bytes(batch), dtype=np.float32)
    variant = batch[0].variant
    return values.reshape(len(batch), -1, variant.height, variant.width)


def legal_masks(boards: Iterable[Board]) -> NDArray[np.bool_]:
    """The legal moves of boards of one variant, in the shape (boards, `Variant.move_space`).

    `Board.move_index` and `Board.moves_at` convert between moves and places in a row.
    """
    import numpy as np

    batch = list(boards)
    return np.frombuffer(mask_bytes(batch), dtype=np.bool_).reshape(len(batch), -1)
