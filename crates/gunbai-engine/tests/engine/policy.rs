use gunbai_core::isa::Portable;
use gunbai_core::{
    MoveBatch, MoveObserver, Position, RecentTargets, Searchable, Stage, hash_key, with_best_isa,
};
use gunbai_engine::envelope::Format;
use gunbai_engine::policy::{BIT, Guide, MOST_SURPRISE, Policy, WIDTH};
use gunbai_engine::{Choice, Engine, Limits, Network, Options};
use gunbai_games::{AnyGame, AnyPosition, Variant, with_position};

use crate::cues::random_positions;

/// Each move's cues, with those of its groups.
#[derive(Default)]
struct Listed {
    groups: std::collections::HashMap<u8, Vec<u16>>,
    moves: Vec<Vec<u16>>,
}

impl MoveObserver for Listed {
    fn group<const N: usize>(&mut self, number: u8, cues: [u16; N]) {
        assert!(self.groups.insert(number, cues.to_vec()).is_none());
    }

    fn next_moves<const N: usize>(&mut self, batch: &MoveBatch<N>) {
        for (groups, cues) in batch.moves() {
            self.moves.push(groups.iter().flat_map(|group| self.groups[group].clone()).chain(cues).collect());
        }
    }
}

fn all_moves<P: Searchable>(position: &P) -> Vec<P::Packed> {
    let mut moves = Vec::new();
    position.generate(Portable, Stage::All, &mut moves);
    moves
}

fn move_cues(position: &AnyPosition, recent: RecentTargets) -> Vec<Vec<u16>> {
    let mut listed = Listed::default();
    with_position!(position, |position| position.move_cues(recent, &all_moves(position), &mut listed));
    listed.moves
}

const GAMES: [Variant; 2] = [Variant::SHOGI, Variant::CHESS_BATTLE];

fn policy_of(position: &AnyPosition) -> &'static Policy {
    Network::built_in(position.spec()).unwrap().policy().unwrap()
}

fn shogi_policy() -> &'static Policy {
    policy_of(&Variant::SHOGI.start())
}

fn surprises(position: &AnyPosition) -> Vec<i32> {
    let mut guide = Guide::new(policy_of(position));
    with_position!(position, |position| {
        let moves = all_moves(position);
        let mut surprises = vec![0; moves.len()];
        with_best_isa!(|isa| guide.surprises(isa, position, [None; 2], &moves, &mut surprises));
        surprises
    })
}

/// Those of random games, and one that no game reaches: without kings, or with a board full of pieces.
fn some_positions(variant: Variant) -> impl Iterator<Item = AnyPosition> {
    let odd = if variant == Variant::SHOGI {
        "9/4p4/9/9/9/9/9/4R4/9 b G 1".to_owned()
    } else {
        format!("**7h**/**8**/12/12/12/{}**CCCCCCCC**/**HCCCCCCC** r", "CCCCCCCCCCCC/".repeat(5))
    };
    random_positions(variant).into_iter().step_by(13).chain([variant.parse_position(&odd).unwrap()])
}

#[test]
fn move_cues_are_in_range_and_the_same_from_either_seat() {
    for (variant, last) in GAMES.into_iter().zip([80, 127]) {
        // In a double check either checker may be the one that is named.
        for position in some_positions(variant).filter(|position| !position.in_check()) {
            let turned = variant.position(&position.setup().rotated(variant.spec())).unwrap();
            let [mut own, mut other] = [(&position, [0, 71]), (&turned, [last, last - 71])]
                .map(|(position, recent)| move_cues(position, recent.map(Some)));
            assert!(own.iter().flatten().all(|&cue| usize::from(cue) < policy_of(&position).rows().len()));
            own.sort();
            other.sort();
            assert_eq!(own, other, "{}", position.text());
        }
    }
}

