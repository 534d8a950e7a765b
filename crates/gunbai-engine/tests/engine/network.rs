use gunbai_core::isa::Portable;
use gunbai_core::{Piece, Position, Side, Stage};
use gunbai_engine::nnue::{ACTIVATION_UNIT, Evaluator, Features, Kernel, OUTPUT_UNIT, Weights};
use gunbai_engine::{Network, Score, random_opening};
use gunbai_games::{AnyGame, AnyPosition, Concrete, Variant, with_position};

const WIDTH: usize = 96;

fn random_weights(variant: Variant) -> Weights {
    let mut random = fastrand::Rng::with_seed(7);
    let mut numbers = |count: usize, limit: i16| (0..count).map(|_| random.i16(-limit..=limit)).collect();
    let features = numbers(Features::of(variant.spec()).count() * WIDTH, 40);
    Weights { features, biases: numbers(WIDTH, 200), output: numbers(2 * WIDTH, 127), output_bias: 1_234 }
}

/// The definition of the network, with nothing incremental about it.
fn plain_score(weights: &Weights, position: &AnyPosition) -> i32 {
    let mut total = 0;
    for (side, output) in [position.turn(), !position.turn()].into_iter().zip(weights.output.chunks(WIDTH)) {
        let mut sums = weights.biases.clone();
        Features::of(position.spec()).visit(position, side, |feature| {
            sums.iter_mut()
                .zip(&weights.features[feature * WIDTH..])
                .for_each(|(sum, weight)| *sum += weight);
        });
        let squares = sums.iter().map(|&sum| i32::from(sum).clamp(0, ACTIVATION_UNIT).pow(2));
        total += squares.zip(output).map(|(square, &weight)| square * i32::from(weight)).sum::<i32>();
    }
    (total / ACTIVATION_UNIT + weights.output_bias) * Score::SCALE / (ACTIVATION_UNIT * OUTPUT_UNIT)
}

/// Walks up and down random lines, evaluating only now and then, as the search does.
fn walk<P: Concrete>(start: &P, weights: &Weights, kernel: Kernel) {
    let network = Network::new("any", weights).unwrap();
    let mut evaluator = Evaluator::new(&network, start).with_kernel(kernel);
    let mut random = fastrand::Rng::with_seed(11);
    let mut line = vec![start.clone()];
    for _ in 0..300 {
        let mut position = line[line.len() - 1].clone();
        if random.bool() {
            let expected = plain_score(weights, &position.clone().into());
            assert_eq!(evaluator.evaluate(Portable, &position), expected, "{kernel:?} {}", position.text());
        }
        let mut moves = Vec::new();
        position.generate(Portable, Stage::All, &mut moves);
        if moves.is_empty() || (line.len() > 1 && random.u8(..4) == 0) {
            line.pop();
            evaluator.unmake();
            continue;
        }
        if !position.in_check() && random.u8(..10) == 0 {
            position.pass(Portable);
            evaluator.pass();
        } else {
            evaluator.make(Portable, &mut position, moves[random.usize(..moves.len())]);
        }
        line.push(position);
    }
}

#[test]
fn every_kernel_updates_to_the_plain_value_in_every_game() {
    for variant in Variant::built_in() {
        let weights = random_weights(variant);
        for kernel in Kernel::available() {
            with_position!(&variant.start(), |start| walk(start, &weights, kernel));
        }
    }
}

#[test]
fn the_board_turned_round_has_the_same_score() {
    for variant in [Variant::SHOGI, Variant::CHESS_BATTLE] {
        let weights = random_weights(variant);
        let game =
            random_opening(&AnyGame::new(variant.start()), 60, &mut fastrand::Rng::with_seed(2)).unwrap();
        let turned = variant.position(&game.position().setup().rotated(variant.spec())).unwrap();
        assert_eq!(plain_score(&weights, game.position()), plain_score(&weights, &turned));
    }
}

#[test]
fn a_file_round_trips_and_any_damage_is_refused_by_name() {
    let network = Network::new("shogi", &random_weights(Variant::SHOGI)).unwrap();
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes("a.nnue", &bytes).unwrap(), network);
    assert!(network.fits(Variant::SHOGI.spec()) && !network.fits(Variant::CHESS_BATTLE.spec()));

    let fault = |bytes: &[u8]| Network::from_bytes("a.nnue", bytes).unwrap_err().to_string();
    let changed = |index: usize| [&bytes[..index], &[bytes[index] ^ 2], &bytes[index + 1..]].concat();
    assert_eq!(fault(&changed(5_000)), "a.nnue: the network is damaged: its checksum does not match");
    assert_eq!(
        fault(&changed(8)),
        "a.nnue: the network has format version 3, and this release reads up to 1"
    );
    assert_eq!(fault(b"hello"), "a.nnue: not a Gunbai network");
    for length in 0..40 {
        assert!(fault(&bytes[..length]).starts_with("a.nnue: "));
    }
}

#[test]
fn the_built_in_networks_miss_their_strongest_piece() {
    for (variant, strongest) in [(Variant::SHOGI, "R"), (Variant::CHESS_BATTLE, "B")] {
        let network = Network::built_in(variant.spec()).unwrap();
        let score = |position: &AnyPosition| {
            with_position!(position, |position| Evaluator::new(network, position)
                .evaluate(Portable, position))
        };
        let mut setup = variant.start().setup();
        let piece = Piece { side: Side::First, kind: variant.spec().kind_of(strongest).unwrap() };
        setup.board.iter_mut().filter(|found| **found == Some(piece)).for_each(|found| *found = None);
        let (whole, without) = (score(&variant.start()), score(&variant.position(&setup).unwrap()));
        assert!(whole.abs() < 200 && without < -300, "{}: {whole} {without}", variant.name());
    }
    assert!(Network::built_in(Variant::SHAKHBOI.spec()).is_none());
}
