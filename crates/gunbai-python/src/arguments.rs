//! From Python's values to ours. Whatever is wrong with one becomes a `ValueError`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use gunbai_core::{EnteringKingRule, Side, excerpt};
use gunbai_engine::{Evaluation, Level, Network};
use gunbai_games::Variant;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

pub const ENTERING_KING_RULES: [(&str, EnteringKingRule); 4] = [
    ("27", EnteringKingRule::Points27),
    ("24", EnteringKingRule::Points24),
    ("try", EnteringKingRule::Try),
    ("none", EnteringKingRule::None),
];

pub fn bad(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// The argument `name`, if it lies in `range`.
pub fn within<T>(name: &str, value: i128, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    let number = T::try_from(value).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| bad(format!("{name} is from {} to {}, not {value}", range.start(), range.end())))
}

pub fn seed(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX)
}

pub fn side(value: i128) -> PyResult<Side> {
    Ok(Side::BOTH[within("side", value, 0..=1)?])
}

pub fn level(value: i128) -> PyResult<Level> {
    Ok(Level::new(within("level", value, 1..=10)?).unwrap_or_default())
}

pub fn megabytes(name: &str, value: i128) -> PyResult<usize> {
    within(name, value, 1..=1 << 20)
}

pub fn depth(value: Option<i128>) -> PyResult<Option<u32>> {
    value.map(|depth| within("depth", depth, 1..=u32::MAX)).transpose()
}

pub fn nodes(value: Option<i128>) -> PyResult<Option<u64>> {
    value.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()
}

pub fn time(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let duration = |seconds: f64| match seconds > 0.0 && seconds <= 1e9 {
        true => Ok(Duration::from_secs_f64(seconds)),
        false => Err(bad(format!("time is a positive number of seconds up to 1e9, not {seconds:?}"))),
    };
    seconds.map(duration).transpose()
}

/// The value that `choices` gives the name `text`.
pub fn choice<T: Copy>(name: &str, text: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1).ok_or_else(|| {
        let known: Vec<_> = choices.iter().map(|choice| format!("{:?}", choice.0)).collect();
        bad(format!("{name} is one of {}, not {:?}", known.join(", "), excerpt(text)))
    })
}

/// `built-in`, `hand-made`, or a network as a path or as the bytes of its file.
pub fn evaluation(value: Option<&Bound<'_, PyAny>>) -> PyResult<Evaluation> {
    let Some(value) = value else { return Ok(Evaluation::BuiltIn) };
    let Ok(bytes) = value.cast::<PyBytes>() else {
        return Evaluation::named(&value.extract::<PathBuf>()?).map_err(bad);
    };
    Ok(Evaluation::File(Arc::new(Network::from_bytes("the network", bytes.as_bytes()).map_err(bad)?)))
}

/// Refuses a network of another game, for which the engine would silently use its own.
pub fn check_fit(evaluation: &Evaluation, variant: Variant) -> PyResult<()> {
    match evaluation {
        Evaluation::File(network) if !network.fits(variant.spec()) => Err(bad(format!(
            "the network was trained for {}, not for this {}",
            network.variant(),
            variant.name()
        ))),
        _ => Ok(()),
    }
}
