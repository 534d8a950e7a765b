//! `info` lines, written and read.

use std::time::Duration;

use gunbai_core::{Move, Position, Spec};
use gunbai_engine::{Line, Report, Score};
use gunbai_games::AnyPosition;

/// Scores of other engines are cut to this, so that nothing that follows overflows.
const LARGEST_SCORE: i64 = 1_000_000;
/// Stands for a mate whose length the engine does not give: above every estimate, below every counted mate.
const UNCOUNTED_MATE: i32 = 30_000;

/// One `info` for each line of `report`, or one with only the counts if it has none.
pub(super) fn info_lines(report: &Report, spec: &Spec, numbered: bool) -> Vec<String> {
    let depths = format!("depth {} seldepth {}", report.depth, report.selective_depth);
    let counts = counts(report.nodes, report.time, report.hash_permille.into());
    if report.lines.is_empty() {
        return vec![format!("info {counts}")];
    }
    let describe = |(index, line): (usize, &Line)| {
        let number = if numbered { format!(" multipv {}", index + 1) } else { String::new() };
        let score = match line.score {
            Score::Centipawns(value) => format!("cp {value}"),
            Score::Mate(plies) => format!("mate {plies}"),
        };
        let moves =
            if line.moves.is_empty() { "" } else { " pv " }.to_owned() + &spec.moves_text(&line.moves);
        format!("info {depths}{number} score {score} {counts}{moves}")
    };
    report.lines.iter().enumerate().map(describe).collect()
}

/// The words of an `info` that tell how much work has been done.
pub(super) fn counts(nodes: u64, time: Duration, hash_permille: u64) -> String {
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    format!("nodes {nodes} nps {speed} hashfull {hash_permille} time {}", time.as_millis())
}

/// Adds the words after another engine's `info` to `report`, and tells whether one of its lines changed.
pub(super) fn absorb(report: &mut Report, text: &str, position: &AnyPosition) -> bool {
    let mut words = text.split_whitespace();
    let (mut index, mut score, mut moves) = (0, None, Vec::new());
    while let Some(word) = words.next() {
        let mut number = || words.next().and_then(|word| word.parse::<u64>().ok()).unwrap_or(0);
        match word {
            "depth" => report.depth = number().min(1000) as u32,
            "seldepth" => report.selective_depth = number().min(1000) as u32,
            "nodes" => report.nodes = number(),
            "time" => report.time = Duration::from_millis(number()),
            "hashfull" => report.hash_permille = number().min(1000) as u32,
            "multipv" => index = number().saturating_sub(1) as usize,
            "cp" => score = words.next().and_then(parse_signed).map(Score::Centipawns),
            "mate" => score = words.next().and_then(|count| parse_mate(count, position)),
            "pv" => moves = legal_prefix(position, words.by_ref()),
            "string" => break,
            _ => {}
        }
    }
    // Some engines send the score and the moves on separate lines.
    let known = report.lines.get(index);
    let Some(score) = score.or(known.filter(|_| !moves.is_empty()).map(|line| line.score)) else {
        return false;
    };
    if moves.is_empty() {
        moves = known.map(|line| line.moves.clone()).unwrap_or_default();
    }
    match index.cmp(&report.lines.len()) {
        std::cmp::Ordering::Less => report.lines[index] = Line { score, moves },
        std::cmp::Ordering::Equal => report.lines.push(Line { score, moves }),
        std::cmp::Ordering::Greater => return false,
    }
    true
}

fn parse_signed(text: &str) -> Option<i32> {
    Some(text.parse::<i64>().ok()?.clamp(-LARGEST_SCORE, LARGEST_SCORE) as i32)
}

/// A mate of unknown length is a sign alone, or with 0. A bare 0 is a win too, but for a side that is
/// mated, as engines from chess use it.
fn parse_mate(text: &str, position: &AnyPosition) -> Option<Score> {
    let plies = if matches!(text, "+" | "-") { 0 } else { parse_signed(text)? };
    Some(match plies {
        0 if text.starts_with('-') || !position.has_moves() => Score::Centipawns(-UNCOUNTED_MATE),
        0 => Score::Centipawns(UNCOUNTED_MATE),
        plies => Score::Mate(plies),
    })
}

/// The moves that `words` name, as far as they are legal.
fn legal_prefix<'a>(position: &AnyPosition, words: impl Iterator<Item = &'a str>) -> Vec<Move> {
    let mut position = position.clone();
    let spec = position.spec();
    words.map_while(|word| spec.parse_move(word).ok().filter(|&mv| position.play(mv).is_ok())).collect()
}

#[cfg(test)]
mod tests {
    use gunbai_games::Variant;

    use super::*;

    #[test]
    fn a_mate_of_unknown_length_keeps_its_side_and_gets_no_length() {
        let (won, lost) = (Score::Centipawns(UNCOUNTED_MATE), Score::Centipawns(-UNCOUNTED_MATE));
        let score = |text, position| parse_mate(text, position).unwrap();
        let start = Variant::SHOGI.start();
        assert_eq!(["+", "+0", "0", "-", "-0"].map(|text| score(text, &start)), [won, won, won, lost, lost]);
        assert_eq!(["+7", "-4"].map(|text| score(text, &start)), [Score::Mate(7), Score::Mate(-4)]);
        let mated = Variant::SHOGI.parse_position("4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1").unwrap();
        assert_eq!(score("0", &mated), lost);
    }

    #[test]
    fn lines_of_another_engine_merge_and_keep_only_legal_moves() {
        let start = Variant::SHOGI.start();
        let mut report = Report::default();
        assert!(absorb(&mut report, "depth 3 multipv 1 score cp 40 lowerbound pv 7g7f 3c3d 1a1i", &start));
        assert!(absorb(&mut report, "multipv 2 score mate - nodes 900 time 3 pv 2g2f", &start));
        assert!(!absorb(&mut report, "multipv 4000000000 score cp 1 pv 2g2f", &start));
        assert!(!absorb(&mut report, "string score cp 9 pv 1g1f", &start));
        let counts = "nodes 900 nps 300000 hashfull 0 time 3";
        assert_eq!(
            info_lines(&report, start.spec(), true),
            [
                format!("info depth 3 seldepth 0 multipv 1 score cp 40 {counts} pv 7g7f 3c3d"),
                format!("info depth 3 seldepth 0 multipv 2 score cp -30000 {counts} pv 2g2f"),
            ]
        );
    }
}
