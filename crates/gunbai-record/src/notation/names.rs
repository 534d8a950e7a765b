//! The Japanese names of each game's pieces.

use std::sync::{LazyLock, Mutex, PoisonError};

use gunbai_core::{Kind, Spec};
use gunbai_games::Variant;

use crate::dialect::Dialect;
use crate::text::take_char;

/// The spellings of each shogi piece. A move is written with the first; a diagram takes the first
/// that has one character.
const SYNONYMS: [&[&str]; 14] = [
    &["歩", "歩兵"],
    &["銀", "銀将"],
    &["金", "金将"],
    &["玉", "王", "玉将", "王将"],
    &["飛", "飛車"],
    &["角", "角行"],
    &["桂", "桂馬"],
    &["香", "香車"],
    &["馬", "龍馬", "竜馬"],
    &["龍", "竜", "龍王", "竜王"],
    &["と", "と金", "个"],
    &["成銀", "全"],
    &["成桂", "圭"],
    &["成香", "杏"],
];

/// Chu Shogi's pieces as lishogi writes them in KIF: the letters, the name in a diagram, the name
/// in a move, and other names that moves are known to use.
const CHU_PIECES: [&str; 39] = [
    "L 香 香車",
    "F 豹 猛豹",
    "C 銅 銅将",
    "S 銀 銀将",
    "G 金 金将",
    "K 玉 玉将",
    "E 象 醉象 酔象",
    "A 反 反車",
    "B 角 角行",
    "T 虎 盲虎",
    "O 麒 麒麟",
    "X 鳳 鳳凰",
    "M 横 横行",
    "V 竪 竪行",
    "R 飛 飛車",
    "H 馬 龍馬",
    "D 龍 龍王",
    "N 獅 獅子",
    "Q 奔 奔王",
    "P 歩 歩兵",
    "I 仲 仲人",
    "+L 駒 白駒",
    "+F 成角 小角 角行",
    "+C 成横 横行",
    "+S 成竪 竪行",
    "+G 成飛 金飛車 飛車",
    "+E 太 太子",
    "+A 鯨 鯨鯢",
    "+B 成馬 龍馬",
    "+T 鹿 飛鹿",
    "+O 成獅 獅子",
    "+X 成奔 奔王",
    "+M 猪 奔猪",
    "+V 牛 飛牛",
    "+R 成龍 龍王",
    "+H 鷹 角鷹",
    "+D 鷲 飛鷲",
    "+P 成歩 金将 と",
    "+I 成象 醉象 酔象",
];

/// The same for Dobutsu Shogi.
const DOBUTSU_PIECES: [&str; 5] =
    ["K ラ ライオン", "R き きりん", "B ぞ ぞう", "P ひ ひよこ", "+P に にわとり"];

/// A set of kinds of piece. One name can stand for several, as a gold and a promoted pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(u64);

impl Kinds {
    pub(crate) const ANY: Kinds = Kinds(u64::MAX);

    /// A game has at most 52 kinds, a letter and its promoted face.
    #[inline]
    pub(crate) fn only(kind: Kind) -> Kinds {
        Kinds(1 << (kind.0 % 64))
    }

    pub(crate) fn with(self, kind: Kind) -> Kinds {
        Kinds(self.0 | Kinds::only(kind).0)
    }

    #[inline]
    pub(crate) fn contains(self, kind: Kind) -> bool {
        self.0 & Kinds::only(kind).0 != 0
    }

    #[inline]
    pub(crate) fn first(self) -> Kind {
        Kind(self.0.trailing_zeros() as u8)
    }
}

struct Spelling {
    initial: char,
    rest: &'static str,
    kinds: Kinds,
}

#[inline]
fn bucket(initial: char) -> usize {
    initial as usize % 256
}

/// How one kind is written.
#[derive(Clone, Copy)]
pub(crate) struct Forms {
    pub short: &'static str,
    pub in_kif: &'static str,
    pub in_diagram: &'static str,
}

pub(crate) struct Names {
    pub spec: &'static Spec,
    /// Sorted by the bucket of their initial, and then with the longest first.
    spellings: Vec<Spelling>,
    /// Where the spellings of each bucket begin.
    index: [u16; 256],
    forms: Vec<Forms>,
}

