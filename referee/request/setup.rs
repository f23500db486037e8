//! A request once it is settled.

use anyhow::{Result, ensure};

use crate::folder::Manifest;
use crate::openings::Openings;
use crate::settings::{Conduct, Settings};

const MAX_CONCURRENCY: usize = 1024;

/// Everything that a run needs, known to fit together.
pub struct Setup {
    pub settings: Settings,
    pub conduct: Conduct,
    pub openings: Openings,
}

impl Setup {
    pub(super) fn new(settings: Settings, conduct: Conduct, openings: Openings) -> Result<Self> {
        let tables = conduct.concurrency;
        ensure!((1..=MAX_CONCURRENCY).contains(&tables), "--concurrency must be from 1 to {MAX_CONCURRENCY}");
        openings.check_playable(&settings.engines)?;
        settings.validate()?;
        Ok(Self { settings, conduct, openings })
    }

    pub fn manifest(&self) -> Manifest {
        Manifest::new(self.settings.clone(), self.conduct, self.openings.lines())
    }
}
