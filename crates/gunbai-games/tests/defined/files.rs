//! Reading definitions: extending, faults, limits, and the data folder.

use std::fs;

use gunbai_core::Position;
use gunbai_games::{Variant, variant_files, variants_dir};

use crate::{move_texts, random_move};

const VERSION_1: &str = include_str!("../fixtures/version-1.toml");

fn fault(text: &str) -> String {
    Variant::from_definition(text).unwrap_err().to_string()
}

#[test]
fn every_built_in_game_is_found_by_its_name() {
    for (variant, name) in Variant::built_in().into_iter().zip(Variant::built_in_names()) {
        assert_eq!((variant.name(), Variant::named(name)), (name, Ok(variant)));
        assert_eq!(Variant::of(&variant.start()), variant);
        assert!(variant.is_built_in() && !variant.description().is_empty());
        let copy = Variant::from_definition(variant.source()).unwrap();
        assert_eq!(move_texts(&copy.start()), move_texts(&variant.start()));
    }
    assert!(Variant::named("chusogi").unwrap_err().to_string().contains("did you mean `chushogi`?"));
}

/// The library stores keys, so they are part of the format.
#[test]
fn a_version_1_file_means_what_it_did() {
    let start = Variant::from_definition(VERSION_1).unwrap().start();
    assert_eq!((start.perft(1), start.perft(4), start.key()), (13, 67_683, 15_205_413_265_043_985_770));
}

#[test]
fn a_stored_definition_gives_the_same_game() {
    let quotes = "extends = 'chushogi'\ntitle = 'Say \"hi\" \\ ＜b＞'\npieces.K.name = \"it's\"";
    for text in [VERSION_1, quotes, "extends = 'minishogi'", "extends = 'shakhboi'"] {
        let variant = Variant::from_definition(text).unwrap();
        let stored = variant.definition().unwrap();
        assert!(!stored.contains("extends"));
        assert_eq!(Variant::from_definition(stored), Ok(variant));
    }
}

#[test]
fn a_fault_has_its_line_its_cause_and_the_likely_key() {
    for (change, expected) in [
        ("titel = 'x'", "2: unknown key `titel`; did you mean `title`?"),
        ("[promotion]\nrank = 2", "3: unknown key `rank` in `promotion`; did you mean `ranks`?"),
        (
            "[pieces.G]\nmoves = [\n{ step = 'all' },\n{ slide = 'all', rnage = 2 }]",
            "5: unknown key `rnage` in `moves`; did you mean `range`?",
        ),
        ("pieces.G.moves = [{ step = 'foward' }]", "2: `step` cannot be `foward`; did you mean `forward`?"),
        ("pieces.G.moves = [{ step = 'all', range = 2 }]", "2: `range` does not go with `step`"),
        ("pieces.G.moves = [{ like = '+P' }]", "`G` is defined by way of itself"),
        ("pieces.G.moves = [{ leap = [0, 0] }]", "2: this leap leads nowhere"),
        ("pieces.G.moves = [{ leap = [1, 4], route = 2 }]", "2: no route of 2 steps"),
        ("pieces.G.cannot_take = ['Z']", "2: `cannot_take` names `Z`, but the pieces are K R B"),
        ("pieces.Q = { name = 'queen' }", "2: `moves` is missing from `Q`"),
        ("pieces.q = {}", "2: `q` cannot name a piece"),
        ("pieces.'+S'.royal = true", "needs `by = \"capture\"`"),
        ("board.files = 17", "2: `files` must be a whole number from 1 to 16"),
        ("board.files = 99999999999999999999", "2: `files` must be a whole number"),
        ("\nstart = '9/9 b - 1'", "3: `start`: malformed position"),
        ("name = 'My Game'", "2: the name `My Game` must be lower-case"),
        ("version = 2\nnovelty = 1", "2: the definition has version 2, and this Gunbai reads up to 1"),
        ("title = Shogi", "2: not TOML"),
    ] {
        let message = fault(&format!("extends = 'shogi'\n{change}"));
        assert!(message.contains(expected), "{change}: {message}");
    }
    assert!(fault("extends = 'shoji'").ends_with("did you mean `shogi`?"));
    assert!(fault("extends = 'other.toml'").contains("only a file can extend another file"));
}

