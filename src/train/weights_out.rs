//! The weights file that a training step writes. A network may have taken days to fit, so only its own successor may
//! replace it.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::eval::Network;
use crate::eval::weights_file::WEIGHTS_FILE;
use crate::program::OwnedFile;

pub struct WeightsOut {
    file: OwnedFile,
    /// The network that the file held when it was claimed.
    pub found: Option<Network>,
}

impl WeightsOut {
    pub fn claim(path: &Path) -> Result<Self> {
        let file = OwnedFile::open(path, &WEIGHTS_FILE)?;
        let found = file.read()?.map(|bytes| Network::from_bytes(&bytes)).transpose();
        Ok(Self { file, found: found.with_context(|| format!("cannot read {}", path.display()))? })
    }

    /// Refuses a file that holds a network, unless that is the one which this step goes on from.
    pub fn allow_only_replacing(&self, start: Option<&Network>) -> Result<()> {
        let (found, path) = (self.found.as_ref().map(Network::fingerprint), self.file.path().display());
        ensure!(
            found.is_none() || found == start.map(Network::fingerprint),
            "{path} holds other weights: choose a new name, or go on from them with --weights {path}"
        );
        Ok(())
    }

    pub fn save(&mut self, network: Network) -> Result<()> {
        self.file.save(&network.into_bytes())
    }
}
