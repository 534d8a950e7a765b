//! What the search is promised, on random positions of every kind of game.

use gunbai_core::isa::Portable;
use gunbai_core::{Kind, Move, PackedMove, Position, Rule, Searchable, Square, Stage};
use gunbai_games::{Concrete, Variant};
use gunbai_variant::{DefinedMove, DefinedPosition};

use crate::{defined, random_move, scattered};

/// Blocks that no built-in game combines, on the largest board, and on one small enough to crowd them.
const MEDLEYS: [&str; 3] = [
    "extends = 'chess-battle'
     start = 'gcmbhmcg8/ssssts10/16/16/7*8/16/16/16/16/16/16/8*7/16/16/10STSSSS/8GCMHBMCG r 0 1'
     board = { files = 16, ranks = 16 }",
    "extends = 'chess-battle'
     start = 'gchmbn/sst3/6/2*3/3TSS/NBMHCG r - 0 1'
     board = { files = 6, ranks = 6 }
     drops = { one_per_file = 'T', no_mate = ['S', 'B'] }
     promotion = { ranks = 2, when = 'entering-or-capturing' }
     lions = { pieces = 'N', protection = true, small_pieces = 'S' }
     pieces.N = { name = 'lion', promotes_to = 'B', moves = [{ double = 'orthogonal' }] }
     pieces.T.moves = [{ leap = [1, 2], range = 3 }, { shoot = 'forward' }, { slide = 'vertical' }]
     pieces.H.moves = [{ step = 'all' }, { shoot = 'sideways', range = 2 }, { double = 'back' }]",
    "extends = 'minishogi'
     start = 'rbsgk/3pp/5/PP3/KGSBR b - 1'
     end = { by = 'capture', essential = 'P', bare_king_loses = true }
     drops = { no_mate = [], either_face = true }
     goal = { pieces = 'G' }
     pieces.'+S'.royal = true",
];

fn listed(position: &DefinedPosition, stage: Stage) -> Vec<DefinedMove> {
    let mut moves = Vec::new();
    position.generate(Portable, stage, &mut moves);
    moves.sort_by_key(|mv| mv.to_bits());
    moves
}

fn after(position: &DefinedPosition, mv: DefinedMove) -> DefinedPosition {
    let mut next = position.clone();
    next.make(Portable, mv, &mut ());
    next
}

/// Calls `check` on seeded positions of each game.
fn on_positions(each: usize, mut check: impl FnMut(&DefinedPosition, &mut fastrand::Rng)) {
    let medleys = MEDLEYS.map(|text| Variant::from_definition(text).unwrap());
    for variant in Variant::built_in_names().map(defined).chain(medleys) {
        let mut random = fastrand::Rng::with_seed(11);
        let mut position = variant.start();
        for index in 0..each {
            check(DefinedPosition::inside(&position).unwrap(), &mut random);
            match random_move(&position, &mut random).filter(|_| index % 10 != 9) {
                Some(mv) => position.play(mv).unwrap(),
                None => position = scattered(variant, &mut random),
            }
        }
    }
}

#[test]
fn every_way_of_listing_moves_agrees() {
    on_positions(200, |position, _| {
        let all = listed(position, Stage::All);
        let those = |keep: &dyn Fn(DefinedMove) -> bool| {
            all.iter().copied().filter(|&mv| keep(mv)).collect::<Vec<_>>()
        };
        assert!(all.windows(2).all(|pair| pair[0] != pair[1]), "{position:?}");
        assert_eq!(
            (position.count_moves(Portable), position.has_moves()),
            (all.len() as u64, !all.is_empty())
        );
        assert_eq!(listed(position, Stage::Noisy), those(&|mv| position.is_noisy(mv)), "{position:?}");
        assert_eq!(listed(position, Stage::Quiet), those(&|mv| !position.is_noisy(mv)), "{position:?}");
        assert_eq!(
            listed(position, Stage::Checks),
            those(&|mv| after(position, mv).in_check()),
            "{position:?}"
        );
        for mv in all {
            assert!(position.is_legal(Portable, mv), "{position:?} {mv:?}");
            assert_eq!(position.pack(position.unpack(mv)), Some(mv), "{position:?}");
        }
    });
}

