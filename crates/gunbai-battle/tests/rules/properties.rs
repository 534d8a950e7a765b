//! What must hold in every position, tried on seeded random ones.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use gunbai_battle::{BattleMove, BattlePosition};
use gunbai_core::isa::Portable;
use gunbai_core::{
    Kind, Move, Observer, PackedMove, Piece, Position, Rule, Searchable, Setup, Side, Square, Stage, perft,
    perft_with, with_best_isa,
};

use crate::oracle::Oracle;
use crate::{READINGS, parse};

/// Pieces thrown on the board, half of them close to a headquarters, where they pin and check.
fn scattered(rng: &mut Rng) -> BattlePosition {
    loop {
        let reading = READINGS[rng.usize(..2)];
        let spec = reading.spec();
        let anywhere: Vec<_> = spec.squares().collect();
        let homes = [(); 2].map(|()| anywhere[rng.usize(..128)]);
        let near = |square: &Square| {
            homes.iter().any(|home| {
                home.column().abs_diff(square.column()).max(home.row().abs_diff(square.row())) <= 3
            })
        };
        let nearby: Vec<_> = anywhere.iter().copied().filter(near).collect();
        let mut setup = Setup { turn: Side::BOTH[rng.usize(..2)], ..Setup::empty(spec) };
        setup.ply = setup.turn.index() as u32;
        for _ in 0..rng.usize(..40) {
            let squares = if rng.bool() { &nearby } else { &anywhere };
            let piece = Piece { side: Side::BOTH[rng.usize(..2)], kind: Kind(rng.u8(..9).saturating_sub(3)) };
            setup.board[squares[rng.usize(..squares.len())].index()] = Some(piece);
        }
        for side in Side::BOTH {
            setup.board[homes[side.index()].index()] = Some(Piece { side, kind: spec.kind_of("H").unwrap() });
        }
        if let Ok(position) = BattlePosition::from_setup(reading, &setup) {
            return position;
        }
    }
}

/// `count` scattered positions, and some from a random game in each reading.
pub fn positions(seed: u64, count: usize) -> Vec<BattlePosition> {
    let mut rng = Rng::with_seed(seed);
    let mut positions: Vec<_> = (0..count).map(|_| scattered(&mut rng)).collect();
    for reading in READINGS {
        let mut position = parse(reading, &reading.spec().start);
        for ply in 0..400 {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            position.play(mv).unwrap();
            positions.extend((ply % 13 == 0).then(|| position.clone()));
        }
    }
    positions
}

fn stage(position: &BattlePosition, stage: Stage) -> Vec<BattleMove> {
    let mut moves = Vec::new();
    with_best_isa!(|isa| position.generate(isa, stage, &mut moves));
    moves
}

fn after(position: &BattlePosition, mv: BattleMove) -> BattlePosition {
    let mut next = position.clone();
    next.make(Portable, mv, &mut ());
    next
}

fn oracle(position: &BattlePosition) -> Oracle {
    Oracle { reading: position.reading(), setup: position.setup() }
}

#[test]
fn moves_and_their_results_agree_with_the_oracle() {
    for position in positions(1, 600) {
        let (oracle, text) = (oracle(&position), position.text());
        assert_eq!(position.in_check(), oracle.in_check(position.turn()), "{text}");
        let (mut moves, expected) = (position.legal_moves(), oracle.moves());
        moves.sort();
        assert_eq!(moves, expected.iter().map(|&(mv, _)| mv).collect::<Vec<_>>(), "{text}");
        for (mv, result) in expected {
            let mut next = position.clone();
            next.play(mv).unwrap();
            assert!(next.setup().board == result.setup.board, "{text} {mv:?}");
            let piece_left = result.setup.pieces().count() < oracle.setup.pieces().count();
            assert_eq!(next.quiet_plies(), if piece_left { 0 } else { position.quiet_plies() + 1 });
            assert_eq!(position.is_noisy(position.pack(mv).unwrap()), piece_left);
        }
    }
}

#[test]
fn reach_agrees_with_the_oracle() {
    let set = |squares: Vec<Square>| squares.into_iter().collect::<BTreeSet<_>>();
    for position in positions(2, 100) {
        let oracle = oracle(&position);
        for (from, piece) in oracle.setup.pieces() {
            let reach = position.reach(from);
            let empty = oracle.field(from).into_iter().filter(|&square| position.piece_at(square).is_none());
            let attacks = set(empty.chain(oracle.prey(from)).collect());
            let shoots = position.spec().piece(piece.kind).name.ends_with("gun");
            let expected = if shoots { (BTreeSet::new(), attacks) } else { (attacks, BTreeSet::new()) };
            assert_eq!((set(reach.captures), set(reach.shots)), expected, "{}", position.text());
            assert_eq!(set(reach.moves), set(oracle.walks(from)));
        }
    }
}

