import _thread
import signal
import threading

import pytest

from gunbai import Board, Engine, Finding, Move, brinkmate, parse_record, play_shard, solve, threat

MATE_IN_ONE = "4k4/9/4P4/9/9/9/9/9/9 b G 1"
# Neither proven nor refuted in any time that a test has.
HARD_PROBLEM = "9/9/9/9/4k4/9/9/9/9 b 2R2BG2S4N4L9P3g2s9p 1"


@pytest.mark.parametrize("variant", ["shogi", "chess-battle"])
def test_the_engine_plays(variant):
    board, depths = Board(variant=variant), []
    analysis = Engine(multi_pv=2).search(
        board, depth=3, on_iteration=lambda so_far: depths.append(so_far.depth)
    )
    assert analysis.move in board.legal_moves
    assert (len(analysis.lines), analysis.depth, depths) == (2, 3, [1, 2, 3])


def test_the_engine_sees_endings():
    assert Engine().search(Board(MATE_IN_ONE), depth=3).score.mate == 1
    assert Engine().search(Board(MATE_IN_ONE + " moves G*5b")).move is None
    assert Engine().search(Board("K+R+BGGSSNN/LL7/9/9/9/9/9/9/8k b 10P 1")).declares


def test_a_review_finds_the_blunder():
    review = Engine().review(Board("startpos moves 7g7f 3c3d 8h3c+"), depth=4)
    assert [move.judgement for move in review.moves][2] in ("mistake", "blunder")
    assert review.accuracy[0] < review.accuracy[1]


def test_insights_sum_up_a_players_games_from_the_reviews_that_they_keep():
    records = [parse_record(f"先手：{name}\n▲７六歩 △３四歩 ▲４四角 △同角") for name in ("Akiko", "Boris")]
    Engine().annotate(records[0], depth=4)
    insights = Engine().insights(records, "akiko")
    assert (insights.all.games, insights.all.moves, insights.all.few) == (1, 2, True)
    assert [group.key for group in insights.findings] == ["hanging-piece"]


def test_a_rating_takes_the_place_of_the_level():
    board = Board()
    weak, full = (Engine(rating=rating, seed=1).search(board, nodes=20_000) for rating in (400, None))
    assert weak.nodes < full.nodes


def test_a_review_says_why():
    missed = Engine().review(Board("4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves 5i5h"), depth=2).moves[0]
    assert missed.judgement is not None
    assert missed.findings == [Finding("missed-mate", "misses mate in 1: G*5b", ["5b", "5a"], [Move("G*5b")])]


def test_the_solver_answers():
    solution = solve(Board(MATE_IN_ONE))
    assert (solution.status, solution.moves, solution.shortest) == ("mate", [Move("G*5b")], True)
    assert solve(Board()).status == "nomate"
    assert solve(Board(HARD_PROBLEM), nodes=10).status == "unknown"


def test_the_solver_knows_threats_and_brinkmates():
    assert solve(Board(MATE_IN_ONE), threads=2).moves == [Move("G*5b")]
    assert threat(Board("4k4/9/4P4/9/9/9/9/9/9 w G 1")).moves == [Move("G*5b")]
    assert threat(Board()).status == "nomate"
    found = brinkmate(Board("8k/9/9/8P/9/9/9/9/9 b GS 1"))
    assert (found.status, len(found.moves), found.is_mate) == ("brinkmate", 1, False)
    assert brinkmate(Board("7k1/9/9/9/9/9/9/9/9 b P 1"), plies=3).status == "none"


def test_a_shard_depends_on_its_seed_alone():
    first, again, other = (play_shard(seed, games=1, nodes=20) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "endless",
    [
        lambda: Engine().search(Board(), time=1e6),
        lambda: Engine().review(Board("startpos moves 7g7f"), time=1e6),
        lambda: solve(Board(HARD_PROBLEM), time=None),
        lambda: Board().perft(20),
        lambda: play_shard(1, games=1_000_000, nodes=20),
    ],
)
def test_long_work_releases_the_gil_and_answers_ctrl_c(endless):
    # A run started in the background inherits an ignored SIGINT, and Python then sets no handler.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only while the GIL is free.
    timer = threading.Timer(0.2, _thread.interrupt_main)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            endless()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)


def test_an_exception_in_the_callback_ends_the_search():
    engine = Engine()
    with pytest.raises(ZeroDivisionError):
        engine.search(Board(), time=1e6, on_iteration=lambda _: 1 / 0)
    assert engine.search(Board(), depth=1).move is not None


@pytest.mark.parametrize(
    "call",
    [
        lambda: Engine(level=11),
        lambda: Engine(rating=0),
        lambda: Engine(threads=0),
        lambda: Engine(evaluation="missing.nnue"),
        lambda: Engine(evaluation=b"not a network"),
        lambda: Engine().search(Board(), depth=-1),
        lambda: Engine().search(Board(), time=float("nan")),
        lambda: solve(Board(), memory_mb=0),
        lambda: solve(Board(), threads=0),
        lambda: brinkmate(Board(), plies=0),
        lambda: play_shard(-1),
    ],
)
def test_bad_settings_are_value_errors(call):
    with pytest.raises(ValueError):
        call()
