//! A network's weights, and its file.
//!
//! Inside its [envelope](crate::envelope), the file holds the game's name, the number of features and the
//! width (u32 each), a row of i16 weights for each feature, the row of biases, two rows of output
//! weights, and the output bias (i32). Then come the number of the policy's rows (u32), which is 0 if there is
//! none, and those rows of i8. Version 2 ends before that number, and version 1 has no rows for cues either.

use std::fmt;
use std::io::Read;
use std::path::Path;

use gunbai_core::Spec;

use super::kernel::Block;
use super::{ACTIVATION_UNIT, Features, LANES, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_UNIT};
use crate::Score;
use crate::envelope::{Format, FormatError};
use crate::policy::Policy;

const FORMAT: Format = Format { noun: "network", magic: b"GUNBAINN", version: 3 };
/// No game within the limits of a definition needs a larger file.
const LARGEST_FILE: u64 = 128 << 20;

/// The numbers of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// A row for each feature, in units of [`ACTIVATION_UNIT`].
    pub features: Vec<i16>,
    /// The row that an accumulator starts from. Its length is the network's width.
    pub biases: Vec<i16>,
    /// The row for the mover's accumulator, then for the other's, in units of [`OUTPUT_UNIT`].
    pub output: Vec<i16>,
    /// Added to the output, in the product of both units.
    pub output_bias: i32,
}

/// A trained evaluation for one game, which may come with a policy.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    variant: String,
    pub(super) rows: Vec<Block>,
    pub(super) biases: Vec<Block>,
    pub(super) output: Vec<Block>,
    output_bias: i32,
    policy: Option<Policy>,
}

/// A network file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct NetworkError {
    name: String,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot read the network: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl Network {
    /// The network for the game called `variant`.
    ///
    /// # Errors
    /// If the rows do not have one allowed width, or an output weight is too large.
    pub fn new(variant: &str, weights: &Weights) -> Result<Network, NetworkError> {
        Network::checked(variant, weights).map_err(|fault| NetworkError { name: variant.to_owned(), fault })
    }

    /// The same evaluation with `policy`.
    #[must_use]
    pub fn with_policy(self, policy: Option<Policy>) -> Network {
        Network { policy, ..self }
    }

    /// What guides the search, if anything does.
    #[must_use]
    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    /// Reads a network file.
    ///
    /// # Errors
    /// If it is unreadable, damaged, or from a newer release.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(&path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
            Network::decode(&bytes)
        };
        read().map_err(|fault| NetworkError { name: path.as_ref().display().to_string(), fault })
    }

    /// Reads the bytes of a network file, which an error calls `name`.
    ///
    /// # Errors
    /// If they are damaged, or from a newer release.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::decode(bytes).map_err(|fault| NetworkError { name: name.to_owned(), fault })
    }

    /// The name of the game that it was trained for.
    #[must_use]
    pub fn variant(&self) -> &str {
        &self.variant
    }

    /// The width of an accumulator.
    #[must_use]
    pub fn width(&self) -> usize {
        self.biases.len() * LANES
    }

    /// Whether it was trained for the game `spec`.
    #[must_use]
    pub fn fits(&self, spec: &Spec) -> bool {
        let cues = self.feature_count().checked_sub(Features::of(spec).placements());
        self.variant == spec.name
            && cues.is_some_and(|cues| cues == spec.cues || spec.former_cues.contains(&cues))
    }

    /// How many features it has rows for. An earlier network lacks those of the latest cues.
    #[must_use]
    pub fn feature_count(&self) -> usize {
        self.rows.len() / self.biases.len()
    }

    /// Its numbers.
    #[must_use]
    pub fn weights(&self) -> Weights {
        let [features, biases, output] = [&self.rows, &self.biases, &self.output]
            .map(|blocks| blocks.iter().flat_map(|block| block.0).collect());
        Weights { features, biases, output, output_bias: self.output_bias }
    }

    /// The bytes of its file.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = FORMAT.writer();
        writer.text(&self.variant);
        writer.word(self.feature_count() as u32);
        writer.word(self.width() as u32);
        let blocks = self.rows.iter().chain(&self.biases).chain(&self.output);
        writer.bytes(blocks.flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        writer.word(self.output_bias as u32);
        writer.word(self.policy().map_or(0, |policy| policy.rows().len() as u32));
        writer.bytes(self.policy.iter().flat_map(Policy::rows).flatten().map(i8::cast_unsigned));
        writer.seal()
    }

    /// The centipawns for a sum of squared activations times output weights.
    #[inline(always)]
    pub(super) fn score(&self, sum: i32) -> i32 {
        let output = i64::from(sum / ACTIVATION_UNIT) + i64::from(self.output_bias);
        (output * i64::from(Score::SCALE) / i64::from(ACTIVATION_UNIT * OUTPUT_UNIT)) as i32
    }

    fn checked(variant: &str, weights: &Weights) -> Result<Network, Fault> {
        let width = weights.biases.len();
        let allowed = (LANES..=MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES);
        if !allowed || !weights.features.len().is_multiple_of(width) || weights.output.len() != 2 * width {
            return Err(FORMAT.damaged("its rows do not have an allowed width").into());
        }
        if weights.output.iter().any(|weight| !(-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
            return Err(FORMAT.damaged("an output weight is out of range").into());
        }
        let [rows, biases, output] = [&weights.features, &weights.biases, &weights.output]
            .map(|numbers| numbers.as_chunks().0.iter().map(|&lanes| Block(lanes)).collect());
        Ok(Network {
            variant: variant.to_owned(),
            rows,
            biases,
            output,
            output_bias: weights.output_bias,
            policy: None,
        })
    }

    fn decode(bytes: &[u8]) -> Result<Network, Fault> {
        let mut reader = FORMAT.reader(bytes)?;
        let variant = reader.text()?;
        let (feature_count, width) = (reader.word()? as usize, reader.word()? as usize);
        let mut rows = |count: usize| {
            let pairs = reader.chunks(count.saturating_mul(width))?;
            Ok::<_, FormatError>(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
        };
        let (features, biases, output) = (rows(feature_count)?, rows(1)?, rows(2)?);
        let weights = Weights { features, biases, output, output_bias: reader.word()? as i32 };
        let cues = if reader.version() >= 3 { reader.word()? as usize } else { 0 };
        let rows: Vec<_> = reader.chunks(cues)?.iter().map(|row| row.map(u8::cast_signed)).collect();
        let policy = Policy::new(&rows);
        if policy.is_none() && cues > 0 {
            return Err(FORMAT.damaged("its policy has too many rows").into());
        }
        Ok(Network::checked(&variant, &weights)?.with_policy(policy))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Network({}, width {})", self.variant, self.width())
    }
}
