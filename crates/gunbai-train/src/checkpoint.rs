//! A network as it was before it was quantised, so that the next fit does not start from rounded weights.
//!
//! Inside its [envelope](gunbai_engine::envelope), the file holds the number of features and the width (u32 each), and
//! then the numbers in the order of a network's file, as f32.

use gunbai_engine::Network;
use gunbai_engine::envelope::{Format, FormatError};

use crate::model::Model;

const FORMAT: Format = Format { noun: "checkpoint", magic: b"GUNBAICP", version: 1 };

/// A network in floating point.
#[derive(Clone)]
pub struct Checkpoint(pub(crate) Model);

impl Checkpoint {
    /// The nearest that `network` tells of it.
    pub(crate) fn rounded(network: &Network) -> Checkpoint {
        Checkpoint(Model::dequantised(&network.weights()))
    }

    /// Whether quantising it gives `network`.
    pub(crate) fn is_of(&self, network: &Network) -> bool {
        self.0.quantised() == network.weights()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Model { features, head, width } = &self.0;
        let mut writer = FORMAT.writer();
        writer.word(self.0.feature_count() as u32);
        writer.word(*width as u32);
        writer.bytes(features.iter().chain(head).flat_map(|number| number.to_le_bytes()));
        writer.seal()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Checkpoint, FormatError> {
        let mut reader = FORMAT.reader(bytes)?;
        let (feature_count, width) = (reader.word()? as usize, reader.word()? as usize);
        let numbers =
            reader.chunks(feature_count.saturating_add(3).saturating_mul(width).saturating_add(1))?;
        let mut model = Model::zeros(feature_count, width);
        for (number, &bytes) in model.features.iter_mut().chain(&mut model.head).zip(numbers) {
            *number = f32::from_le_bytes(bytes);
        }
        Ok(Checkpoint(model))
    }
}
