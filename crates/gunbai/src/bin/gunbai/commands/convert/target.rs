//! What records can become: another format, or a diagram.

use std::path::Path;
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use gunbai::{Format, Record};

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
            Target::Record(format) => format.name(),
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
            Target::Record(Format::Kif) => Some(Target::Record(Format::Kifu)),
            Target::Record(Format::Ki2) => Some(Target::Record(Format::Ki2u)),
            Target::Record(_) | Target::Svg => Some(self),
            Target::Png => None,
        }
    }
}

impl Job<'_> {
    /// The contents of the output, and what it could not hold. `records` is not empty.
    pub(super) fn render(&self, records: &[Record]) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        if let Target::Record(format) = self.target {
            let written = Record::write_all(records, format)?;
            return Ok((written.bytes(), written.losses().to_vec()));
        }
        let mut shown = records[0].clone();
        if self.args.book && self.args.ply.is_none() && has_one_king(&shown.root().game()) {
            shown.truncate(0)?;
        }
        let diagram = shown.diagram().flipped(self.args.flip).book(self.args.book);
        let diagram = self.args.pieces.map_or(diagram, |pieces| diagram.pieces(pieces));
        let losses = [
            (records.len() > 1).then(|| format!("the diagram shows the first of {} games", records.len())),
            records[0].foul().map(|_| "the diagram stops before the foul that ended the game".to_owned()),
        ];
        let bytes = if self.target == Target::Png { diagram.png()? } else { diagram.svg().into_bytes() };
        Ok((bytes, losses.into_iter().flatten().collect()))
    }
}

/// Whether `start` is a composed problem, whose moves are its answer.
fn has_one_king(start: &gunbai::Game) -> bool {
    let pieces = start.variant().squares().filter_map(|square| start.piece_at(&square));
    pieces.filter(|piece| piece.letters == "K").count() == 1
}
