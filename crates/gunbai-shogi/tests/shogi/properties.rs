//! What must hold in every position.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use gunbai_core::isa::Portable;
use gunbai_core::{
    Isa, Kind, Move, Observer, PackedMove, Piece, Position, Rule, Searchable, Side, Square, Stage, perft,
    with_best_isa,
};
use gunbai_shogi::{PAWN, ShogiMove, ShogiPosition, spec};

use crate::model::{self, POSITIONS};
use crate::{parse_move, position};

pub fn generated(isa: impl Isa, position: &ShogiPosition, stage: Stage) -> Vec<ShogiMove> {
    let mut moves = Vec::new();
    position.generate(isa, stage, &mut moves);
    moves
}

pub fn after(position: &ShogiPosition, mv: ShogiMove) -> ShogiPosition {
    let mut next = position.clone();
    next.make(Portable, mv, &mut ());
    next
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}

#[test]
fn the_generator_agrees_with_trying_every_move() {
    for position in POSITIONS.iter().step_by(7) {
        let setup = position.setup();
        assert_eq!(sorted(position.legal_moves()), sorted(model::legal_moves(&setup)), "{position:?}");
        assert_eq!(position.in_check(), model::in_check(&setup, setup.turn), "{position:?}");
    }
}

#[test]
fn text_round_trips() {
    for original in POSITIONS.iter().step_by(3) {
        assert_eq!(&position(&original.text()), original);
        for mv in original.legal_moves().into_iter().step_by(5) {
            assert_eq!(parse_move(&spec().move_text(mv)), mv);
        }
    }
}

#[test]
fn a_move_leaves_what_a_fresh_position_holds() {
    let mut random = Rng::with_seed(3);
    for position in POSITIONS.iter() {
        let Some(mv) = random.choice(generated(Portable, position, Stage::All)) else { continue };
        let next = after(position, mv);
        assert_eq!(
            next,
            ShogiPosition::from_setup(&model::after(&position.setup(), position.unpack(mv))).unwrap()
        );
        assert_eq!(position.board_key_after(mv), Some(next.board_key()));
        if !position.in_check() {
            let mut passed = position.clone();
            passed.pass(Portable);
            assert_eq!(passed, ShogiPosition::from_setup(&passed.setup()).unwrap());
        }
    }
}

#[test]
fn keys_tell_positions_apart() {
    let mut seen = HashMap::new();
    for position in POSITIONS.iter() {
        let text = position.text().rsplit_once(' ').unwrap().0.to_owned();
        assert_eq!(seen.entry(position.key()).or_insert(text.clone()), &text);
    }
    let (rich, poor) = (position("4k4/9/9/9/9/9/9/9/4K4 b G2P 1"), position("4k4/9/9/9/9/9/9/9/4K4 b GPp 9"));
    assert_eq!(rich.board_key(), poor.board_key());
    assert_ne!(rich.key(), poor.key());
}

#[test]
fn keys_stay_as_libraries_have_stored_them() {
    let middle_game = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
    assert_eq!(
        [position(&spec().start).key(), position(middle_game).key()],
        [7_298_995_694_036_860_898, 16_822_807_479_987_611_586]
    );
}

#[test]
fn the_legality_test_accepts_exactly_the_generated_moves() {
    let every_move: Vec<ShogiMove> = (0..1 << 17).filter_map(ShogiMove::from_bits).collect();
    assert_eq!(every_move.len(), 81 * (2 * 81 + 7));
    assert_eq!(ShogiMove::from_bits(u32::MAX), None);
    for position in POSITIONS.iter().step_by(5) {
        let accepted = every_move.iter().filter(|&&mv| position.is_legal(Portable, mv));
        let listed = generated(Portable, position, Stage::All);
        assert_eq!(
            sorted(accepted.map(|mv| mv.to_bits())),
            sorted(listed.iter().map(|mv| mv.to_bits())),
            "{position:?}"
        );
        assert!(listed.iter().all(|&mv| position.pack(position.unpack(mv)) == Some(mv)));
    }
}

#[test]
fn any_move_is_played_or_refused_without_a_change() {
    let mut random = Rng::with_seed(4);
    for position in POSITIONS.iter().step_by(5) {
        let legal = position.legal_moves();
        for _ in 0..200 {
            let mut square = || Square::new(random.u8(..10), random.u8(..10));
            let (from, to) = (square(), square());
            let drop = Move::Drop { kind: Kind(random.u8(..16)), to };
            let mv = if random.bool() { drop } else { Move::board(from, to, random.bool()) };
            let mut next = position.clone();
            match next.play(mv) {
                Ok(()) => assert!(legal.contains(&mv)),
                Err(refusal) => {
                    assert!(!legal.contains(&mv) && &next == position);
                    assert!(refusal.rule != Rule::PawnDropMate || mv == Move::Drop { kind: PAWN, to });
                }
            }
        }
    }
}

