//! Telling a file's encoding from its bytes.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    EUC_JP, Encoding as Charset, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250,
    WINDOWS_1251, WINDOWS_1252,
};

use super::{Decoded, decode_as};

/// How many bytes decide on a Japanese encoding, unless the rest then disagrees.
const SAMPLE: usize = 128;

/// How many bytes the general detector is given at most.
const LONGEST_TELLING: usize = 64 << 10;

/// With fewer bytes beyond ASCII, the general detector often errs.
const ENOUGH_TO_TELL: usize = 32;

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
        return Decoded { text, encoding: UTF_8, damaged: false, is_unsure: false };
    }
    let sample = &beyond_ascii[..beyond_ascii.len().min(SAMPLE)];
    let mut japanese = decode_as(likeliest(sample), bytes);
    if japanese.damaged {
        japanese = decode_as(likeliest(beyond_ascii), bytes);
    }
    // Nearly every record ends here, and is spared the general detector, which takes longer than reading.
    let is_plain = japanese.encoding == SHIFT_JIS && !japanese.damaged && has_everyday_kanji(bytes, sample);
    if is_plain || japanese.encoding == UTF_8 || speaks_of_shogi(&japanese.text) {
        return japanese;
    }
    // Chinese programs write KIF in their own code page.
    let chinese = decode_as(GBK, bytes);
    if speaks_of_shogi(&chinese.text) { chinese } else { detected(bytes, japanese) }
}

/// Whether `sample`, which begins where `bytes` leave ASCII, is mostly Shift_JIS's kana and first
/// kanji. Western quotation marks have the same first bytes, but stand beside Latin letters.
fn has_everyday_kanji(bytes: &[u8], sample: &[u8]) -> bool {
    let start = sample.as_ptr().addr() - bytes.as_ptr().addr();
    let is_latin = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    let (mut everyday, mut odd, mut at, mut follows_latin) = (0, 0, start, is_latin(start.wrapping_sub(1)));
    while at < start + sample.len() {
        let width = if matches!(bytes[at], 0..=0x80 | 0xa0..=0xdf) { 1 } else { 2 };
        match bytes[at] {
            0..=0x7f => {}
            0x81..=0x9f if !follows_latin && !is_latin(at + 2) && bytes.get(at + 1) != Some(&b'}') => {
                everyday += 1
            }
            _ => odd += 1,
        }
        (follows_latin, at) = (is_latin(at), at + width);
    }
    everyday > 2 * odd
}

fn speaks_of_shogi(text: &str) -> bool {
    ["先手", "後手", "手合", "手数", "持駒", "棋戦", "▲", "△", "六歩", "四歩"]
        .iter()
        .any(|word| text.contains(word))
}

/// The text by the general detector, unless there is so little of it that what records usually hold
/// says more. `japanese` is its likelier reading in Japanese.
fn detected<'a>(bytes: &'a [u8], japanese: Decoded<'a>) -> Decoded<'a> {
    let mut telling = Vec::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        // From the word in which it leaves ASCII, since a game may stand on one long line.
        telling.extend_from_slice(&line[Charset::ascii_valid_up_to(line).saturating_sub(16)..]);
        if telling.len() > LONGEST_TELLING {
            break;
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling[..telling.len().min(LONGEST_TELLING)], telling.len() <= LONGEST_TELLING);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let letters = telling.iter().filter(|byte| !byte.is_ascii()).count();
    if letters >= ENOUGH_TO_TELL {
        return decode_as(guess, bytes);
    }
    let is_western = [WINDOWS_1252, WINDOWS_1250].contains(&guess)
        && decode_as(guess, &telling).text.chars().all(|letter| letter.is_ascii() || is_prose(letter));
    let has_tags = memchr::memmem::find(bytes, b"\"]").is_some();
    let mut decoded = if is_russian(&decode_as(WINDOWS_1251, &telling).text) {
        decode_as(WINDOWS_1251, bytes)
    } else if japanese.damaged || has_tags || is_western {
        decode_as(guess, bytes)
    } else {
        japanese
    };
    // In a code page of two bytes, a stray one swallows the brace after it.
    let count = |text: &[u8], brace| memchr::memchr_iter(brace, text).count();
    let is_balanced = |text: &[u8]| count(text, b'{') <= count(text, b'}');
    if is_balanced(bytes) && !is_balanced(decoded.text.as_bytes()) {
        decoded = decode_as(WINDOWS_1252, bytes);
    }
    let is_confirmed =
        decoded.encoding == WINDOWS_1251 && guess == WINDOWS_1251 && letters >= ENOUGH_TO_TELL / 4;
    Decoded { is_unsure: !is_confirmed, ..decoded }
}

fn is_prose(letter: char) -> bool {
    letter.is_alphabetic() || "‘’“”„«»–—…№½¡¿\u{a0}".contains(letter)
}

/// Whether all beyond ASCII is words in Cyrillic, with a capital only at the start.
fn is_russian(text: &str) -> bool {
    let is_small = |letter| matches!(letter, 'а'..='я' | 'ё' | 'і' | 'ї' | 'є');
    let is_capital = |letter| matches!(letter, 'А'..='Я' | 'Ё' | 'І');
    let mut words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_ascii());
    text.chars().all(|letter| letter.is_ascii() || is_prose(letter))
        && words.clone().any(|word| word.chars().count() > 1)
        && words.all(|word| word.strip_prefix(is_capital).unwrap_or(word).chars().all(is_small))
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
