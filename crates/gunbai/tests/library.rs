//! The library, as a program that depends on it sees it.

use gunbai::{
    Choice, Engine, EnteringKing, ErrorKind, Format, Game, Limits, Notation, Record, Score, Side, Solution,
    Solver, Stop, Variant,
};

fn shogi(text: &str) -> Game {
    Game::parse(Variant::SHOGI, text).unwrap()
}

#[test]
fn every_variant_plays_records_and_searches() {
    for variant in Variant::names().map(|name| Variant::named(name).unwrap()) {
        let (mut game, mut engine) = (Game::new(variant), Engine::new().with_hash_mb(1));
        assert_eq!(game.perft(1), game.legal_moves().len() as u64);
        for _ in 0..2 {
            let mv = engine.search(&game, &Limits::new().depth(1)).best_move().unwrap();
            assert_eq!(game.parse_move(&game.write_move(mv, Notation::Western).unwrap()), Ok(mv));
            game.play(mv).unwrap();
        }
        let read =
            Record::parse(Record::from_game(&game).write(Format::Pgn).unwrap().bytes()).unwrap().game();
        assert_eq!((read.variant(), read.to_string()), (variant, game.to_string()));
        assert_eq!(Game::parse(variant, &game.to_string()).unwrap().key(), game.key());
    }
}

#[test]
fn a_game_shows_its_pieces_and_takes_moves_back() {
    let mut game = shogi("startpos moves 7g7f 3c3d 8h2b+");
    assert_eq!(game.piece_at("2b").map(|piece| (piece.side, piece.letters)), Some((Side::First, "+B")));
    assert_eq!(game.piece_at("0z"), None);
    let hand = game.hand(Side::First);
    assert_eq!((hand.len(), hand[0].0.name, hand[0].1), (1, "bishop", 1));
    assert!(game.svg().starts_with("<svg"));
    assert_eq!(game.resign(Side::Second).winner, Some(Side::First));
    let mv = game.undo().unwrap();
    assert_eq!((mv.origin().as_deref(), mv.target().as_str(), mv.promotes()), (Some("8h"), "2b", true));
    assert_eq!((game.ply(), game.outcome()), (2, None));
}

#[test]
fn the_referee_follows_the_settings() {
    let mut short = shogi("startpos moves 7g7f 3c3d").with_move_limit(2);
    assert_eq!(short.outcome().map(|outcome| outcome.reason), Some("move-limit"));
    assert_eq!(short.play_text("2g2f").unwrap_err().rule(), Some("game-over"));

    let mut entered = shogi("K+R+BGGSSNN/LL7/9/9/9/9/9/9/8k b 10P 1");
    assert_eq!(entered.clone().with_entering_king(EnteringKing::None).declaration(), None);
    assert_eq!(Engine::new().search(&entered, &Limits::new().depth(1)).choice, Choice::Declare);
    assert_eq!(entered.declare().winner, Some(Side::First));
}

#[test]
fn errors_say_what_they_are_about() {
    let foreign = Game::new(Variant::CHESS_BATTLE).legal_moves()[0];
    let battle_record = Record::from_game(&Game::new(Variant::CHESS_BATTLE));
    for (error, kind, rule) in [
        (Variant::named("go").unwrap_err(), ErrorKind::Variant, None),
        (Game::parse(Variant::SHOGI, "9/9 b").unwrap_err(), ErrorKind::Position, None),
        (
            Game::parse(Variant::SHOGI, "startpos moves 7g7e").unwrap_err(),
            ErrorKind::Move,
            Some("unreachable"),
        ),
        (shogi("startpos").play(foreign).unwrap_err(), ErrorKind::Move, None),
        (Record::open("no-such-file.kif").unwrap_err(), ErrorKind::Record, None),
        (battle_record.write(Format::Csa).unwrap_err(), ErrorKind::Record, None),
        (Engine::new().with_level(11).unwrap_err(), ErrorKind::Setting, None),
    ] {
        assert_eq!((error.kind(), error.rule()), (kind, rule), "{error}");
    }
}

#[test]
fn a_record_keeps_its_variations_in_a_file() {
    let kif = "手数----指手--\n1 ７六歩(77)\n*The usual move.\n2 投了\n\n変化：1手\n1 ２六歩(27)\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.kif");
    Record::parse(kif).unwrap().write(Format::named("KIF").unwrap()).unwrap().save(&path).unwrap();
    let record = Record::open(&path).unwrap();
    let first_moves: Vec<_> = record.root().children().collect();
    assert_eq!(first_moves[0].comment(), "The usual move.");
    assert_eq!(first_moves[0].children().count(), 0);
    assert_eq!(first_moves[1].game().position(), shogi("startpos moves 2g2f").position());
    assert_eq!(record.outcome().map(|outcome| outcome.reason), Some("resignation"));
    assert!(!record.write(Format::Csa).unwrap().losses().is_empty());
}

#[test]
fn the_engine_and_the_solver_agree_on_a_mate() {
    let problem = shogi("3sks3/9/4S4/9/9/8B/9/9/9 b S 1");
    let Solution::Mate(mate) = Solver::new().solve(&problem) else { panic!("no mate") };
    assert!(mate.shortest && mate.moves.len() == 3);
    assert_eq!(Engine::new().search(&problem, &Limits::new().depth(8)).score(), Some(Score::Mate(3)));
    assert_eq!(Solver::new().solve(&shogi("startpos")), Solution::NoMate);
}

#[test]
fn a_review_is_written_only_into_its_own_record() {
    let review = Engine::new().review(&shogi("startpos moves 7g7f"), &Limits::new().depth(1));
    for other in [shogi("startpos moves 2g2f"), shogi("startpos"), Game::new(Variant::CHESS_BATTLE)] {
        let error = review.annotate(&mut Record::from_game(&other), Notation::Western).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Record);
    }
}

#[test]
fn a_stopped_search_still_gives_a_move() {
    let stop = Stop::new();
    stop.stop();
    assert!(Engine::new().search(&shogi("startpos"), &Limits::new().until(&stop)).best_move().is_some());
}

#[test]
fn the_types_cross_threads() {
    fn crosses<T: Send + Sync>() {}
    crosses::<(Game, Record, Engine, Solver, Limits, Stop, gunbai::Move, gunbai::Error)>();
}
