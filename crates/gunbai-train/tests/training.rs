//! Training from nothing, on a game small enough to learn in seconds.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use gunbai_core::Position;
use gunbai_engine::nnue::{Features, Weights};
use gunbai_engine::{Evaluation, Network, Options};
use gunbai_games::Variant;
use gunbai_train::{
    Event, Fitting, Folder, Gate, SelfPlay, Shard, TrainError, Training, Tuning, play_shard, survey,
};

fn self_play(variant: Variant, games: u32) -> SelfPlay {
    SelfPlay { evaluation: Evaluation::HandMade, nodes: 40, games, ..SelfPlay::new(variant) }
}

fn training(path: &Path, games: u64) -> Training {
    let variant = Variant::named("minishogi").unwrap();
    Training {
        folder: Folder::open(path, variant).unwrap(),
        self_play: self_play(variant, 50),
        games,
        fitting: Fitting { width: Some(32), epochs: 4, learning_rate: Some(0.02), ..Fitting::default() },
        fresh: false,
        keep_policy: false,
        window: u64::MAX,
        gate: Gate { move_time: Duration::ZERO, most_pairs: 2 },
        threads: 2,
    }
}

fn add_shards(training: &Training, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        training.folder.save_shard(seed, &training.self_play.play(seed, &mut |_| true).unwrap()).unwrap();
    }
}

fn events_of(work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> Result<(), TrainError>) -> Vec<Event> {
    let events = Mutex::new(Vec::new());
    work(&|event| events.lock().unwrap().push(event)).unwrap();
    events.into_inner().unwrap()
}

#[test]
fn a_tiny_network_learns_from_nothing_and_survives_quantisation() {
    let folder = tempfile::tempdir().unwrap();
    let training = training(folder.path(), 0);
    add_shards(&training, 0..16);
    let events = events_of(|listener| training.improve(listener));

    let losses: Vec<f64> = events
        .iter()
        .filter_map(|event| if let Event::Epoch(epoch) = event { Some(epoch.held_out_loss) } else { None })
        .collect();
    assert!(losses.len() == 5 && losses[4] < 0.6 * losses[0], "{losses:?}");
    let Some(Event::Fitted(path, error)) = events.iter().find(|event| matches!(event, Event::Fitted(..)))
    else {
        panic!("{events:?}")
    };
    assert!(*error > 0.0 && *error < 25.0, "the quantised network is {error} centipawns off");
    assert!(Network::load(path).unwrap().fits(training.self_play.variant.spec()));
    let Some(Event::Judged(judgement, best)) = events.last() else { panic!("{events:?}") };
    // Four games prove nothing, whoever wins them.
    assert_eq!((judgement.tally.games(), judgement.passed, best), (4, None, &None));
    assert!(!training.folder.best_path().exists());

    let findings = survey(training.self_play.variant, &training.newest_shards(&|_| {}).unwrap()).unwrap();
    assert_eq!(findings.results.iter().sum::<u64>(), 800);
    assert!(findings.in_hand.iter().all(|&(_, value)| value > 0), "{findings:?}");
}

#[test]
fn a_shogi_network_comes_with_a_policy_that_has_learned_from_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut training = Training {
        folder: Folder::open(folder.path(), Variant::SHOGI).unwrap(),
        self_play: self_play(Variant::SHOGI, 30),
        ..training(folder.path(), 0)
    };
    (training.gate.most_pairs, training.fitting.learning_rate) = (0, Some(0.004));
    add_shards(&training, 0..1);
    let surprises: Vec<f64> = events_of(|listener| training.improve(listener))
        .iter()
        .filter_map(|event| if let Event::PolicyEpoch(epoch) = event { Some(epoch.surprise) } else { None })
        .collect();
    assert!(surprises.len() == 4 && surprises[3] < surprises[0] - 0.1, "{surprises:?}");
    assert!(Network::load(training.folder.candidate_path()).unwrap().policy().is_some());
}

#[test]
fn a_fit_goes_on_from_the_checkpoint_of_its_parent() {
    let folder = tempfile::tempdir().unwrap();
    let mut training = training(folder.path(), 0);
    (training.gate.most_pairs, training.fitting.epochs) = (0, 1);
    add_shards(&training, 0..2);
    let first_and_last_loss = |training: &Training| {
        let events = events_of(|listener| training.improve(listener));
        let mut losses = events.iter().filter_map(|event| {
            if let Event::Epoch(epoch) = event { Some(epoch.held_out_loss) } else { None }
        });
        (losses.next().unwrap(), losses.next_back().unwrap())
    };
    let (_, reached) = first_and_last_loss(&training);
    fs::copy(training.folder.candidate_path(), training.folder.best_path()).unwrap();
    assert_eq!(first_and_last_loss(&training).0, reached);
    // The checkpoint is now another network's, so the rounded weights must do.
    let rounded = first_and_last_loss(&training).0;
    assert!(rounded != reached && (rounded - reached).abs() < 0.01, "{rounded} {reached}");
}

