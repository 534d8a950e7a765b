//! An option that another engine declares.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Declared {
    pub name: String,
    /// Whether it takes any text, such as a path.
    pub is_text: bool,
    /// The values of a combo; empty for any other type.
    choices: Vec<String>,
    /// The values of a spin.
    range: Option<RangeInclusive<i64>>,
}

impl Declared {
    /// Reads the words after `option`.
    pub fn parse(text: &str) -> Option<Declared> {
        let words: Vec<&str> = text.strip_prefix("name")?.split_whitespace().collect();
        let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
        let bound = |key: &str| rest.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        Some(Declared {
            name: name.join(" "),
            is_text: matches!(rest.get(1), Some(&("string" | "filename"))),
            choices: rest.split(|&word| word == "var").skip(1).map(|choice| choice.join(" ")).collect(),
            range: bound("min").zip(bound("max")).map(|(min, max)| min..=max),
        })
    }

    /// Whether `value` is allowed, and otherwise what would be. Engines ignore a bad value in silence.
    pub fn check(&self, value: &str) -> Result<(), String> {
        if let Some(range) = &self.range
            && !value.parse().is_ok_and(|number| range.contains(&number))
        {
            return Err(format!("a number from {} to {}", range.start(), range.end()));
        }
        if !self.choices.is_empty() && !self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)) {
            return Err(format!("one of {}", self.choices.join(", ")));
        }
        Ok(())
    }
}
