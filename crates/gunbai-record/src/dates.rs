//! Dates as records write them.

use crate::{Field, Headers};

/// `text` with its full-width digits in ASCII.
pub(crate) fn narrow_digits(text: &str) -> String {
    let narrow =
        |c| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
    text.chars().map(narrow).collect()
}

impl Headers {
    /// The day on which the game began, or else ended, as `YYYY-MM-DD`.
    #[must_use]
    pub fn date(&self) -> Option<String> {
        [Field::Start, Field::End].iter().find_map(|field| iso_date(self.get(field)?))
    }
}

/// `YYYY-MM-DD` from the ways in which records write a date: `2024/3/9 10:00`, `２０２４年３月９日`, `2024.03.09`.
#[must_use]
pub fn iso_date(text: &str) -> Option<String> {
    let text = narrow_digits(text);
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut next = || numbers.next()?.parse::<u32>().ok();
    let (year, month, day) = match next()? {
        packed @ 10_000_000.. => (packed / 10_000, packed / 100 % 100, packed % 100),
        year => (year, next()?, next()?),
    };
    let real = (1000..=9999).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day);
    real.then(|| format!("{year}-{month:02}-{day:02}"))
}

#[cfg(test)]
mod tests {
    use super::iso_date;

    #[test]
    fn dates_are_read_as_records_write_them() {
        for text in ["2024/03/09 10:00:00", "2024-3-9", "２０２４年３月９日(土)", "2024.03.09", "20240309"]
        {
            assert_eq!(iso_date(text).as_deref(), Some("2024-03-09"), "{text}");
        }
        for text in ["", "2024.??.??", "10:30:00", "2024/13/01", "99999999999999999999"] {
            assert_eq!(iso_date(text), None, "{text}");
        }
    }
}
