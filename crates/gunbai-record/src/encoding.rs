//! Telling a file's encoding from its bytes.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{EUC_JP, Encoding as Charset, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};
use gunbai_core::excerpt;

/// How many bytes decide the encoding, unless the rest then disagrees.
const SAMPLE: usize = 128;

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
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (declared, bytes) = match Charset::for_bom(bytes) {
        Some((encoding, length)) => (Some(encoding), &bytes[length..]),
        None => (None, bytes),
    };
    // Editors put the mark of UTF-8 before text of any encoding, so that one proves nothing.
    if let Some(encoding) = declared.filter(|&encoding| encoding != UTF_8).or_else(|| unmarked_utf16(bytes)) {
        return decode_as(encoding, bytes);
    }
    let beyond_ascii = &bytes[Charset::ascii_valid_up_to(bytes)..];
    if beyond_ascii.is_empty() {
        let is_mail = memchr::memchr_iter(0x1b, bytes).any(|at| bytes[at + 1..].starts_with(b"$B"));
        return decode_as(if is_mail { ISO_2022_JP } else { UTF_8 }, bytes);
    }
    // The whole text decides this, since a sample may end inside a character.
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        return Decoded { text, encoding: UTF_8, damaged: false };
    }
    let decoded = decode_as(likeliest(&beyond_ascii[..beyond_ascii.len().min(SAMPLE)]), bytes);
    if decoded.damaged { decode_as(likeliest(beyond_ascii), bytes) } else { decoded }
}

fn decode_as<'a>(encoding: &'static Charset, bytes: &'a [u8]) -> Decoded<'a> {
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    Decoded { text, encoding, damaged }
}

/// UTF-16 shows by the units that every record has: ASCII, full-width digits or the players' marks.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Charset> {
    let sample = &bytes[..bytes.len().min(8 * SAMPLE)];
    // No other encoding has these bytes, and the marks alone prove nothing: Shift_JIS spells `ｳ%` as UTF-16 does `△`.
    memchr::memchr2(0, 0xff, sample)?;
    let count = |unit: fn([u8; 2]) -> u16| {
        let units = sample.as_chunks().0.iter().map(|&pair| unit(pair));
        units
            .filter(|unit| matches!(unit, 0x0a | 0x0d | 0x20..=0x7e | 0xff10..=0xff1a | 0x25b2 | 0x25b3))
            .count()
    };
    let (little, big) = (count(u16::from_le_bytes), count(u16::from_be_bytes));
    (little.max(big) >= (sample.len() / 64).max(2)).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

fn likeliest(sample: &[u8]) -> &'static Charset {
    // Other encodings form UTF-8 only by rare accident, so a few bad bytes do not rule it out.
    let (mut valid, mut invalid) = (0, 0);
    for chunk in sample.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    if valid > 4 * invalid {
        UTF_8
    } else if !sample.iter().any(|byte| (0x80..0xa1).contains(byte) && *byte != 0x8e && *byte != 0x8f)
        && japaneseness(EUC_JP, sample) > japaneseness(SHIFT_JIS, sample)
    {
        EUC_JP
    } else {
        SHIFT_JIS
    }
}

/// How much `bytes` look like Japanese in `encoding`. EUC-JP read as Shift_JIS is half-width kana.
fn japaneseness(encoding: &'static Charset, bytes: &[u8]) -> i64 {
    let score = |letter| match letter {
        '\0'..='\u{7f}' => 0,
        '\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff5e}' | '▲' | '△' => 3,
        '\u{4e00}'..='\u{9fff}' => 2,
        char::REPLACEMENT_CHARACTER => -8,
        _ => -1,
    };
    decode_as(encoding, bytes).text.chars().map(score).sum()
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
