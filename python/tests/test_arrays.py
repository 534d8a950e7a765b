import random

import numpy as np
import pytest

from gunbai import Board, Variant, features, legal_masks


def test_planes_show_the_board_to_the_side_to_move():
    board = Board("4k4/9/9/9/9/9/9/9/L3R3K w 2Pb 1")
    [planes] = features([board])
    assert (planes.shape, planes.dtype) == ((47, 9, 9), np.float32)
    named = dict(zip(board.variant.planes, planes, strict=True))
    assert np.argwhere(named["own K"]).tolist() == [[8, 4]]
    assert np.argwhere(named["enemy L"]).tolist() == [[0, 8]]
    assert (named["enemy hand P"] == 2).all() and (named["own hand B"] == 1).all()
    assert named["second"].all() and named["check"].all() and not named["marked"].any()


def test_the_layout_stays_as_trained_networks_know_it():
    board = Board("4k4/9/9/4P4/9/9/9/9/4K4 b G 1")
    assert [board.move_index(move) for move in ("5d5c", "5d5c+", "G*9a")] == [
        31 * 81 + 22,
        112 * 81 + 22,
        168 * 81,
    ]
    assert board.variant.move_space == 14_256
    assert board.variant.planes[:8] == [f"own {letter}" for letter in "PLNSBRGK"]


def test_missing_squares_are_off_the_board():
    board = Board(variant="chess-battle")
    assert features([board])[0, board.variant.planes.index("board")].sum() == 128


@pytest.mark.parametrize("name", Variant.names())
def test_masks_hold_exactly_the_legal_moves(name):
    board, boards, chooser = Board(variant=name), [], random.Random(2)
    while len(boards) < 12 and board.legal_moves:
        boards.append(board.copy())
        board.push(chooser.choice(board.legal_moves))
    assert features(boards).shape == (
        len(boards),
        len(board.variant.planes),
        board.variant.height,
        board.variant.width,
    )
    for board, mask in zip(boards, legal_masks(boards), strict=True):
        found = [move for index in np.flatnonzero(mask) for move in board.moves_at(index)]
        assert sorted(map(str, found)) == sorted(map(str, board.legal_moves))
        assert set(np.flatnonzero(mask)) == {board.move_index(move) for move in found}


def test_a_batch_holds_one_variant():
    with pytest.raises(ValueError, match="one variant"):
        features([Board(), Board(variant="minishogi")])
    with pytest.raises(ValueError, match="at least one"):
        legal_masks([])
