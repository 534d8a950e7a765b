//! Brinkmates and threats.

use fastrand::Rng;
use gunbai_core::{Move, Position};
use gunbai_games::{AnyPosition, Variant};
use gunbai_solver::{Answer, BrinkmateAnswer, Goal};

use crate::brute_force::crowded_king;
use crate::{after, options, shogi};

fn brinkmate(position: &AnyPosition, plies: usize, nodes: u64) -> BrinkmateAnswer {
    let solution =
        gunbai_solver::brinkmate(position, plies, &options(Goal::Book, nodes), &|| false, &mut |_| ());
    assert_eq!(solution.failure, None);
    solution.answer
}

/// Tries every move and every defence, and asks a fresh mate search, which has its own test, about
/// each. Every method gives `None` if one of those questions was too hard, or there were too many.
struct BruteForce {
    questions: u32,
}

impl BruteForce {
    fn mates(&mut self, position: &AnyPosition) -> Option<bool> {
        self.questions = self.questions.checked_sub(1)?;
        match gunbai_solver::solve(position, &options(Goal::First, 2000), &|| false, &mut |_| ()).answer {
            Answer::Unknown => None,
            answer => Some(answer != Answer::NoMate),
        }
    }

    fn is_forced_by(&mut self, position: &AnyPosition, mv: Move, plies: usize) -> Option<bool> {
        let next = after(position, mv);
        if next.decided().is_some() || !next.in_check() && !self.mates(&after(&next, Move::Pass))? {
            return Some(false);
        }
        for defence in next.legal_moves() {
            let again = after(&next, defence);
            if !(self.mates(&again)? || plies > 1 && self.is_forced(&again, plies - 2)?) {
                return Some(false);
            }
        }
        Some(true)
    }

    fn is_forced(&mut self, position: &AnyPosition, plies: usize) -> Option<bool> {
        for mv in position.legal_moves() {
            if self.is_forced_by(position, mv, plies)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The length of the brinkmate in a position without a mate, or 0 if there is none within three plies.
    fn length(&mut self, position: &AnyPosition) -> Option<usize> {
        self.mates(position).filter(|&mates| !mates)?;
        Some(if self.is_forced(position, 1)? { 1 } else { 3 * usize::from(self.is_forced(position, 3)?) })
    }
}

/// Compares `count` positions, and returns how many had no brinkmate, one in 1 and one in 3.
fn compare(variant: Variant, count: usize) -> [usize; 3] {
    let (mut random, mut tally) = (Rng::with_seed(19), [0; 3]);
    let positions = (0..count * 200).filter_map(|_| crowded_king(variant, &mut random));
    let known =
        positions.filter_map(|position| Some((BruteForce { questions: 6000 }.length(&position)?, position)));
    for (expected, position) in known.take(count) {
        let found = match brinkmate(&position, 3, 20_000_000) {
            BrinkmateAnswer::None => 0,
            BrinkmateAnswer::Found(found) => {
                assert!(found.shortest && !found.is_mate && !found.threat.is_empty(), "{}", position.text());
                let last = found.moves.len() - 1;
                let before =
                    found.moves[..last].iter().fold(position.clone(), |position, &mv| after(&position, mv));
                let holds = BruteForce { questions: 6000 }.is_forced_by(&before, found.moves[last], 1);
                assert_ne!(holds, Some(false), "{}", position.text());
                found.moves.len()
            }
            unknown => panic!("{unknown:?} for {}", position.text()),
        };
        assert_eq!(found, expected, "{}: {}", variant.name(), position.text());
        tally[expected.div_ceil(2)] += 1;
    }
    tally
}

#[test]
fn brinkmates_agree_with_brute_force() {
    let count = crate::brute_force::count() / 8;
    let tally = compare(Variant::SHOGI, count);
    assert!(tally.iter().all(|&count| count >= 2), "{tally:?}");
    for variant in [Variant::CHESS_BATTLE, Variant::named("dobutsu").unwrap()] {
        assert!(compare(variant, count / 4)[0] > 0);
    }
}

#[test]
fn a_brinkmate_in_five_is_found_and_holds() {
    let position = shogi("5B1k1/9/8+P/9/9/9/9/9/9 b p 1");
    assert_eq!(brinkmate(&position, 3, 1_000_000), BrinkmateAnswer::None);
    let BrinkmateAnswer::Found(found) = brinkmate(&position, 7, 1_000_000) else { panic!() };
    assert_eq!((found.moves.len(), found.shortest), (5, true));
    assert_eq!(BruteForce { questions: 100_000 }.is_forced_by(&position, found.moves[0], 5), Some(true));
}

#[test]
fn a_mate_is_more_than_a_brinkmate_and_a_limit_is_unknown() {
    let BrinkmateAnswer::Found(found) = brinkmate(&shogi("4k4/9/4P4/9/9/9/9/9/9 b G 1"), 3, 1000) else {
        panic!()
    };
    assert!(found.is_mate && found.moves.len() == 1);
    let hard = shogi("4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1");
    assert_eq!(brinkmate(&hard, 3, 1000), BrinkmateAnswer::Unknown { none_within: 0 });
}

#[test]
fn a_threat_is_a_mate_after_a_pass_and_a_check_is_none() {
    let threat = |text| {
        gunbai_solver::threat(&shogi(text), &options(Goal::Shortest, 10_000), &|| false, &mut |_| ()).answer
    };
    assert!(matches!(threat("4k4/9/4P4/9/9/9/9/9/9 w G 1"), Answer::Mate(mate) if mate.moves.len() == 1));
    assert_eq!(threat("4k4/9/9/9/4P4/9/9/9/9 w G 1"), Answer::NoMate);
    assert_eq!(threat("4k4/4P4/4S4/9/9/9/9/9/9 w G 1"), Answer::NoMate);
}