#[test]
fn no_legal_move_leaves_check_and_the_stages_part_them() {
    for position in positions(3, 3000) {
        let all = stage(&position, Stage::All);
        let only = |keep: &dyn Fn(BattleMove) -> bool| {
            all.iter().copied().filter(|&mv| keep(mv)).collect::<Vec<_>>()
        };
        assert_eq!(stage(&position, Stage::Noisy), only(&|mv| position.is_noisy(mv)));
        assert_eq!(stage(&position, Stage::Quiet), only(&|mv| !position.is_noisy(mv)));
        assert_eq!(stage(&position, Stage::Checks), only(&|mv| after(&position, mv).in_check()));
        let exposes = |mv| {
            let mut next = after(&position, mv);
            next.pass(Portable);
            next.in_check()
        };
        assert_eq!(only(&exposes), [], "{}", position.text());
    }
}

#[test]
fn every_instruction_set_agrees() {
    for (index, position) in positions(4, 3000).into_iter().enumerate() {
        let mut moves = Vec::new();
        position.generate(Portable, Stage::All, &mut moves);
        assert_eq!(moves, stage(&position, Stage::All));
        assert_eq!(perft(&position, 1), moves.len() as u64, "{}", position.text());
        if index % 10 == 0 {
            assert_eq!(perft(&position, 2), perft_with(Portable, &position, 2), "{}", position.text());
        }
    }
}

#[test]
fn the_legality_test_and_refusals_agree_with_the_generator() {
    let mut rng = Rng::with_seed(5);
    for position in positions(5, 150) {
        let legal: HashSet<_> = position.legal_moves().into_iter().collect();
        let pieces: Vec<_> = position.setup().pieces().map(|(square, _)| square).collect();
        let mut tries: Vec<_> = legal.iter().copied().collect();
        for &from in &pieces {
            let reach = position.reach(from);
            let anywhere = (0..6).map(|_| Square::from_index(rng.u8(..))).collect();
            for to in [reach.moves, reach.captures, reach.shots, anywhere].concat() {
                let victim = Some(pieces[rng.usize(..pieces.len())]);
                tries.extend([None, victim].map(|victim| Move::Board {
                    from,
                    via: None,
                    to,
                    promotes: false,
                    victim,
                }));
            }
        }
        for mv in tries {
            let refusal = position.clone().play(mv).err();
            assert_eq!(refusal.is_none(), legal.contains(&mv), "{} {mv:?}", position.text());
            if let Some(refusal) =
                refusal.filter(|refusal| matches!(refusal.rule, Rule::LeavesCheck | Rule::Blocked))
            {
                assert!(!refusal.marks.is_empty(), "{} {mv:?}", position.text());
                assert!(refusal.marks.iter().all(|&square| position.piece_at(square).is_some()));
            }
        }
        let packed = stage(&position, Stage::All);
        for bits in packed.iter().map(|mv| mv.to_bits() ^ 1 << rng.u32(..32)) {
            if let Some(mv) = BattleMove::from_bits(bits) {
                assert_eq!(position.is_legal(Portable, mv), packed.contains(&mv));
            }
        }
    }
}

/// A board kept up to date by what an observer hears.
#[derive(Debug, PartialEq)]
struct Heard([Option<Piece>; 128]);

impl Heard {
    fn of(position: &BattlePosition) -> Heard {
        let mut heard = Heard([None; 128]);
        position.describe(&mut heard);
        heard
    }
}

impl Observer for Heard {
    fn board(&mut self, piece: Piece, cell: usize, added: bool) {
        assert_eq!(self.0[cell], (!added).then_some(piece));
        self.0[cell] = added.then_some(piece);
    }

    fn hand(&mut self, _: Piece, _: u8, _: bool) {
        panic!("the game has no hands");
    }
}

#[test]
fn texts_round_trip_and_incremental_state_is_fresh() {
    for position in positions(6, 150) {
        for mv in stage(&position, Stage::All) {
            let (spec, shared) = (position.spec(), position.unpack(mv));
            assert_eq!(spec.parse_move(&spec.move_text(shared)), Ok(shared));
            assert_eq!(BattleMove::from_bits(mv.to_bits()), Some(mv));
            let (mut next, mut heard) = (position.clone(), Heard::of(&position));
            next.make(Portable, mv, &mut heard);
            let fresh = parse(position.reading(), &next.text());
            assert_eq!((fresh.setup(), fresh.key()), (next.setup(), next.key()));
            assert_eq!((fresh.evaluate(Portable), Heard::of(&fresh)), (next.evaluate(Portable), heard));
            assert_ne!(next.key(), position.key());
        }
    }
}

/// A left-right mirror would change the colours of the squares, so the game's symmetry is the half turn.
#[test]
fn a_half_turn_changes_nothing() {
    for position in positions(7, 400) {
        let turned =
            BattlePosition::from_setup(position.reading(), &position.setup().rotated(position.spec()))
                .unwrap();
        assert_eq!(perft(&turned, 2), perft(&position, 2), "{}", position.text());
        assert_eq!(turned.evaluate(Portable), position.evaluate(Portable), "{}", position.text());
    }
}