#[test]
fn a_parent_that_lacks_the_latest_cues_gains_them_and_may_keep_its_policy() {
    let (folder, spec) = (tempfile::tempdir().unwrap(), Variant::SHOGI.spec());
    let mut training = Training {
        folder: Folder::open(folder.path(), Variant::SHOGI).unwrap(),
        self_play: self_play(Variant::SHOGI, 4),
        keep_policy: true,
        ..training(folder.path(), 0)
    };
    (training.gate.most_pairs, training.fitting.width, training.fitting.epochs) = (0, None, 1);
    add_shards(&training, 0..1);
    let built_in = Network::built_in(spec).unwrap();
    let mut weights = built_in.weights();
    let former = 4_966 * weights.biases.len();
    weights.features.truncate(former);
    let parent = Network::new("shogi", &weights).unwrap().with_policy(built_in.policy().cloned());
    training.folder.start_from(&parent).unwrap();
    training.improve(&|_| {}).unwrap();
    let fitted = Network::load(training.folder.candidate_path()).unwrap();
    assert_eq!(fitted.feature_count(), Features::of(spec).count());
    assert!(fitted.weights().features[former..].iter().any(|&weight| weight != 0));
    assert!(fitted.policy() == built_in.policy());
}

#[test]
fn a_network_that_cannot_play_fails_the_gate_and_its_opponent_passes() {
    let variant = Variant::named("minishogi").unwrap();
    let blind = Weights {
        features: vec![0; 32 * Features::of(variant.spec()).count()],
        biases: vec![0; 32],
        output: vec![0; 64],
        output_bias: 0,
    };
    let blind = Evaluation::File(Network::new(variant.name(), &blind).unwrap().into());
    let [blind, sighted] =
        [blind, Evaluation::HandMade].map(|evaluation| Options { evaluation, ..Options::default() });
    let gate = Gate { move_time: Duration::ZERO, most_pairs: 500 };
    let passed = |players| gate.judge(variant, players, 2, &|| ()).unwrap().passed;
    assert_eq!(
        (passed([blind.clone(), sighted.clone()]), passed([sighted, blind])),
        (Some(false), Some(true))
    );
}

#[test]
fn tuning_resumes_and_leaves_a_damaged_file_alone() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), Variant::named("minishogi").unwrap());
    let file = folder.path().join("minishogi.tuning");
    let folder = Folder::open(folder.path(), variant).unwrap();
    let tuning = Tuning { variant, evaluation: Evaluation::HandMade, nodes: 100 };
    assert_eq!(tuning.run(&folder, 3, 2, &|_| {}).unwrap().trials, 3);
    let seen = Mutex::new(Vec::new());
    tuning.run(&folder, 5, 2, &|estimate| seen.lock().unwrap().push(estimate.trials)).unwrap();
    assert_eq!(seen.into_inner().unwrap(), [4, 5]);

    fs::write(&file, "gunbai-tuning 2").unwrap();
    assert!(matches!(tuning.run(&folder, 9, 1, &|_| {}), Err(TrainError::Tuning(_))));
    assert_eq!(fs::read_to_string(&file).unwrap(), "gunbai-tuning 2");
}

#[test]
fn a_run_resumes_with_the_shards_that_it_finds() {
    let folder = tempfile::tempdir().unwrap();
    let training = training(folder.path(), 120);
    // What a kill in mid-round and a bad copy leave behind, beside another game's shard.
    add_shards(&training, 0..2);
    fs::write(folder.path().join("torn.shard"), &play_shard(&training.self_play, 9)[..100]).unwrap();
    fs::write(folder.path().join("other.shard"), play_shard(&self_play(Variant::SHOGI, 1), 9)).unwrap();

    let events = events_of(|listener| training.run(1, listener));
    assert!(matches!(events[..2], [Event::Round(1), Event::SelfPlay(20)]), "{events:?}");
    let skipped = |event: &Event| matches!(event, Event::Skipped(error) if error.to_string().contains("torn.shard: the shard is damaged"));
    assert!(events.iter().any(skipped));
    assert!(events_of(|listener| training.run(1, listener)).is_empty());
    assert!(matches!(
        events_of(|listener| training.run(2, listener))[..2],
        [Event::Round(2), Event::SelfPlay(120)]
    ));
}

#[test]
fn a_related_games_network_starts_a_folder_and_never_replaces_its_best() {
    let path = tempfile::tempdir().unwrap();
    let [battle, shogi] =
        [Variant::CHESS_BATTLE, Variant::SHOGI].map(|game| Network::built_in(game.spec()).unwrap());
    let folder = Folder::open(path.path(), Variant::SHAKHBOI).unwrap();
    assert!(matches!(folder.start_from(shogi), Err(TrainError::Unrelated(..))));
    folder.start_from(battle).unwrap();
    let other = Weights { output_bias: 7, ..battle.weights() };
    folder.start_from(&Network::new("chess-battle", &other).unwrap()).unwrap();
    let best = Network::load(folder.best_path()).unwrap();
    assert!(best.fits(Variant::SHAKHBOI.spec()) && best.weights() == battle.weights());
}

#[test]
fn an_empty_folder_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(training(folder.path(), 0).improve(&|_| {}), Err(TrainError::TooFewPositions)));
}

fn assert_replays(shard: &Shard) {
    let variant = Variant::named(&shard.variant).unwrap();
    assert!(shard.positions() > 0);
    for game in &shard.games {
        let mut position = variant.parse_position(&game.start).unwrap();
        game.plies.iter().for_each(|&(mv, _)| position.play(mv).unwrap());
    }
}

#[test]
fn a_seed_gives_one_shard_whose_games_replay() {
    for variant in Variant::built_in() {
        let self_play = self_play(variant, 1);
        let bytes = play_shard(&self_play, 1);
        assert_eq!(bytes, play_shard(&self_play, 1));
        assert_replays(&Shard::from_bytes(&bytes).unwrap());
    }
}

#[test]
fn files_of_format_version_1_still_open() {
    let shard = Shard::from_bytes(include_bytes!("fixtures/version-1.shard")).unwrap();
    assert_eq!((shard.variant.as_str(), shard.games.len()), ("chess-battle", 1));
    assert_replays(&shard);
}
