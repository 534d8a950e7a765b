//! Insights as tables for people.

use gunbai_core::{Side, Spec};

use super::{ENOUGH_GAMES, Group, Insights};
use crate::Name;

const MOST_ROWS: usize = 12;
const LABEL_WIDTH: usize = 28;

/// A column's heading, and a group's entry in it.
type Column = (&'static str, fn(&Group) -> String);

const RESULTS: &[Column] = &[
    ("won", |group| group.wins.to_string()),
    ("drawn", |group| group.draws.to_string()),
    ("lost", |group| group.losses.to_string()),
    ("score", |group| {
        let decided = group.wins + group.draws + group.losses;
        share(group, f64::from(2 * group.wins + group.draws) * 50.0 / f64::from(decided))
    }),
];
const MOVES: Column = ("moves", |group| group.moves.to_string());
const ACCURACY: Column = ("accuracy", |group| share(group, group.accuracy));
const MISTAKES: Column =
    ("mistakes", |group| share(group, 100.0 * f64::from(group.mistakes) / f64::from(group.moves)));

fn share(group: &Group, percent: f64) -> String {
    if group.few || percent.is_nan() { "-".to_owned() } else { format!("{percent:.0}%") }
}

impl Insights {
    /// A table for each chart that has a group. `spec` is that of the games.
    #[must_use]
    pub fn table(&self, spec: &Spec) -> String {
        let Group { games, wins, draws, losses, accuracy, .. } = self.all;
        let plural = if games == 1 { "" } else { "s" };
        let mut text = format!(
            "{games} game{plural} of {}: {wins} won, {draws} drawn, {losses} lost; accuracy {accuracy:.0}%\n",
            spec.title
        );
        let side =
            |key: &str| spec.side_name(if key == "first" { Side::First } else { Side::Second }).to_owned();
        let name = |key: &str| Name::find(key).map_or(key, |name| &name.english).to_owned();
        let words = |key: &str| key.replace('-', " ");
        let latest = &self.months[self.months.len().saturating_sub(MOST_ROWS)..];
        text += &chart("Side", &self.sides, &side, RESULTS);
        text += &chart("Opening", &self.openings, &name, RESULTS);
        text += &chart("Castle", &self.castles, &name, RESULTS);
        text += &chart("Phase", &self.phases, &words, &[MOVES, ACCURACY]);
        text += &chart("Month", latest, &str::to_owned, &[MOVES, ACCURACY]);
        text += &chart("Commonest findings", &self.findings, &words, &[MOVES]);
        text += &chart("Time left", &self.clock, &words, &[MOVES, MISTAKES]);
        text + &format!("\nA share is left out where it would rest on fewer than {ENOUGH_GAMES} games.\n")
    }
}

fn chart(title: &str, groups: &[Group], label: &dyn Fn(&str) -> String, columns: &[Column]) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let row = |label: &str, games: &str, cell: &dyn Fn(&Column) -> String| {
        let cells = String::from_iter(columns.iter().map(|column| format!("{:>10}", cell(column))));
        format!("{label:LABEL_WIDTH$}{games:>6}{cells}\n")
    };
    let rows = groups.iter().take(MOST_ROWS);
    let rows = rows.map(|group| row(&label(&group.key), &group.games.to_string(), &|column| column.1(group)));
    format!("\n{}{}", row(title, "games", &|column| column.0.to_owned()), String::from_iter(rows))
}