#[test]
fn move_cues_stay_as_policies_have_learned_them() {
    let digest = |variant| {
        let all = some_positions(variant).flat_map(|position| move_cues(&position, [Some(30), None]));
        all.flatten().fold(0, |digest, cue| hash_key(digest ^ u64::from(cue)))
    };
    assert_eq!(GAMES.map(digest), [13_878_376_534_442_051_978, 16_300_527_124_973_337_091]);
}

#[test]
fn surprises_follow_the_plain_definition() {
    for variant in GAMES {
        let rows: Vec<_> = policy_of(&variant.start()).rows().collect();
        let odds = |cues: &Vec<u16>| {
            let unit = |lane: usize| {
                cues.iter().map(|&cue| i32::from(rows[usize::from(cue)][lane])).sum::<i32>().max(0)
            };
            let logarithm: i32 = (0..WIDTH / 2).map(|lane| unit(lane) - unit(WIDTH / 2 + lane)).sum();
            (f64::from(logarithm) / f64::from(BIT)).exp2()
        };
        for position in some_positions(variant).step_by(5) {
            let odds: Vec<f64> = move_cues(&position, [None; 2]).iter().map(odds).collect();
            let total: f64 = odds.iter().sum();
            for (found, odds) in surprises(&position).into_iter().zip(odds) {
                let exact = ((total / odds).log2() * f64::from(BIT)).min(MOST_SURPRISE.into());
                assert!(
                    (f64::from(found) - exact).abs() < 10.0,
                    "{found} is not {exact} in {}",
                    position.text()
                );
            }
        }
    }
}

#[test]
fn the_built_in_policy_expects_a_fork_of_king_and_rook() {
    let position = Variant::SHOGI
        .parse_position("lnsgkgrnl/9/ppppp1spp/5pp2/9/9/PPPPPPPPP/1B5R1/L1SGKGSNL b Nb 1")
        .unwrap();
    let surprises = surprises(&position);
    let mut ranked: Vec<_> = surprises.iter().zip(position.legal_moves()).collect();
    ranked.sort_by_key(|&(surprise, _)| surprise);
    assert_eq!(position.spec().move_text(ranked[0].1), "N*4c");
}

#[test]
fn a_guided_search_reaches_the_moves_that_its_policy_rejects() {
    // This policy rates every move against the built-in one's advice.
    let built_in = Network::built_in(Variant::SHOGI.spec()).unwrap();
    let reversed = |row: [i8; WIDTH]| std::array::from_fn(|lane| row[(lane + WIDTH / 2) % WIDTH]);
    let policy = Policy::new(&shogi_policy().rows().map(reversed).collect::<Vec<_>>());
    let evaluation = gunbai_engine::Evaluation::File(built_in.clone().with_policy(policy).into());
    let game =
        AnyGame::new(Variant::SHOGI.parse_position("4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1").unwrap());
    let mut engine = Engine::new(Options { hash_mb: 1, evaluation, ..Options::default() });
    let Choice::Play { mv, .. } = engine.think(&game, &Limits::depth(1)).choice else { panic!() };
    assert_eq!(game.spec().move_text(mv), "G*5b");
}

#[test]
fn a_file_keeps_its_policy_and_refuses_one_that_is_too_large() {
    let network = Network::built_in(Variant::SHOGI.spec()).unwrap();
    assert!(Network::from_bytes("a.nnue", &network.to_bytes()).unwrap().policy() == Some(shogi_policy()));

    let bare = network.clone().with_policy(None).to_bytes();
    let mut writer = Format { noun: "network", magic: b"GUNBAINN", version: 3 }.writer();
    writer.bytes(bare[12..bare.len() - 8].iter().copied());
    writer.word(70_000);
    writer.bytes(vec![0; 70_000 * WIDTH]);
    let fault = Network::from_bytes("a.nnue", &writer.seal()).unwrap_err().to_string();
    assert_eq!(fault, "a.nnue: the network is damaged: its policy has too many rows");
}
