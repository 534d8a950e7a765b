//! The encodings of records.

mod guess;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{Encoding as Charset, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use gunbai_core::excerpt;

pub(crate) use guess::decode;

/// An encoding of text. It is parsed from any of its usual names, such as `windows-1251` or `cp932`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static Charset);

/// A name that no encoding has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding `{0}`; some are utf-8, shift_jis, euc-jp, windows-1251, koi8-r, windows-1252, gbk")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Encoding, UnknownEncoding> {
        let lower = name.trim().to_ascii_lowercase();
        let label = match lower.replace(['-', '_'], "").as_str() {
            "cp932" | "shiftjis" => "shift_jis".to_owned(),
            "cp936" => "gbk".to_owned(),
            "cp949" | "euckr" => "euc-kr".to_owned(),
            "cp950" => "big5".to_owned(),
            "eucjp" => "euc-jp".to_owned(),
            "jis" => "iso-2022-jp".to_owned(),
            "latin1" => "latin1".to_owned(),
            "utf16" => "utf-16".to_owned(),
            bare => match bare.trim_start_matches("windows").trim_start_matches("win") {
                page if page.len() == 4 && page.starts_with("125") => format!("windows-{page}"),
                _ => lower,
            },
        };
        let found = Charset::for_label_no_replacement(label.as_bytes());
        found.map(Encoding).ok_or_else(|| UnknownEncoding(excerpt(name)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}

impl Encoding {
    pub(crate) fn decode(self, bytes: &[u8]) -> Decoded<'_> {
        match Charset::for_bom(bytes) {
            // The mark tells which of the two UTF-16s is meant.
            Some((marked, length)) if marked != UTF_8 && [UTF_16LE, UTF_16BE].contains(&self.0) => {
                decode_as(marked, &bytes[length..])
            }
            Some((marked, length)) if marked == UTF_8 => decode_as(self.0, &bytes[length..]),
            _ => decode_as(self.0, bytes),
        }
    }
}

pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Charset,
    /// Whether some bytes meant nothing in the encoding, and became U+FFFD.
    pub damaged: bool,
    /// Whether the encoding was guessed from too little text to be sure.
    pub is_unsure: bool,
}

fn decode_as<'a>(encoding: &'static Charset, bytes: &'a [u8]) -> Decoded<'a> {
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    Decoded { text, encoding, damaged, is_unsure: false }
}

/// `text` as Shift_JIS can hold it, and the characters that had to change.
pub(crate) fn fit_shift_jis(text: &str) -> (String, Vec<char>) {
    let mut known = std::collections::HashMap::new();
    let mut changed = Vec::new();
    let mut fit = |letter: char| {
        let mut buffer = [0; 4];
        let (bytes, _, unmappable) = SHIFT_JIS.encode(letter.encode_utf8(&mut buffer));
        let fitted = match letter {
            '〜' => '～',
            '☗' => '▲',
            '☖' => '△',
            '—' => '―',
            _ if unmappable => '〓',
            _ => decode_as(SHIFT_JIS, &bytes).text.chars().next().unwrap_or('〓'),
        };
        if fitted != letter {
            changed.push(letter);
        }
        fitted
    };
    let fitted = text.chars().map(|letter| {
        if letter.is_ascii() { letter } else { *known.entry(letter).or_insert_with(|| fit(letter)) }
    });
    (fitted.collect(), changed)
}
