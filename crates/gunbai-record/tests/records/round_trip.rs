//! Seeded random trees, written and read back.

use std::time::Duration;

use fastrand::Rng;
use gunbai_core::{Move, Outcome, Position, Reason, Side};
use gunbai_games::{AnyPosition, Variant};
use gunbai_record::notation::{self, Style};
use gunbai_record::{Ending, Eval, Field, Format, Mark, NodeId, Record, Step};

use crate::common::assert_survives;

/// Texts that look like something else in one format or another.
#[rustfmt::skip]
const AWKWARD: [&str; 44] = [
    "good move", "良い手", "▲７六歩", "   1 ７六歩(77)", "+7776FU", "7g7f", "変化：1手", "手合割：香落ち", "手合割",
    "まで3手で中断", "先手の持駒", "後手番", "手数＝3", "*", "**", "#", "&栞", "'", "%TORYO", "/", "N+x", "$EVENT:x",
    "PI", "a,T5", "*評価値=5", " *評価値=5", "*判定=悪手", "*しおり=x", "}", "{", "\\", "\\n", "\"", "[%eval 1.00]",
    "[Result \"1-0\"]", "Result", "(", "1-0", "<b>&amp;", "|v歩 ・|一", "a:b", "https://example.com/a", "😀☗", "a\u{2028}b\0",
];

fn awkward_text(rng: &mut Rng, most_lines: usize) -> String {
    let lines: Vec<&str> =
        (0..rng.usize(1..=most_lines)).map(|_| AWKWARD[rng.usize(..AWKWARD.len())]).collect();
    lines.join(if rng.u8(..8) == 0 { "\n\n" } else { "\n" })
}

fn advanced(variant: Variant, rng: &mut Rng, plies: usize) -> AnyPosition {
    let mut position = variant.start();
    for _ in 0..plies {
        let Some(mv) = rng.choice(position.legal_moves()) else { break };
        position.play(mv).unwrap();
    }
    position
}

fn random_start(variant: Variant, rng: &mut Rng) -> AnyPosition {
    match (rng.u8(..4), rng.choice(&variant.spec().handicaps)) {
        (0, _) => variant.start(),
        (1, Some(handicap)) => variant.parse_position(&handicap.position).unwrap(),
        _ => {
            let plies = rng.usize(..120);
            let mut setup = advanced(variant, rng, plies).setup();
            setup.marked = None;
            variant.position(&setup).unwrap()
        }
    }
}

fn random_ending(rng: &mut Rng) -> Ending {
    let winner = rng.choice([Some(Side::First), Some(Side::Second), None]).unwrap();
    let decided = Ending::Over(Outcome { winner, reason: *rng.choice(Reason::ALL).unwrap() });
    if rng.u8(..5) == 0 { rng.choice(Ending::UNDECIDED).unwrap() } else { decided }
}

fn annotate(record: &mut Record, node: NodeId, rng: &mut Rng, unit: Duration) {
    record.set_time(node, (rng.u8(..3) > 0).then(|| unit * rng.u32(..9000)));
    let notes = record.notes_mut(node);
    match rng.u8(..24) {
        0..3 => notes.comment = awkward_text(rng, 3),
        3 => notes.bookmark = awkward_text(rng, 1),
        4 => notes.evaluation = Some(Eval::Centipawns(rng.i32(..))),
        5 => notes.evaluation = Some(Eval::Mate(rng.i32(-99..99))),
        6 => notes.mark = rng.choice(Mark::ALL),
        7 => notes.review = "1;0a1b2c;#-3;40;blunder;P*5e 8h2b+|fork;5g=+N".to_owned(),
        _ => {}
    }
}

/// Adds a line after `node`, which may end in a result or a foul.
fn grow(record: &mut Record, mut node: NodeId, rng: &mut Rng) {
    let mut position = record.position_at(node);
    for _ in 0..rng.usize(..25) {
        let Some(mv) = rng.choice(position.legal_moves()) else { break };
        node = record.add_move(node, mv).unwrap();
        position.play(mv).unwrap();
    }
    let has_ended = record.children(node).any(|child| matches!(record.step(child), Step::End(_)));
    let squares: Vec<_> = position.spec().squares().collect();
    let to = *rng.choice(&squares).unwrap();
    match (rng.u8(..4), rng.choice(position.legal_moves())) {
        _ if has_ended => {}
        (0 | 1, _) => drop(record.add_ending(node, random_ending(rng))),
        (2, Some(Move::Board { from, .. })) => drop(record.add_foul(node, Move::board(from, to, false))),
        (2, Some(Move::Drop { kind, .. })) => drop(record.add_foul(node, Move::Drop { kind, to })),
        _ => {}
    }
}

fn random_record(variant: Variant, seed: u64) -> Record {
    let rng = &mut Rng::with_seed(seed);
    let mut record = Record::new(random_start(variant, rng));
    for _ in 0..rng.usize(..4) {
        let known = [Field::First, Field::Second, Field::Event, Field::TimeControl, Field::Note];
        let field = if rng.bool() { rng.choice(known).unwrap() } else { Field::named(&awkward_text(rng, 1)) };
        record.headers.push(field, awkward_text(rng, 1 + usize::from(seed.is_multiple_of(4))));
    }
    for _ in 0..rng.usize(1..6) {
        let open = |&node: &NodeId| matches!(record.step(node), Step::Start | Step::Move(_));
        let node = rng.choice(record.nodes().filter(open).collect::<Vec<_>>()).unwrap();
        grow(&mut record, node, rng);
    }
    let unit = Duration::from_millis(if rng.bool() { 1000 } else { 7 });
    for node in record.nodes().collect::<Vec<_>>() {
        annotate(&mut record, node, rng, unit);
    }
    record
}

#[test]
fn random_trees_survive_every_format_that_holds_their_game() {
    for variant in Variant::built_in() {
        for seed in 0..if variant == Variant::SHOGI { 250 } else { 25 } {
            let record = random_record(variant, seed);
            for &format in Format::ALL.iter().filter(|format| format.holds(variant)) {
                assert_survives(&record, format, &format!("{} with seed {seed}", variant.name()));
            }
        }
    }
}

#[test]
fn every_legal_move_reads_back_in_both_styles() {
    for variant in Variant::built_in() {
        let rng = &mut Rng::with_seed(1);
        for round in 0..if variant == Variant::SHOGI { 120 } else { 12 } {
            let position = advanced(variant, rng, round * 17 % 300);
            let previous = rng.choice(position.legal_moves());
            for mv in position.legal_moves() {
                for style in [Style::Japanese, Style::Western] {
                    let text = notation::write(&position, mv, previous, style);
                    assert_eq!(
                        notation::parse(&position, &text, previous),
                        Ok(mv),
                        "{text} in {}",
                        position.text()
                    );
                }
            }
        }
    }
}
