//! The weights file: the eight bytes `OUTFLNKW`, a version byte, then a zlib stream of ProbCut's coefficients, the
//! biases, the score heads, the error heads and one of each pair of mirrored embedding rows, all little-endian.
//!
//! Version 2 has only the first eight coefficients and no error heads. What it lacks is read as zeros, which say that
//! every position is a usual one.

use bytemuck::{Zeroable, cast_slice_mut};
use thiserror::Error;

use super::network::Head;
use super::{Network, Sigma, mirror};
use crate::kernel::Row;
use crate::program::FileKind;

pub const WEIGHTS_FILE: FileKind =
    FileKind { name: "an Outflank weights file", signature: MAGIC, max_bytes: MOST_BYTES as u64 };
const MAGIC: &[u8] = b"OUTFLNKW";
/// More than any weights file holds, packed or unpacked.
const MOST_BYTES: usize = 16 << 20;
const VERSION: u8 = 3;
const OLDEST_VERSION: u8 = 2;
const _: () = assert!(cfg!(target_endian = "little"), "the weights are read in place as little-endian numbers");

/// Why bytes are not weights.
#[derive(Debug, PartialEq, Eq, Error)]
pub enum WeightsError {
    /// The header is missing.
    #[error("not an Outflank weights file")]
    NotWeights,
    /// The header names a layout that this program does not know.
    #[error("the weights have format version {0}, and this program reads versions {OLDEST_VERSION} to {VERSION}")]
    Version(u8),
    /// The body is cut short or fails its checksum.
    #[error("the weights file is damaged")]
    Damaged,
}

impl<const UNITS: usize, const OUTPUTS: usize> Head<UNITS, OUTPUTS> {
    fn sections(&mut self) -> [&mut [u8]; 3] {
        [
            cast_slice_mut(self.hidden.weights.as_flattened_mut()),
            cast_slice_mut(&mut self.hidden.biases),
            cast_slice_mut(self.outputs.as_flattened_mut()),
        ]
    }
}

impl Network {
    /// All that a file of this version holds before the embedding rows, in its order.
    fn sections(&mut self, version: u8) -> Vec<&mut [u8]> {
        let sigma = bytemuck::bytes_of_mut(&mut self.sigma);
        let sigma = if version == OLDEST_VERSION { &mut sigma[..8 * size_of::<f32>()] } else { sigma };
        let mut sections = vec![sigma, cast_slice_mut(&mut self.biases[..])];
        sections.extend(self.score_heads.iter_mut().flat_map(Head::sections));
        sections.extend(self.error_heads.iter_mut().flat_map(Head::sections).filter(|_| version > OLDEST_VERSION));
        sections
    }

    /// Unpacks a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (&version, packed) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(WeightsError::NotWeights)?;
        if !(OLDEST_VERSION..=VERSION).contains(&version) {
            return Err(WeightsError::Version(version));
        }
        // A zlib stream ends with the checksum of all that it holds.
        let fingerprint = packed.last_chunk().map_or(0, |&end| u64::from_le_bytes(end));
        let mut network = Self { sigma: Sigma::zeroed(), fingerprint, ..Self::zeroed() };
        let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, MOST_BYTES);
        let mut rest = body.as_deref().unwrap_or_default();
        for section in network.sections(version) {
            section.copy_from_slice(rest.split_off(..section.len()).ok_or(WeightsError::Damaged)?);
        }
        for twins in mirror::twins() {
            let row = rest.split_off(..size_of::<Row>()).ok_or(WeightsError::Damaged)?;
            network.set_row(&twins, bytemuck::pod_read_unaligned(row));
        }
        if rest.is_empty() { Ok(network) } else { Err(WeightsError::Damaged) }
    }

    /// Packs the weights for a file.
    #[cfg(feature = "train")]
    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut body = self.sections(VERSION).concat();
        mirror::twins().for_each(|twins| body.extend(bytemuck::bytes_of(&self.rows[twins.row])));
        [MAGIC, &[VERSION], &miniz_oxide::deflate::compress_to_vec_zlib(&body, 6)].concat()
    }

    /// The same weights with another model for ProbCut.
    #[cfg(feature = "train")]
    pub fn with_sigma(&self, sigma: Sigma) -> Self {
        let (score_heads, error_heads) = (self.score_heads.clone(), self.error_heads.clone());
        let mut copy = Self { sigma, biases: self.biases.clone(), score_heads, error_heads, ..Self::zeroed() };
        copy.rows.copy_from_slice(&self.rows);
        copy
    }
}
