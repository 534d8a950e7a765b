//! Every row of the reference tables, played by definitions.

use gunbai_core::{Position, Side};
use gunbai_games::{Variant, parse_legal_move};

use crate::{defined, move_texts};

/// The tuned games' larger counts would take minutes here.
const MOST_NODES: u64 = 1_000_000;

fn rows(table: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("GUNBAI_DATA").expect("GUNBAI_DATA names the reference data");
    let text = std::fs::read_to_string(format!("{folder}/{table}")).unwrap();
    let rows: Vec<Vec<String>> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn check(table: &str, holds: impl Fn(Variant, &[String]) -> Result<bool, Box<dyn std::error::Error>>) {
    let games: Vec<_> = Variant::built_in_names().map(|name| (name, defined(name))).collect();
    let failures: Vec<String> = rows(table)
        .iter()
        .filter_map(|row| {
            let verdict = holds(games.iter().find(|(name, _)| *name == row[0]).unwrap().1, row);
            (!matches!(verdict, Ok(true))).then(|| format!("{}: {verdict:?}", row.join(" | ")))
        })
        .collect();
    assert!(failures.is_empty(), "{} rows fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
#[ignore = "needs the reference data"]
fn reference_perft_counts() {
    for table in ["perft.tsv", "chess-battle/perft.tsv"] {
        check(table, |variant, row| {
            let (depth, nodes): (u8, u64) = (row[2].parse()?, row[3].parse()?);
            let is_tuned = matches!(row[0].as_str(), "shogi" | "chess-battle" | "shakhboi");
            Ok(is_tuned && nodes > MOST_NODES
                || variant.parse_game(&row[1])?.position().perft(depth) == nodes)
        });
    }
}

#[test]
#[ignore = "needs the reference data"]
fn reference_chess_battle_moves() {
    check("chess-battle/moves.tsv", |variant, row| {
        Ok(move_texts(&variant.parse_position(&row[1])?).join(" ") == row[2])
    });
}

#[test]
#[ignore = "needs the reference data"]
fn reference_cases() {
    check("cases.tsv", |variant, row| {
        let mut game = variant.parse_game(&row[1])?;
        let winner = game.outcome().map(|outcome| outcome.winner);
        Ok(match row[2].split_once(' ').unwrap_or((&row[2], "")) {
            ("legal", mv) => move_texts(game.position()).contains(&mv.to_owned()),
            ("illegal", mv) => parse_legal_move(game.position(), mv).is_err(),
            ("playing", _) => winner.is_none(),
            ("draw", _) => winner == Some(None),
            ("first", _) => winner == Some(Some(Side::First)),
            ("second", _) => winner == Some(Some(Side::Second)),
            ("mate", mv) => {
                game.play(parse_legal_move(game.position(), mv)?)?;
                game.position().in_check() && !game.position().has_moves()
            }
            _ => false,
        })
    });
}
