//! A review as a table for people.

use gunbai_core::{Position, Side};
use gunbai_games::AnyGame;
use gunbai_record::notation::{self, Style};
use gunbai_record::{Field, Record};

use super::Review;
use super::annotation::{SHOWN_PLIES, criticism, evaluation, mark_of, texts};

/// A row for each move of `game`, and how well each side played. `record` gives the names and the ending.
#[must_use]
pub fn table(record: &Record, game: &AnyGame, review: &Review, style: Style) -> String {
    let spec = game.spec();
    let mut text = format!(
        "Evaluations are for {}; percentages are the mover's winning chances.\n\n",
        spec.side_name(Side::First)
    );
    for reviewed in &review.moves {
        let played = texts(game, reviewed.index, &[reviewed.played], style).concat()
            + mark_of(reviewed).map_or("", |mark| mark.symbol());
        let columns: usize = played.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
        let evaluation = evaluation(reviewed).map_or("end".to_owned(), |evaluation| evaluation.to_string());
        let remark = criticism(game, reviewed, SHOWN_PLIES, style).or_else(|| {
            let best = reviewed.best_line.first().filter(|&&best| best != reviewed.played)?;
            Some(format!("best was {}", texts(game, reviewed.index, &[*best], style).concat()))
        });
        let number = notation::number(&game.positions()[reviewed.index]);
        let padding = 16usize.saturating_sub(columns);
        text += format!("{number:>6} {played}{:padding$}{evaluation:>7}  {}", "", remark.unwrap_or_default())
            .trim_end();
        text.push('\n');
        for finding in &reviewed.findings {
            text += &format!("{:32}{}\n", "", finding.text(game, reviewed.index, style));
        }
    }
    if let Some(foul) = record.foul() {
        let position = game.position();
        let played = notation::write_marked(position, foul, None, style);
        let refusal = position.clone().play(foul).err().map(|refusal| refusal.message).unwrap_or_default();
        text += &format!("{:>6} {played} is illegal: {refusal}\n", notation::number(position));
    }
    if let Some(ending) = record.ending() {
        text += &format!("       {}\n", ending.describe(spec));
    }
    text += "\naccuracy  inaccuracies  mistakes  blunders\n";
    for side in Side::BOTH {
        let summary = review.summary(side);
        let name = record
            .headers
            .get(&Field::player(side))
            .map_or(String::new(), |name| format!(" ({})", gunbai_core::excerpt(name)));
        let (inaccuracies, mistakes, blunders) = (summary.inaccuracies, summary.mistakes, summary.blunders);
        text += &format!(
            "{:7.0}%{inaccuracies:14}{mistakes:10}{blunders:10}  {}{name}\n",
            summary.accuracy,
            spec.side_name(side)
        );
    }
    text
}
