//! The games that KIF can hold, which are those that lishogi writes in it.

use gunbai_games::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Shogi,
    Mini,
    /// With long names, and two lines for a lion's double move.
    Chu,
    Kyoto,
    /// With its animals' names in kana.
    Dobutsu,
}

impl Dialect {
    /// Of two with the same board, a bare diagram means the first.
    pub(crate) const ALL: [Dialect; 5] =
        [Dialect::Shogi, Dialect::Mini, Dialect::Chu, Dialect::Kyoto, Dialect::Dobutsu];

    pub(crate) fn of(variant: Variant) -> Option<Dialect> {
        Dialect::ALL.into_iter().find(|dialect| variant.is_built_in() && dialect.name() == variant.name())
    }

    pub(crate) fn variant(self) -> Option<Variant> {
        if self == Dialect::Shogi { Some(Variant::SHOGI) } else { Variant::named(self.name()).ok() }
    }

    pub(crate) fn name(self) -> &'static str {
        ["shogi", "minishogi", "chushogi", "kyotoshogi", "dobutsu"][self as usize]
    }

    /// What 手合割 calls the usual start. We write the first.
    pub(crate) fn start_names(self) -> &'static [&'static str] {
        match self {
            Dialect::Shogi => &["平手"],
            Dialect::Mini => &["5五将棋", "５五将棋", "五々将棋", "五五将棋", "55将棋", "５５将棋"],
            Dialect::Chu => &["中将棋"],
            Dialect::Kyoto => &["京都将棋", "京都銀閣将棋"],
            Dialect::Dobutsu => &["どうぶつしょうぎ", "どうぶつ将棋", "動物将棋"],
        }
    }

    pub(crate) fn ranks(self) -> usize {
        [9, 5, 12, 5, 4][self as usize]
    }
}