#[test]
fn a_definition_past_the_limits_is_refused() {
    assert!(fault(&"# padding\n".repeat(7000)).contains("at most 64 KB"));
    assert!(fault(&format!("title = {}", "[".repeat(5000))).contains("not TOML"));
    let rider = |(letter, index): (char, usize)| {
        let (far, from) = (index / 2 + 1, ["light", "dark"][index % 2]);
        let leap = |aside| format!("{{ leap = [{aside}, {far}], range = 2, from = '{from}' }},");
        format!("{letter} = {{ name = 'rider', moves = [{}] }}\n", (1..=15).map(leap).collect::<String>())
    };
    let pieces: String = ('A'..='Z').zip(0..).map(rider).collect();
    let board = format!("start = '{} b'\nboard = {{ files = 16, ranks = 16 }}", ["16"; 16].join("/"));
    assert!(fault(&format!("{board}\n[pieces]\n{pieces}")).contains("too many different ways"));
}

#[test]
fn a_damaged_definition_is_refused_or_can_be_played() {
    const VALUES: [&str; 10] = ["0", "1", "16", "-1", "false", "true", "[]", "{}", "\"K\"", "\"+P\""];
    let mut random = fastrand::Rng::with_seed(3);
    let values: Vec<usize> = VERSION_1.match_indices("= ").map(|(at, _)| at + 2).collect();
    let mut played = 0;
    for _ in 0..400 {
        let at = *random.choice(&values).unwrap();
        let end = at + VERSION_1[at..].find(['\n', ',', '}']).unwrap();
        let text = format!("{}{}{}", &VERSION_1[..at], random.choice(VALUES).unwrap(), &VERSION_1[end..]);
        let Ok(variant) = Variant::from_definition(&text) else { continue };
        let mut position = variant.start();
        for _ in 0..30 {
            let Some(mv) = random_move(&position, &mut random) else { break };
            position.play(mv).unwrap();
        }
        played += 1;
    }
    assert!(played > 20);
}

#[test]
fn a_data_folder_lists_its_games_and_its_faults() {
    let data = tempfile::tempdir().unwrap();
    assert!(variant_files(data.path()).is_empty());
    let folder = variants_dir(data.path());
    fs::create_dir(&folder).unwrap();
    for (name, text) in [
        ("A Deep Zone.toml", "\u{feff}extends = 'shogi'\r\npromotion.ranks = 4\r\n"),
        ("b.toml", "extends = 'A Deep Zone.toml'\ndrops = false"),
        ("c.toml", "extends = 'c.toml'"),
        ("d.toml", "extends = 'shogi'\nname = 'b'"),
        ("shogi.toml", Variant::SHOGI.source()),
        ("notes.txt", "not a game"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let games: Vec<_> = variant_files(data.path()).into_iter().map(|file| file.variant).collect();
    let [Ok(deep), Ok(dry), Err(circle), Err(taken), Ok(copy)] = &games[..] else { panic!("{games:?}") };
    assert_eq!([deep, dry, copy].map(|game| game.name()), ["a-deep-zone", "b", "shogi-custom"]);
    assert_eq!((dry.spec().promotion_ranks, dry.spec().has_hands()), (4, false));
    assert!(circle.to_string().contains("c.toml:1: files extend each other in a circle"));
    assert!(taken.to_string().contains("the name `b` is taken"));
    assert_eq!(Variant::load(folder.join("b.toml").to_str().unwrap()), Ok(*dry));
    drop(data);
    assert_eq!(Variant::from_definition(dry.definition().unwrap()), Ok(*dry));
}
