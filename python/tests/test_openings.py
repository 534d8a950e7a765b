import pytest

import gunbai


def test_each_side_has_its_names():
    first, second = gunbai.openings(gunbai.Board("startpos moves 7g7f 3c3d 2h6h"))
    assert [(name.id, name.kind, name.japanese, name.ply) for name in first] == [
        ("fourth-file-rook", "opening", "四間飛車", 3)
    ]
    assert second == []


def test_all_names_are_listed():
    assert {"Mino", "Yagura"} <= {name.english for name in gunbai.known_openings()}
    assert gunbai.known_openings("minishogi") == []


def test_the_engine_takes_a_style():
    board = gunbai.Board("startpos moves 7g7f 3c3d 6g6f 7a6b")
    assert str(gunbai.Engine(style="third-file-rook").search(board, depth=4).lines[0].moves[0]) == "2h7h"
    with pytest.raises(ValueError, match="`mino` is not a style"):
        gunbai.Engine(style="mino")
