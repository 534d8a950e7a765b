//! `gunbai train`.

use std::io::{self, Write};
use std::path::PathBuf;

use gunbai_core::{Kind, Side, Spec};
use gunbai_engine::Network;
use gunbai_engine::nnue::{LANES, MAX_WIDTH};
use gunbai_games::Variant;
use gunbai_train::{Epoch, Event, Fitting, Folder, PolicyEpoch, SelfPlay, Survey, Training, survey};
use indicatif::ProgressBar;

use super::long_run::{GateArgs, begin, describe_judgement, progress_bar, say, thread_count};
use crate::arguments::{self, VariantArg};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai train --dir training --rounds 5
  gunbai train --dir training --variant minishogi --eval hand-made --width 32
  gunbai train --dir training --only self-play --games 10000

Run the same command again to resume. To merge the games of several machines, copy their .shard files into one folder.")]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The folder for shards, networks and progress
    #[arg(long, value_name = "DIR", default_value = "gunbai-training")]
    dir: PathBuf,
    /// Stop when the folder has seen this many rounds of self-play, fitting and match
    #[arg(long, value_name = "N", default_value_t = 10)]
    rounds: u32,
    /// Do one step of a round, once
    #[arg(long, value_name = "STEP")]
    only: Option<Stage>,
    /// What plays until the folder has a best network: `built-in`, `hand-made`, or a network file
    #[arg(long, value_name = "EVAL", default_value = "built-in")]
    eval: String,
    /// Begin from the network of a game with the same board and pieces: a file, or a game that has one built in
    #[arg(long, value_name = "NETWORK", conflicts_with = "eval")]
    start_from: Option<String>,
    /// The threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The new games of a round
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    games: u64,
    /// About how many nodes are searched for each move
    #[arg(long, value_name = "N", default_value_t = SelfPlay::USUAL_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The width of the network, a multiple of 32 [default: the best network's, or else 64]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// The passes over the positions
    #[arg(long, value_name = "N", default_value_t = Fitting::default().epochs, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate [default: 0.0005 from the best network, 0.003 from random weights]
    #[arg(long, value_name = "RATE", value_parser = up_to::<1>)]
    learning_rate: Option<f32>,
    /// How strongly weights are held back, and a piece's on different squares pulled together
    #[arg(long, value_name = "RATE", default_value_t = Fitting::default().weight_decay, value_parser = up_to::<10>)]
    weight_decay: f32,
    /// How far a position's target leans on the next one's, from 0 (its own score) to 1 (the result)
    #[arg(long, value_name = "SHARE", default_value_t = Fitting::default().foresight, value_parser = up_to::<1>)]
    foresight: f32,
    /// Fit from random weights, not from the best network
    #[arg(long)]
    fresh: bool,
    /// Fit only the evaluation, and keep the best network's policy
    #[arg(long)]
    keep_policy: bool,
    /// Use only the newest shards that hold this many positions
    #[arg(long, value_name = "POSITIONS", default_value_t = 50_000_000)]
    window: u64,
    #[command(flatten)]
    gate: GateArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Stage {
    /// Play games into shards
    SelfPlay,
    /// Fit a network to the shards and play its match
    Fit,
    /// Print what the shards say of the game: its results and the worth of its pieces
    Survey,
}

fn width(text: &str) -> Result<usize, String> {
    let width = text
        .parse()
        .ok()
        .filter(|width: &usize| (LANES..=MAX_WIDTH).contains(width) && width.is_multiple_of(LANES));
    width.ok_or_else(|| format!("expected a multiple of {LANES} up to {MAX_WIDTH}"))
}

fn up_to<const MOST: u8>(text: &str) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=MOST.into()).contains(number));
    number.ok_or_else(|| format!("expected a number from 0 to {MOST}"))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let variant = args.variant.load()?;
    let evaluation = arguments::evaluation(&args.eval, variant)?;
    let Args { width, epochs, learning_rate, weight_decay, foresight, .. } = args;
    let training = Training {
        folder: Folder::open(&args.dir, variant)?,
        self_play: SelfPlay { evaluation, nodes: args.nodes, ..SelfPlay::new(variant) },
        games: args.games,
        fitting: Fitting { width, epochs, learning_rate, weight_decay, foresight, ..Fitting::default() },
        fresh: args.fresh,
        keep_policy: args.keep_policy,
        window: args.window,
        gate: args.gate.gate(),
        threads: thread_count(args.threads),
    };
    if let Some(name) = &args.start_from {
        match Variant::named(name).ok().and_then(|game| Network::built_in(game.spec())) {
            Some(network) => training.folder.start_from(network)?,
            None => training.folder.start_from(&Network::load(name)?)?,
        }
    }
    let bar = progress_bar()?;
    let listener = |event| show(event, &bar, epochs);
    let result = match args.only {
        None => training.run(args.rounds, &listener),
        Some(Stage::SelfPlay) => training.play(args.games, &listener),
        Some(Stage::Fit) => training.improve(&listener),
        Some(Stage::Survey) => {
            let findings = survey(variant, &training.newest_shards(&listener)?)?;
            return Ok(io::stdout().write_all(describe(&findings, variant.spec()).as_bytes())?);
        }
    };
    bar.finish_and_clear();
    result?;
    let best = training.folder.best_path();
    if best.exists() {
        writeln!(io::stdout(), "best network: {}", best.display())?;
    }
    Ok(())
}

fn show(event: Event, bar: &ProgressBar, epochs: u32) {
    let say = |line: String| say(bar, &line);
    let begin = |name, length, detail: String| begin(bar, name, length, &detail);
    match event {
        Event::Round(number) => say(format!("round {number}")),
        Event::Skipped(error) => say(format!("skipped {error}")),
        Event::SelfPlay(games) => begin("self-play", games, format!("{games} games")),
        Event::Game => bar.inc(1),
        Event::Fit(positions) => begin("fit", epochs.into(), format!("{positions} positions")),
        Event::Epoch(Epoch { number, training_loss, held_out_loss }) => {
            bar.set_position(number.into());
            let training = training_loss.map_or(String::new(), |loss| format!(", training loss {loss:.5}"));
            say(format!("  epoch {number}: held-out loss {held_out_loss:.5}{training}"));
        }
        Event::PolicyEpoch(PolicyEpoch { number, surprise, hits }) => {
            let hits = 100.0 * hits;
            say(format!(
                "  policy, epoch {number}: held-out surprise {surprise:.3} bits, {hits:.1}% ranked first"
            ));
        }
        Event::Fitted(path, error) => {
            say(format!("  saved {}; quantising moved its scores by {error:.1} on average", path.display()))
        }
        Event::Match(games) => begin("match", games, format!("up to {games} games")),
        Event::Judged(judgement, best) => {
            let fate = if best.is_some() { "it is now the best" } else { "the old one stays" };
            say(format!("  the new network scored {}; {fate}", describe_judgement(judgement)));
        }
    }
}

fn describe(survey: &Survey, spec: &Spec) -> String {
    let [lost, drawn, won] = survey.results.map(|count| count as f64);
    let games = lost + drawn + won;
    let first = spec.side_name(Side::First);
    let mut text = format!(
        "games: {games}\n{first} scores: {:.1}%\ndraws: {:.1}%\n",
        100.0 * (won + drawn / 2.0) / games,
        100.0 * drawn / games
    );
    let mut list = |values: &[(Kind, i32)], place: &str| {
        text.extend(
            values.iter().map(|&(kind, value)| format!("{}{place}: {value}\n", spec.piece(kind).name)),
        );
    };
    list(&survey.on_board, "");
    list(&survey.in_hand, " in hand");
    text
}
