//! What records can become: another format, or a diagram.

use std::path::Path;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use gunbai_core::{Position, Side};
use gunbai_draw::Diagram;
use gunbai_record::notation::{self, Style};
use gunbai_record::{Field, Format, NodeId, Record, write_all};

use super::Job;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Record(Format),
    Svg,
    Png,
}

impl clap::ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Target] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            Format::ALL.iter().copied().map(Target::Record).chain([Target::Svg, Target::Png]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.extension()))
    }
}

impl Target {
    pub fn from_extension(path: &Path) -> Option<Target> {
        clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn extension(self) -> &'static str {
        match self {
            Target::Record(format) => format.extension(),
            Target::Svg => "svg",
            Target::Png => "png",
        }
    }

    pub fn holds_several(self) -> bool {
        matches!(self, Target::Record(format) if format.holds_several())
    }

    /// The nearest that a terminal can show.
    pub fn for_terminal(self) -> Option<Target> {
        match self {
            Target::Record(format) => Some(Target::Record(format.in_utf8())),
            Target::Svg => Some(self),
            Target::Png => None,
        }
    }
}

/// `record` without what follows the first `ply` moves of its main line.
pub fn cut(mut record: Record, ply: usize) -> anyhow::Result<Record> {
    let length = record.main_moves().count();
    anyhow::ensure!(ply <= length, "there is no ply {ply}: the main line ends at {length}");
    let last = record.main_line().take(ply).last().unwrap_or(NodeId::ROOT);
    for child in record.children(last).collect::<Vec<_>>() {
        record.remove(child);
    }
    Ok(record)
}

impl Job<'_> {
    /// The contents of the output, and what it could not hold. `records` is not empty.
    pub(super) fn render(&self, records: &[Record]) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        if let Target::Record(format) = self.target {
            let written = write_all(records, format)?;
            return Ok((written.bytes(), written.losses));
        }
        let diagram = self.diagram(&records[0]);
        let losses = [
            (records.len() > 1).then(|| format!("the diagram shows the first of {} games", records.len())),
            records[0].foul().map(|_| "the diagram stops before the foul that ended the game".to_owned()),
        ];
        let bytes = if self.target == Target::Png { diagram.png()? } else { diagram.svg().into_bytes() };
        Ok((bytes, losses.into_iter().flatten().collect()))
    }

    /// The final position, with the move that led to it.
    fn diagram(&self, record: &Record) -> Diagram {
        let last = record.main_line().map_while(|node| Some((node, record.step(node).legal_move()?))).last();
        let position = record.position_at(last.map_or(NodeId::ROOT, |(node, _)| node));
        let mut diagram = Diagram::new(&position).flipped(self.args.flip);
        if let Some((node, mv)) = last {
            let before = record.position_at(record.parent(node).unwrap_or(NodeId::ROOT));
            let is_kanji = self
                .args
                .pieces
                .map_or_else(gunbai_draw::has_japanese_font, |set| set == gunbai_draw::PieceSet::Kanji);
            let text = notation::write_marked(
                &before,
                mv,
                None,
                if is_kanji { Style::Japanese } else { Style::Western },
            );
            diagram = diagram.after(&before, mv).caption(&format!("{} {text}", notation::number(&before)));
        }
        let names = Side::BOTH.map(|side| record.headers.get(&Field::player(side)));
        if names != [None; 2] {
            diagram = diagram.players(
                Side::BOTH.map(|side| names[side.index()].unwrap_or(position.spec().side_name(side))),
            );
        }
        match self.args.pieces {
            Some(set) => diagram.set(set),
            None => diagram,
        }
    }
}
