//! The pieces of `gunbai.cluster.tune`: a trial on a worker, and the estimate that the caller keeps.

use std::path::PathBuf;

use gunbai_engine::Parameters;
use gunbai_train::{Estimate, Folder, Tuning};
use pyo3::prelude::*;

use crate::arguments::{self, bad, check_fit};
use crate::shards::os_error;
use crate::variant::rules;

fn open(folder: &std::path::Path, variant: &Bound<'_, PyAny>) -> PyResult<(Folder, Estimate)> {
    let folder = Folder::open(folder, rules(Some(variant))?).map_err(os_error)?;
    let estimate = folder.estimate().map_err(bad)?;
    Ok((folder, estimate))
}

/// Each parameter's name and value.
type Values = Vec<(&'static str, i32)>;

/// The folder's estimate: its trials, its text and its values.
#[pyfunction]
pub fn tuning_estimate(folder: PathBuf, variant: &Bound<'_, PyAny>) -> PyResult<(u64, String, Values)> {
    let (_, estimate) = open(&folder, variant)?;
    let names = Parameters::ALL.iter().map(|parameter| parameter.name);
    Ok((estimate.trials, estimate.to_string(), names.zip(estimate.parameters().values()).collect()))
}

/// Plays a trial, which is a seed and the text of an estimate, and returns its lead.
#[pyfunction]
pub fn play_trial<'py>(
    variant: &Bound<'py, PyAny>,
    nodes: Option<i128>,
    evaluation: &Bound<'py, PyAny>,
    trial: (u64, String),
) -> PyResult<i32> {
    let tuning = Tuning {
        variant: rules(Some(variant))?,
        evaluation: arguments::evaluation(Some(evaluation))?,
        nodes: arguments::nodes(nodes)?.unwrap_or(Tuning::USUAL_NODES),
    };
    check_fit(&tuning.evaluation, tuning.variant)?;
    let estimate = Estimate::parse(&trial.1, tuning.variant)
        .ok_or_else(|| bad("a worker has another build of Gunbai"))?;
    Ok(variant.py().detach(|| tuning.trial(&estimate, trial.0)))
}

/// Adds the lead of the trial of `seed`, one of `planned`, to the folder's estimate.
#[pyfunction]
pub fn save_trial(
    folder: PathBuf,
    variant: &Bound<'_, PyAny>,
    seed: u64,
    lead: i32,
    planned: u64,
) -> PyResult<()> {
    let (folder, mut estimate) = open(&folder, variant)?;
    estimate.learn(seed, lead.clamp(-2, 2), planned);
    folder.save_estimate(&estimate).map_err(os_error)
}
