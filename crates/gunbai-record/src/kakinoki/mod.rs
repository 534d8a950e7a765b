//! Yoshikazu Kakinoki's formats: KIF, KI2 and BOD. People mix them freely, so one reader takes all.

mod diagram;
mod endings;
mod game;
mod line;
mod moves;
mod preamble;
mod read;
mod usual;
mod write;

use gunbai_games::Variant;

pub(crate) use line::evidence;
pub(crate) use moves::mentions_move;
pub(crate) use read::read;
pub(crate) use write::write;

/// The games that KIF can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Shogi,
    Mini,
    /// With long names, and two lines for a lion's double move.
    Chu,
}

impl Dialect {
    const ALL: [Dialect; 3] = [Dialect::Shogi, Dialect::Mini, Dialect::Chu];

    pub(crate) fn of(variant: Variant) -> Option<Dialect> {
        Dialect::ALL.into_iter().find(|dialect| dialect.variant() == Some(variant))
    }

    pub(crate) fn variant(self) -> Option<Variant> {
        match self {
            Dialect::Shogi => Some(Variant::SHOGI),
            Dialect::Mini => Variant::named("minishogi").ok(),
            Dialect::Chu => Variant::named("chushogi").ok(),
        }
    }

    /// What 手合割 calls the usual start. We write the first.
    fn start_names(self) -> &'static [&'static str] {
        match self {
            Dialect::Shogi => &["平手"],
            Dialect::Mini => &["5五将棋", "５五将棋", "五々将棋", "五五将棋", "55将棋", "５５将棋"],
            Dialect::Chu => &["中将棋"],
        }
    }

    pub(crate) fn ranks(self) -> usize {
        [9, 5, 12][self as usize]
    }
}