impl Names {
    pub(crate) fn of(spec: &'static Spec) -> &'static Names {
        static SHOGI: LazyLock<Names> = LazyLock::new(|| Names::new(Variant::SHOGI.spec()));
        static OTHERS: Mutex<Vec<&'static Names>> = Mutex::new(Vec::new());
        if std::ptr::eq(spec, SHOGI.spec) {
            return &SHOGI;
        }
        let mut others = OTHERS.lock().unwrap_or_else(PoisonError::into_inner);
        others.iter().copied().find(|names| std::ptr::eq(names.spec, spec)).unwrap_or_else(|| {
            // Like its game's description, it lives as long as the program.
            let names = Box::leak(Box::new(Names::new(spec)));
            others.push(names);
            names
        })
    }

    fn new(spec: &'static Spec) -> Names {
        let mut names = Names { spec, spellings: Vec::new(), index: [0; 256], forms: Vec::new() };
        let is_of = |dialect: Dialect| {
            spec.name == dialect.name()
                && dialect.variant().is_some_and(|variant| std::ptr::eq(variant.spec(), spec))
        };
        let listed = [(Dialect::Chu, &CHU_PIECES[..]), (Dialect::Dobutsu, &DOBUTSU_PIECES)];
        let listed =
            listed.into_iter().find(|&(dialect, _)| is_of(dialect)).map_or(&[][..], |(_, rows)| rows);
        for kind in spec.kinds() {
            let piece = spec.piece(kind);
            let kanji = piece.kanji.as_str();
            let synonyms =
                |name| SYNONYMS.iter().find(|group| group.contains(&name)).map_or(&[][..], |group| group);
            let mut all = [synonyms(kanji), &[kanji]].concat();
            let in_diagram = all.iter().find(|name| name.chars().count() == 1).unwrap_or(&all[0]);
            let mut forms = Forms { short: all[0], in_kif: all[0], in_diagram };
            let mut rows = listed.iter().map(|row| row.split(' ').collect::<Vec<_>>());
            if let Some(row) = rows.find(|row| row[0] == piece.letters) {
                forms = Forms { in_diagram: row[1], in_kif: row[2], ..forms };
                all.extend(row[1..].iter().chain(synonyms(row[2])));
            }
            all.into_iter().for_each(|name| names.learn(name, kind));
            names.forms.push(forms);
        }
        names
            .spellings
            .sort_by_key(|spelling| (bucket(spelling.initial), std::cmp::Reverse(spelling.rest.len())));
        names.index = std::array::from_fn(|wanted| {
            names.spellings.partition_point(|spelling| bucket(spelling.initial) < wanted) as u16
        });
        names
    }

    fn learn(&mut self, name: &'static str, kind: Kind) {
        let Some((initial, rest)) = take_char(name) else { return };
        match self.spellings.iter_mut().find(|known| (known.initial, known.rest) == (initial, rest)) {
            Some(known) => known.kinds.0 |= Kinds::only(kind).0,
            None => self.spellings.push(Spelling { initial, rest, kinds: Kinds::only(kind) }),
        }
    }

    /// Whether the game can be written in Japanese.
    pub(crate) fn has_kanji(&self) -> bool {
        self.spec.notation == gunbai_core::Notation::Sfen
            && self.forms.iter().all(|forms| !forms.short.is_empty())
    }

    pub(crate) fn forms(&self, kind: Kind) -> Forms {
        self.forms[kind.index()]
    }

    /// The kinds that the longest name at the start of `text` stands for, and the rest.
    #[inline]
    pub(crate) fn take<'a>(&self, text: &'a str) -> Option<(Kinds, &'a str)> {
        let (initial, rest) = take_char(text)?;
        let first = usize::from(self.index[bucket(initial)]);
        let mut spellings =
            self.spellings[first..].iter().take_while(|spelling| bucket(spelling.initial) == bucket(initial));
        spellings.find_map(|spelling| {
            let matches = spelling.initial == initial
                && spelling.rest.len() <= rest.len()
                && spelling.rest.bytes().zip(rest.bytes()).all(|(a, b)| a == b);
            matches.then(|| (spelling.kinds, &rest[spelling.rest.len()..]))
        })
    }

    /// The piece at the start of a diagram's row or hand, and the rest. Pieces stand side by side
    /// there, so `桂馬` is two of them.
    pub(crate) fn take_from_diagram<'a>(&self, text: &'a str) -> Option<(Kind, &'a str)> {
        let exact = |kind: Kind| Some((kind, text.strip_prefix(self.forms(kind).in_diagram)?));
        self.spec.kinds().find_map(exact).or_else(|| {
            let letters = if text.starts_with('成') { 2 } else { 1 };
            let (name, rest) = text.split_at(text.chars().take(letters).map(char::len_utf8).sum());
            Some((self.take(name)?.0.first(), rest))
        })
    }
}
