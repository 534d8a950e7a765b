//! Chess-Battle's solved endings, against the rules, the search and the manual.

use gunbai_battle::Ending;
use gunbai_coach::endings::{Perfect, perfect_moves, perfect_result};
use gunbai_core::{Kind, Piece, Position, Reason, Setup, Side};
use gunbai_engine::{Engine, Limits, Options, Score};
use gunbai_games::{AnyGame, AnyPosition, Variant};

const GAME: Variant = Variant::CHESS_BATTLE;

fn kinds() -> impl Iterator<Item = Kind> {
    GAME.spec().kinds().filter(|&kind| !GAME.spec().piece(kind).royal)
}

/// Positions of the ending, with either side holding the piece and either to move.
fn samples(kind: Kind) -> impl Iterator<Item = AnyPosition> {
    let (spec, mut random) = (GAME.spec(), fastrand::Rng::with_seed(kind.index() as u64));
    let (mut squares, headquarters) = (Vec::from_iter(spec.squares()), spec.kind_of("H").unwrap());
    let draw = move || {
        random.shuffle(&mut squares);
        let [side, turn] = [(); 2].map(|()| if random.bool() { Side::First } else { Side::Second });
        let mut setup = Setup { turn, ply: turn.index() as u32, ..Setup::empty(spec) };
        for (square, (side, kind)) in
            squares.iter().zip([(side, kind), (side, headquarters), (!side, headquarters)])
        {
            setup.board[square.index()] = Some(Piece { side, kind });
        }
        GAME.position(&setup).ok().filter(|position| perfect_result(position).is_some())
    };
    std::iter::repeat_with(draw).flatten()
}

fn plies(position: &AnyPosition) -> Option<u8> {
    match perfect_result(position) {
        Some(Perfect::Mate(plies)) => Some(plies),
        _ => None,
    }
}

#[test]
fn each_result_follows_from_those_of_the_legal_moves() {
    for kind in kinds() {
        for position in samples(kind).take(2_000) {
            let has_piece = |square| position.piece_at(square) == Some(Piece { side: position.turn(), kind });
            let next = position.legal_moves().into_iter().map(|mv| {
                let mut after = position.clone();
                after.play(mv).unwrap();
                plies(&after).map(|plies| plies + 1)
            });
            let wanted = if GAME.spec().squares().any(has_piece) {
                next.flatten().min()
            } else if position.has_moves() {
                next.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max())
            } else {
                position.in_check().then_some(0)
            };
            assert_eq!(plies(&position), wanted, "{}", position.text());
        }
    }
}

#[test]
fn perfect_play_mates_on_time_and_the_search_finds_the_same_lengths() {
    for kind in kinds() {
        for start in samples(kind).filter(|position| plies(position).is_some_and(|plies| plies > 7)).take(3) {
            let mut game = AnyGame::new(start.clone());
            while let Some(&mv) = perfect_moves(game.position()).first() {
                if let Some(left @ (1 | 3 | 5 | 7)) = plies(game.position()) {
                    let score = |nodes| {
                        let mut engine = Engine::new(Options { hash_mb: 4, ..Options::default() });
                        let verdict =
                            engine.think(&AnyGame::new(game.position().clone()), &Limits::nodes(nodes));
                        verdict.report.lines[0].score
                    };
                    // A search prunes, so it may come upon a slower mate first.
                    let is_quick = |score: &Score| score.value() >= Score::Mate(left.into()).value();
                    let found = [40_000, 400_000].into_iter().map(score).find(is_quick);
                    assert_eq!(found, Some(Score::Mate(left.into())), "{}", game.position().text());
                }
                game.play(mv).unwrap();
            }
            assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::Checkmate));
            assert_eq!(Some(game.moves().len() as u8), plies(&start), "{}", start.text());
        }
    }
}

#[test]
fn the_manual_has_the_table() {
    let manual = include_str!("../../../../docs/chess-battle.md").to_lowercase().replace(',', "");
    for kind in kinds() {
        let (name, survey) = (&GAME.spec().piece(kind).name, Ending::with(kind).unwrap().survey());
        let longest = survey.longest.unwrap().0.div_ceil(2);
        let row = format!("| {name} | {} | {} | {longest} |", survey.positions, survey.won);
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn other_positions_are_not_solved() {
    let bomber = "**4h3**/**8**/12/12/12/12/12/12/4B7/12/**8**/**4H3** r 0 1";
    assert!(perfect_result(&GAME.parse_position(bomber).unwrap()).is_some());
    let two = GAME.parse_position(&bomber.replace("4B7", "4BT6")).unwrap();
    for position in [two, GAME.start(), Variant::SHOGI.start()] {
        assert_eq!((perfect_result(&position), perfect_moves(&position)), (None, Vec::new()));
    }
}
