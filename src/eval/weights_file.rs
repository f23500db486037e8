//! The weights file: the eight bytes `OUTFLNKW`, a version byte, then a zlib stream of the ProbCut coefficients,
//! the biases, the heads and one of each pair of mirrored embedding rows, all little-endian.

use bytemuck::cast_slice_mut;
use thiserror::Error;

use super::{Network, mirror};
use crate::kernel::Row;

const MAGIC: &[u8] = b"OUTFLNKW";
const VERSION: u8 = 2;
/// More than any whole file unpacks to.
const MOST_BYTES: usize = 16 << 20;
const _: () = assert!(cfg!(target_endian = "little"), "the weights are read in place as little-endian numbers");

/// Why bytes are not weights.
#[derive(Debug, PartialEq, Eq, Error)]
pub enum WeightsError {
    /// The header is missing.
    #[error("not an Outflank weights file")]
    NotWeights,
    /// The header names a layout that this program does not know.
    #[error("the weights have format version {0}, and this program reads version {VERSION}")]
    Version(u8),
    /// The body is cut short or fails its checksum.
    #[error("the weights file is damaged")]
    Damaged,
}

impl Network {
    /// Unpacks a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (&version, packed) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(WeightsError::NotWeights)?;
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let mut network = Self::zeroed();
        // A zlib stream ends with the checksum of all that it holds.
        network.fingerprint = packed.last_chunk().map_or(0, |&end| u64::from_le_bytes(end));
        let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, MOST_BYTES).unwrap_or_default();
        let mut rest = &body[..];
        let sections: [&mut [u8]; 3] = [
            cast_slice_mut(&mut network.spread.0),
            cast_slice_mut(&mut network.biases[..]),
            cast_slice_mut(&mut network.heads[..]),
        ];
        for section in sections {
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
    pub fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice;
        let rows: Vec<Row> = mirror::twins().map(|twins| self.rows[twins.row]).collect();
        let sections: [&[u8]; 4] =
            [cast_slice(&self.spread.0), cast_slice(&self.biases[..]), cast_slice(&self.heads[..]), cast_slice(&rows)];
        [MAGIC, &[VERSION], &miniz_oxide::deflate::compress_to_vec_zlib(&sections.concat(), 6)].concat()
    }
}
