import copy
import pickle
import random

import pytest

from gunbai import FIRST, SECOND, Board, Move, Outcome, Piece, Variant

HOUSE_RULE = 'extends = "minishogi"\nname = "house"\n'


def test_a_board_has_the_usual_habits():
    board = Board()
    assert (len(board.legal_moves), board.turn, board.perft(4)) == (30, FIRST, 719_731)
    assert Move("7g7f") in board.legal_moves
    board.push("7g7f")
    board.push(Move("3c3d"))
    assert board.notation("8h2b+") == "Bx2b+"
    assert board.notation("8h2b+", "japanese") == "２二角成"
    move = board.push_usi("8h2b+")
    assert (move.from_square, move.to_square, move.promotion, move.drop) == ("8h", "2b", True, None)
    assert board.piece_at("2b") == Piece(FIRST, "+B", "horse")
    assert (board.hand(FIRST), board.hand(SECOND), board.ply) == ({"B": 1}, {}, 3)
    assert board.pop() == move
    assert [str(move) for move in board.move_stack] == ["7g7f", "3c3d"]
    assert Board(board.usi()) == board == eval(repr(board))
    board.reset()
    assert board == Board()
    with pytest.raises(IndexError):
        board.pop()


def test_the_referee_gives_outcomes():
    board = Board("4k4/9/4P4/9/9/9/9/9/9 b G 1")
    assert board.outcome() is None
    board.push("G*5b")
    assert board.is_checkmate() and board.outcome() == Outcome(FIRST, "checkmate")
    repeated = Board("startpos moves " + "5i5h 5a5b 5h5i 5b5a " * 3)
    assert repeated.is_game_over() and repeated.outcome() == Outcome(None, "repetition")
    assert Board("startpos moves 7g7f", move_limit=1).outcome() == Outcome(None, "move-limit")
    entered = "K+R+BGGSSNN/LL7/9/9/9/9/9/9/8k b 10P 1"
    assert Board(entered).declaration() == Outcome(FIRST, "declaration")
    assert Board(entered, entering_king="24").declaration() == Outcome(None, "declaration")


@pytest.mark.parametrize("name", Variant.names())
def test_every_variant_plays_and_takes_back(name):
    board, chooser, keys = Board(variant=name), random.Random(1), []
    while len(keys) < 40 and not board.is_game_over():
        keys.append(board.zobrist_hash())
        moves = board.legal_moves
        assert len(set(moves)) == len(moves) == board.perft(1)
        move = chooser.choice(moves)
        assert Move(str(move), name) == move == board.parse_move(board.notation(move))
        board.push(move)
    assert pickle.loads(pickle.dumps(board)).move_stack == board.move_stack
    while keys:
        board.pop()
        assert board.zobrist_hash() == keys.pop()


def test_copies_are_independent_and_keep_the_result():
    board = Board("startpos moves 7g7f", move_limit=9)
    board.resign()
    for twin in (board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert twin.outcome() == Outcome(FIRST, "resignation")
        twin.pop()
    assert board.ply == 1


def test_a_variant_file_travels_without_the_file(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(HOUSE_RULE)
    board = Board(variant=path)
    pickled = pickle.dumps(board)
    path.unlink()
    assert pickle.loads(pickled) == board
    assert board.variant.name == "house"


def test_a_board_shows_itself():
    assert Board(variant="chess-battle")._repr_svg_().startswith("<svg")
    assert str(Board()).splitlines()[1] == "  l  n  s  g  k  g  s  n  l  a"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Board("9/9 b"), "has 9 ranks"),
        (lambda: Board(variant="go"), "go"),
        (lambda: Board(entering_king="28"), "entering_king is one of"),
        (lambda: Board(move_limit=-1), "move_limit is from 1"),
        (lambda: Board().push("7g7e"), "a pawn cannot move from 7g to 7e"),
        (lambda: Board().push(Move("8h2b+")), "the pawn on 7g is in the way"),
        (lambda: Board().push(Board(variant="chess-battle").legal_moves[0]), "is a move of chess-battle"),
        (lambda: Board().piece_at("0z"), "no square"),
        (lambda: Board().hand(2), "side is from 0 to 1"),
        (lambda: Board().perft(-1), "depth is from 0"),
        (lambda: Move("nonsense"), "is not a move"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()