#[test]
fn a_move_leads_to_the_position_that_its_text_describes() {
    on_positions(60, |position, _| {
        for next in listed(position, Stage::All).into_iter().step_by(3).map(|mv| after(position, mv)) {
            let read = DefinedPosition::parse(position.rules(), &next.text());
            let facts = |p: &DefinedPosition| {
                (p.key(), p.board_key(), p.in_check(), p.decided(), p.evaluate(Portable))
            };
            assert_eq!(read.as_ref().map(facts), Ok(facts(&next)), "{next:?} after {position:?}");
        }
    });
}

#[test]
fn the_guess_at_the_next_key_is_right_in_the_small_shogis() {
    on_positions(100, |position, _| {
        if ["minishogi", "kyotoshogi", "gorogoro", "dobutsu"].contains(&position.spec().name.as_str()) {
            for mv in listed(position, Stage::All) {
                assert_eq!(
                    position.likely_key_after(mv),
                    Some(after(position, mv).key()),
                    "{position:?} {mv:?}"
                );
            }
        }
    });
}

#[test]
fn a_mate_in_one_ends_the_game() {
    let mut found = 0;
    on_positions(400, |position, _| {
        if let Some(mv) = position.mate_in_one(Portable).filter(|_| !position.in_check()) {
            assert!(position.is_legal(Portable, mv) && !after(position, mv).has_moves(), "{position:?}");
            found += 1;
        }
    });
    assert!(found > 20);
}

#[test]
fn any_bits_are_legal_only_if_listed() {
    on_positions(100, |position, random| {
        let all = listed(position, Stage::All);
        for _ in 0..40 {
            let near = random.choice(&all).map_or(0, |mv| mv.to_bits()) ^ 1 << random.u32(..32);
            for mv in [near, random.u32(..)].into_iter().filter_map(DefinedMove::from_bits) {
                assert_eq!(position.is_legal(Portable, mv), all.contains(&mv), "{position:?} {mv:?}");
            }
        }
    });
}

/// The last two rules are what is left when no other refuses, so a gap in the explanation would show as one of them.
#[test]
fn a_refusal_blames_check_or_a_mating_drop_only_when_that_is_so() {
    on_positions(60, |position, random| {
        let (spec, legal) = (position.spec(), position.legal_moves());
        let own: Vec<Square> = spec.squares().filter(|&square| position.piece_at(square).is_some()).collect();
        for _ in 0..100 {
            let from = *random.choice(&own).unwrap();
            let mut near = |of: Square| {
                Square::new((of.column() + random.u8(14..19)) % 16, (of.row() + random.u8(14..19)) % 16)
            };
            let (via, to) = (near(from), near(from));
            let mv = match random.u8(..8) {
                0 => Move::Drop { kind: Kind(random.u8(..20)), to },
                1 => Move::Board { from, via: Some(via), to, promotes: false, victim: None },
                2 => {
                    Move::Board { from, via: None, to, promotes: false, victim: random.choice(&own).copied() }
                }
                _ => Move::board(from, to, random.u8(..4) == 0),
            };
            let result = position.clone().play(mv);
            assert_eq!(result.is_ok(), legal.contains(&mv), "{position:?} {mv:?}");
            match result.map_err(|refusal| (refusal.rule, refusal.marks.len())) {
                Err((Rule::PawnDropMate, _)) => assert!(mv.from().is_none(), "{position:?} {mv:?}"),
                Err((Rule::LeavesCheck, checkers)) => assert!(checkers > 0),
                _ => {}
            }
        }
    });
}
