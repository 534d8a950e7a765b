//! Who played, where and when.

use gunbai_core::Side;
use unicode_normalization::UnicodeNormalization;

macro_rules! fields {
    ($($(#[$doc:meta])* $variant:ident = [$name:literal, $japanese:literal, $csa:literal $(, $alias:literal)*],)*) => {
        /// What a header is about.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Field {
            $($(#[$doc])* $variant,)*
            /// Any other header, under the name that its file gave it. Make it with [`Field::named`].
            Other(String),
        }

        impl Field {
            /// The field that any format calls `name`.
            #[must_use]
            pub fn named(name: &str) -> Field {
                match name {
                    $($name | $japanese | $csa $(| $alias)* => Field::$variant,)*
                    _ => Field::Other(name.to_owned()),
                }
            }

            /// The names in PGN, in KIF and in CSA.
            fn spellings(&self) -> [&str; 3] {
                match self {
                    $(Field::$variant => [$name, $japanese, $csa],)*
                    Field::Other(name) => [name; 3],
                }
            }
        }
    };
}

fields! {
    /// The first player's name.
    First = ["First", "先手", "N+", "下手", "Sente", "Red", "Black"],
    /// The second player's name.
    Second = ["Second", "後手", "N-", "上手", "Gote", "White"],
    /// The tournament.
    Event = ["Event", "棋戦", "EVENT"],
    /// The place.
    Site = ["Site", "場所", "SITE"],
    /// When the game began, best as `2026/01/31 14:05:00`.
    Start = ["Start", "開始日時", "START_TIME", "Date"],
    /// When it ended.
    End = ["End", "終了日時", "END_TIME"],
    /// Both players' time: free text, or seconds as `main+byoyomi+increment`.
    TimeControl = ["TimeControl", "持ち時間", "TIME", "TIME_LIMIT"],
    /// The first player's time, where the two differ.
    FirstTime = ["FirstTime", "先手持ち時間", "TIME+"],
    /// The second player's time, where the two differ.
    SecondTime = ["SecondTime", "後手持ち時間", "TIME-"],
    /// The number of plies that draws.
    MoveLimit = ["MoveLimit", "最大手数", "MAX_MOVES"],
    /// The points that an entering king needs, 24 or 27.
    EnteringKing = ["EnteringKing", "持将棋", "JISHOGI"],
    /// The opening's name.
    Opening = ["Opening", "戦型", "OPENING"],
    /// The record's title.
    Title = ["Title", "表題", "TITLE"],
    /// A remark on the whole game.
    Note = ["Note", "備考", "NOTE"],
}

impl Field {
    /// The field that holds the name of `side`.
    #[must_use]
    pub const fn player(side: Side) -> Field {
        match side {
            Side::First => Field::First,
            Side::Second => Field::Second,
        }
    }

    /// The English name, such as `Event`.
    #[must_use]
    pub fn name(&self) -> &str {
        self.spellings()[0]
    }

    /// The Japanese name. The players of a handicap game have names of their own.
    pub(crate) fn japanese(&self, handicap: bool) -> &str {
        match self {
            Field::First if handicap => "下手",
            Field::Second if handicap => "上手",
            _ => self.spellings()[1],
        }
    }

    pub(crate) fn csa(&self) -> &str {
        self.spellings()[2]
    }
}

/// A record's headers, in order. None has an empty value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Headers(Vec<(Field, String)>);

impl Headers {
    /// The first value of `field`.
    #[must_use]
    pub fn get(&self, field: &Field) -> Option<&str> {
        self.iter().find(|(other, _)| *other == field).map(|(_, value)| value)
    }

    /// Each side's player, where one is named.
    #[must_use]
    pub fn players(&self) -> [Option<&str>; 2] {
        Side::BOTH.map(|side| self.get(&Field::player(side)))
    }

    /// The same, with an empty name for a side that has none.
    #[must_use]
    pub fn player_names(&self) -> [String; 2] {
        self.players().map(|name| name.unwrap_or_default().to_owned())
    }

    /// Gives `field` the value in its present place, or else at the end. An empty value removes it.
    pub fn set(&mut self, field: Field, value: impl Into<String>) {
        let value = value.into();
        match self.0.iter_mut().find(|(other, _)| *other == field) {
            _ if value.is_empty() => self.0.retain(|(other, _)| *other != field),
            Some(header) => header.1 = value,
            None => self.0.push((field, value)),
        }
    }

    /// Adds a header at the end, even if `field` already has one.
    pub fn push(&mut self, field: Field, value: impl Into<String>) {
        let value = value.into();
        if !value.is_empty() {
            self.0.push((field, value));
        }
    }

    /// Each header in order.
    pub fn iter(&self) -> impl Iterator<Item = (&Field, &str)> {
        self.0.iter().map(|(field, value)| (field, value.as_str()))
    }

    /// Whether there is no header.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn append(&mut self, mut more: Headers) {
        self.0.append(&mut more.0);
    }
}

/// A name without what people write in several ways: spaces, case, and the width of letters and kana.
#[must_use]
pub fn folded(name: &str) -> String {
    let mut folded = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).collect()
    };
    folded.retain(|letter| !letter.is_whitespace());
    folded
}
