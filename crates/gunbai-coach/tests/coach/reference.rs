//! Amateur games with the names that another program gave them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gunbai_coach::{NameKind, Names, Style};
use gunbai_core::{Position, Side};
use gunbai_games::{AnyGame, Variant};

use crate::repertoire::Player;

/// A Japanese name belongs to a family if it contains the family's.
const FAMILIES: [&str; 9] =
    ["美濃", "穴熊", "銀冠", "中飛車", "四間飛車", "三間飛車", "向かい飛車", "角換わり", "右玉"];

/// Each game, with each side's labels.
fn named_games() -> Vec<(AnyGame, [String; 2])> {
    let folder = std::env::var_os("GUNBAI_DATA").expect("GUNBAI_DATA names the reference data's folder");
    let text = std::fs::read_to_string(PathBuf::from(folder).join("named-games.tsv")).unwrap();
    let row = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        let game = Variant::SHOGI.parse_game(&format!("startpos moves {}", fields[2])).unwrap();
        (game, [fields[0].to_owned(), fields[1].to_owned()])
    };
    text.lines().skip(1).map(row).collect()
}

fn in_family(japanese: &str, family: &str) -> bool {
    japanese.contains(family) && !japanese.contains("右四間")
}

/// The odd rows were open to view while the definitions were written, and the even rows were not.
#[test]
#[ignore = "reads the reference data"]
fn reference_names_agree_with_a_second_opinion() {
    // For each half and family: the labels that both gave, theirs, and ours.
    let mut counts = [[[0; 3]; FAMILIES.len()]; 2];
    for (row, (game, labels)) in named_games().iter().enumerate() {
        let names = Names::of(game);
        for side in Side::BOTH {
            for (family, count) in FAMILIES.iter().zip(&mut counts[row % 2]) {
                let theirs = labels[side.index()].split(',').any(|label| in_family(label, family));
                let ours = names.earned(side).iter().any(|earned| in_family(&earned.name.japanese, family));
                for (count, counts) in count.iter_mut().zip([theirs && ours, theirs, ours]) {
                    *count += u32::from(counts);
                }
                if theirs != ours && row % 2 == 0 {
                    println!(
                        "game {}, {side:?}: {family} is {}",
                        row + 1,
                        if ours { "ours" } else { "theirs" }
                    );
                }
            }
        }
    }
    let total = |counts: &[[u32; 3]]| [0, 1, 2].map(|index| counts.iter().map(|it| it[index]).sum::<u32>());
    for (half, counts) in ["odd", "even"].iter().zip(&counts) {
        println!("{half} games, [both, theirs, ours]: {:?}", total(counts));
    }
    let [both, theirs, ours] = total(counts.as_flattened());
    assert!(both * 10 >= theirs * 9 && both * 10 >= ours * 9, "{both} of their {theirs} and our {ours}");
}

/// The node limit of every search in the games below.
const NODES: u64 = 2_000;

/// The names of a game in which `style` has `side`. The other side plays a person's moves for 16 plies, as
/// far as they are legal, and then the engine takes over at the same level. It ends at ply 50, or once
/// the opening that `style` names and a castle are there.
fn against_a_person(human: &AnyGame, side: Side, style: Style, level: u8, seed: u64) -> Names {
    let mut game = AnyGame::new(Variant::SHOGI.start());
    let (mut ours, mut theirs) = (Player::new(style, level, seed), Player::new(Style::None, level, seed));
    loop {
        let (names, ply) = (Names::of(&game), game.moves().len());
        let has_opening = style.name().is_some_and(|name| names.has(side, &name.id));
        if ply == 50 || (has_opening && names.castle(side).is_some()) {
            return names;
        }
        let moved = if game.position().turn() == side {
            ours.play(&mut game, NODES)
        } else {
            let scripted = human.moves().get(ply).filter(|_| ply < 16);
            scripted.is_some_and(|&mv| game.replay(mv).is_ok()) || theirs.play(&mut game, NODES)
        };
        if !moved {
            return names;
        }
    }
}

/// `count` games in `style` at `level`, as each side in turn. Each level meets other people.
fn games(style: Style, level: u8, count: usize) -> Vec<(Side, Names)> {
    let people = named_games();
    let game = |index: usize| {
        let (row, side) = ((index * 11 + usize::from(level) * 5) % people.len(), Side::BOTH[index % 2]);
        let seed = (index * 10 + usize::from(level)) as u64;
        (side, against_a_person(&people[row].0, side, style, level, seed))
    };
    (0..count).map(game).collect()
}

/// `GUNBAI_STYLE_GAMES` sets the games for each style and level. The usual few cannot hold each style
/// to three in four, so that is asked of all together, and half of each.
#[test]
#[ignore = "reads the reference data"]
fn reference_styles_reach_their_opening_and_a_castle() {
    let count = std::env::var("GUNBAI_STYLE_GAMES").map_or(4, |text| text.parse().unwrap());
    let mut totals = BTreeMap::new();
    for style in Style::all(Variant::SHOGI).into_iter().filter(|style| style.name().is_some()) {
        let reached =
            |(side, names): &&(Side, Names)| names.has(*side, style.id()) && names.castle(*side).is_some();
        let by_level = [3, 6, 10].map(|level| games(style, level, count).iter().filter(reached).count());
        println!("{style}: {by_level:?} of {count} at levels 3, 6 and 10");
        if !style.needs_partner() {
            totals.insert(style.id(), by_level.iter().sum::<usize>());
        }
    }
    let games = 3 * count;
    assert!(totals.values().all(|reached| reached * 2 >= games), "{totals:?} of {games}");
    assert!(totals.values().sum::<usize>() * 4 >= games * totals.len() * 3, "{totals:?} of {games}");
}

#[test]
#[ignore = "reads the reference data"]
fn reference_varied_is_varied() {
    let games: Vec<_> = [3, 6, 10].into_iter().flat_map(|level| games(Style::Varied, level, 40)).collect();
    let mut counts = BTreeMap::new();
    for earned in games.iter().flat_map(|(side, names)| names.earned(*side)) {
        *counts.entry(&earned.name.id).or_insert(0) += usize::from(earned.name.kind == NameKind::Opening);
    }
    counts.retain(|_, count| *count > 0);
    let ranging = games.iter().filter(|(side, names)| names.has(*side, "ranging-rook")).count();
    let castled = games.iter().filter(|(side, names)| names.castle(*side).is_some()).count();
    println!("of {} games, {ranging} are ranging rook and {castled} have a castle: {counts:?}", games.len());
    assert!(ranging * 3 >= games.len() && counts.values().all(|count| count * 4 <= games.len()));
}