#[test]
fn the_stages_part_the_moves() {
    for position in POSITIONS.iter() {
        let all = generated(Portable, position, Stage::All);
        let bits_of = |stage| sorted(generated(Portable, position, stage).iter().map(|mv| mv.to_bits()));
        let bits_where = |wanted: &dyn Fn(ShogiMove) -> bool| {
            sorted(all.iter().filter(|&&mv| wanted(mv)).map(|mv| mv.to_bits()))
        };
        assert_eq!(bits_of(Stage::Noisy), bits_where(&|mv| position.is_noisy(mv)), "{position:?}");
        assert_eq!(bits_of(Stage::Quiet), bits_where(&|mv| !position.is_noisy(mv)), "{position:?}");
        assert_eq!(bits_of(Stage::Checks), bits_where(&|mv| after(position, mv).in_check()), "{position:?}");
        assert_eq!(
            bits_of(Stage::Checks),
            bits_where(&|mv| position.gives_check(Portable, mv)),
            "{position:?}"
        );
        assert_eq!(position.has_moves(), !all.is_empty());
    }
}

#[test]
fn every_instruction_set_lists_and_counts_alike() {
    for position in POSITIONS.iter() {
        for stage in [Stage::All, Stage::Noisy, Stage::Quiet, Stage::Checks] {
            assert_eq!(
                with_best_isa!(|isa| generated(isa, position, stage)),
                generated(Portable, position, stage)
            );
        }
        let moves = generated(Portable, position, Stage::All);
        assert_eq!(position.count_moves(Portable), moves.len() as u64, "{position:?}");
        assert_eq!(perft(position, 1), moves.len() as u64, "{position:?}");
        assert_eq!(with_best_isa!(|isa| position.evaluate(isa)), position.evaluate(Portable));
    }
    for position in POSITIONS.iter().step_by(5) {
        let moves = generated(Portable, position, Stage::All);
        let replies =
            moves.iter().map(|&mv| generated(Portable, &after(position, mv), Stage::All).len() as u64);
        assert_eq!(perft(position, 2), replies.sum::<u64>(), "{position:?}");
    }
}

#[test]
fn turned_and_mirrored_positions_count_and_score_alike() {
    for position in POSITIONS.iter().step_by(5) {
        for setup in [position.setup().rotated(spec()), position.setup().mirrored(spec())] {
            let twin = ShogiPosition::from_setup(&setup).unwrap();
            assert_eq!(perft(&twin, 2), perft(position, 2), "{position:?}");
            assert_eq!(twin.evaluate(Portable), position.evaluate(Portable), "{position:?}");
        }
    }
}

#[test]
fn reach_and_attacker_counts_agree_with_walking() {
    for position in POSITIONS.iter().step_by(11) {
        let setup = position.setup();
        let mut counts = [[0; 256]; 2];
        for (from, piece) in setup.pieces() {
            let mut squares = sorted(model::attacked(&setup, from, piece));
            squares.iter().for_each(|square| counts[piece.side.index()][square.index()] += 1);
            squares.retain(|&to| position.piece_at(to).is_none_or(|other| other.side != piece.side));
            assert_eq!(sorted(position.reach(from).captures), squares);
            squares.retain(|&to| position.piece_at(to).is_none());
            assert_eq!(sorted(position.reach(from).moves), squares);
        }
        for (square, side) in spec().squares().flat_map(|square| Side::BOTH.map(|side| (square, side))) {
            let count = position.attacker_count(Portable, position.cell(square), side);
            assert_eq!(count, counts[side.index()][square.index()]);
        }
    }
}

/// Each piece with its cell, or with 100 plus its place in the hand.
#[derive(Debug, Default, PartialEq)]
struct Inventory(HashSet<(Piece, usize)>);

impl Observer for Inventory {
    fn board(&mut self, piece: Piece, cell: usize, added: bool) {
        assert!(if added { self.0.insert((piece, cell)) } else { self.0.remove(&(piece, cell)) });
    }

    fn hand(&mut self, piece: Piece, nth: u8, added: bool) {
        self.board(piece, 100 + usize::from(nth), added);
    }
}

#[test]
fn an_observer_hears_every_change() {
    let (mut random, mut current) = (Rng::with_seed(5), position(&spec().start));
    let mut followed = Inventory::default();
    current.describe(&mut followed);
    assert_eq!(followed.0.len(), 40);
    for _ in 0..500 {
        let Some(mv) = random.choice(generated(Portable, &current, Stage::All)) else { break };
        current.make(Portable, mv, &mut followed);
        let mut fresh = Inventory::default();
        current.describe(&mut fresh);
        assert_eq!(followed, fresh);
    }
}
