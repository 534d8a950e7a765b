import pickle

import pytest

from gunbai import FIRST, Board, Move, Outcome, Record, parse_record, parse_records, read_record

KIF = (
    "先手：Akiko\n手数----指手--\n1 ７六歩(77) ( 0:03/00:00:03)\n*Usual.\n2 投了\n\n変化：1手\n1 ２六歩(27)\n"
)


def test_a_record_is_a_tree():
    record = parse_record(KIF.encode("shift_jis"))
    assert (record.headers["First"], record.moves) == ("Akiko", [Move("7g7f")])
    assert record.outcome() == record.board().outcome() == Outcome(FIRST, "resignation")
    main, other = record.root.variations
    assert (main.comment, main.time, main.variations) == ("Usual.", 3, [])
    assert other.board() == Board("startpos moves 2g2f")
    assert pickle.loads(pickle.dumps(record)).text() == record.text()


def test_a_record_is_written_and_read_back(tmp_path):
    record = Record(Board("startpos moves 7g7f 3c3d"))
    record.set_header("Event", "将棋の日")
    record.root.add_variation("2g2f").comment = "Also good."
    record.save(tmp_path / "game.kif")
    assert "将棋の日".encode("shift_jis") in (tmp_path / "game.kif").read_bytes()
    read = read_record(tmp_path / "game.kif")
    assert (read.headers["Event"], read.root.variations[1].comment) == ("将棋の日", "Also good.")
    with pytest.warns(UserWarning, match="variation"):
        assert "+7776FU" in read.text("csa")


def test_a_file_may_hold_several_games():
    assert [
        len(record.moves) for record in parse_records("position startpos moves 7g7f\nposition startpos\n")
    ] == [1, 0]


def test_bad_records_name_their_fault(tmp_path):
    with pytest.raises(ValueError, match=r"missing\.kif"):
        read_record(tmp_path / "missing.kif")
    with pytest.raises(ValueError, match="illegal"):
        parse_record("position startpos moves 7g7e 3c3d")
    with pytest.raises(ValueError, match="cannot hold"):
        Record(Board(variant="chess-battle")).text("csa")
    with pytest.raises(ValueError, match="unknown format"):
        Record(Board()).save(tmp_path / "game.doc")


def test_an_encoding_may_be_named():
    contents = '[First "Аня"]\n1. P-7f *'.encode("koi8-r")
    assert parse_record(contents, encoding="koi8-r").headers["First"] == "Аня"
    with pytest.raises(ValueError, match="encoding"):
        parse_record(contents, encoding="no-such")


def test_a_line_is_added_in_any_notation():
    node = Record(Board()).root
    for text in ("７六歩", "3c3d", "Bx2b+", "同銀"):
        node = node.add_variation(text)
    assert node.move == Move("3a2b")
