use gunbai_core::isa::Portable;
use gunbai_core::{Piece, Position, Searchable, Side, Square, Stage};
use gunbai_engine::envelope::Format;
use gunbai_engine::nnue::{
    ACTIVATION_UNIT, Evaluator, FeatureIndexer, Features, Kernel, OUTPUT_UNIT, Weights,
};
use gunbai_engine::{Network, Score, random_opening};
use gunbai_games::{AnyGame, AnyPosition, Concrete, Variant, with_position};

use crate::cues::cues;

/// Seven blocks, which the kernels take as four, two and one.
const WIDTH: usize = 224;

fn random_weights(variant: Variant) -> Weights {
    let mut random = fastrand::Rng::with_seed(7);
    let mut numbers = |count: usize, limit: i16| (0..count).map(|_| random.i16(-limit..=limit)).collect();
    let features = numbers(Features::of(variant.spec()).count() * WIDTH, 40);
    Weights { features, biases: numbers(WIDTH, 200), output: numbers(2 * WIDTH, 127), output_bias: 1_234 }
}

/// The numbering of the features, on which stored networks depend.
fn plain_features(position: &AnyPosition, side: Side) -> Vec<usize> {
    let spec = position.spec();
    let (width, height) = (i32::from(spec.width), i32::from(spec.height));
    let stride = width * height + 49 + if spec.has_hands() { 18 } else { 0 };
    let first = |piece: Piece| (2 * i32::from(piece.kind.0) + i32::from(piece.side != side)) * stride;
    let from_seat = |square: Square| {
        let (column, row) = (i32::from(square.column()), i32::from(square.row()));
        if side == Side::First { (column, row) } else { (width - 1 - column, height - 1 - row) }
    };
    let king = with_position!(position, |position| {
        spec.squares().find(|&square| Some(position.cell(square)) == position.king_cell(side))
    });
    let mirrored = !spec.checkered && king.is_some_and(|king| 2 * from_seat(king).0 >= width);
    let seen = |square| {
        let (column, row) = from_seat(square);
        (if mirrored { width - 1 - column } else { column }, row)
    };
    let mut features = Vec::new();
    for (square, piece) in position.setup().pieces() {
        let (column, row) = seen(square);
        features.push(first(piece) + row * width + column);
        let offset = king.map(seen).map(|king| (column - king.0, row - king.1));
        if let Some((across @ -3..=3, down @ -3..=3)) = offset {
            features.push(first(piece) + width * height + 7 * (down + 3) + across + 3);
        }
    }
    for piece in
        Side::BOTH.into_iter().flat_map(|side| spec.hand_order.iter().map(move |&kind| Piece { side, kind }))
    {
        let held = i32::from(position.in_hand(piece.side, piece.kind)).min(18);
        features.extend((0..held).map(|nth| first(piece) + width * height + 49 + nth));
    }
    let first_cue = 2 * spec.pieces.len() * stride as usize;
    let cues = cues(position, side).into_iter().map(|cue| first_cue + cue as usize);
    features.into_iter().map(|feature| feature as usize).chain(cues).collect()
}

/// The definition of the network, with nothing incremental about it.
fn plain_score(weights: &Weights, position: &AnyPosition) -> i32 {
    let mut total = 0;
    for (side, output) in [position.turn(), !position.turn()].into_iter().zip(weights.output.chunks(WIDTH)) {
        let mut sums = weights.biases.clone();
        for feature in plain_features(position, side) {
            let row = weights.features.get(feature * WIDTH..).unwrap_or_default();
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
        }
        let squares = sums.iter().map(|&sum| i32::from(sum).clamp(0, ACTIVATION_UNIT).pow(2));
        total += squares.zip(output).map(|(square, &weight)| square * i32::from(weight)).sum::<i32>();
    }
    (total / ACTIVATION_UNIT + weights.output_bias) * Score::SCALE / (ACTIVATION_UNIT * OUTPUT_UNIT)
}

/// Walks up and down random lines, evaluating only now and then, as the search does.
fn walk<P: Concrete>(start: &P, network: &Network, kernel: Kernel) {
    let weights = &network.weights();
    let mut evaluator = Evaluator::new(network, start).with_kernel(kernel);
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
        let network = Network::new("any", &random_weights(variant)).unwrap();
        for kernel in Kernel::available() {
            with_position!(&variant.start(), |start| walk(start, &network, kernel));
        }
    }
}

#[test]
fn the_trainer_sees_the_same_features() {
    for variant in Variant::built_in() {
        let game =
            random_opening(&AnyGame::new(variant.start()), 4, &mut fastrand::Rng::with_seed(2)).unwrap();
        let (position, mut seen) = (game.position(), Vec::new());
        let [mover_count, _] =
            with_position!(position, |own| FeatureIndexer::new(own).list(Portable, own, &mut seen));
        let (mover, other) = seen.split_at_mut(mover_count);
        for (side, seen) in [(position.turn(), mover), (!position.turn(), other)] {
            let mut expected: Vec<u32> =
                plain_features(position, side).into_iter().map(|it| it as u32).collect();
            expected.sort_unstable();
            seen.sort_unstable();
            assert_eq!(seen, expected, "{}", variant.name());
        }
    }
}

#[test]
fn networks_of_earlier_format_versions_play_on_without_a_policy_or_cues() {
    for (version, variant, feature_count) in
        [(1, Variant::SHOGI, 4_144), (1, Variant::CHESS_BATTLE, 2_702), (2, Variant::SHOGI, 4_966)]
    {
        let mut weights = random_weights(variant);
        weights.features.truncate(feature_count * WIDTH);
        let mut writer = Format { noun: "network", magic: b"GUNBAINN", version }.writer();
        writer.text(variant.name());
        writer.word(feature_count as u32);
        writer.word(WIDTH as u32);
        let numbers = weights.features.iter().chain(&weights.biases).chain(&weights.output);
        writer.bytes(numbers.flat_map(|number| number.to_le_bytes()));
        writer.word(weights.output_bias as u32);
        let network = Network::from_bytes("old.nnue", &writer.seal()).unwrap();
        assert!(network.fits(variant.spec()) && network.policy().is_none() && network.weights() == weights);
        with_position!(&variant.start(), |start| walk(start, &network, Kernel::best()));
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
    let changed = |index: usize| [&bytes[..index], &[bytes[index] ^ 1], &bytes[index + 1..]].concat();
    assert_eq!(fault(&changed(5_000)), "a.nnue: the network is damaged: its checksum does not match");
    assert_eq!(
        fault(&changed(9)),
        "a.nnue: the network has format version 259, and this release reads up to 3"
    );
    assert_eq!(fault(b"hello"), "a.nnue: not a Gunbai network");
    for length in 0..40 {
        assert!(fault(&bytes[..length]).starts_with("a.nnue: "));
    }
}

#[test]
fn the_built_in_networks_miss_their_strongest_piece() {
    for (variant, strongest) in
        [(Variant::SHOGI, "R"), (Variant::CHESS_BATTLE, "B"), (Variant::SHAKHBOI, "B")]
    {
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
    assert!(Network::built_in(Variant::named("minishogi").unwrap().spec()).is_none());
}
