//! A run from start to end: settles what is to be played, calls the roll, plays, and tells the result.

mod announce;
mod play;
mod progress;
mod roll_call;
mod schedule;
mod swiss;
mod table;

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use outflank::program::warn;

use self::play::Venue;
use self::roll_call::RollCall;
use crate::folder::{self, Store};
use crate::live::Live;
use crate::process::{Cores, INTERRUPTED, Supervisor};
use crate::report::{self, Bulletin};
use crate::request::{Request, Setup};

pub fn run(request: &Request) -> Result<ExitCode> {
    let (store, mut setup) = match Store::reopen(request.out.as_deref(), request.resume)? {
        Some((store, manifest)) => {
            let refusal = format!("cannot resume {} with these settings", store.folder().display());
            (Some(store), request.resume(manifest).context(refusal)?)
        }
        None => (None, request.begin()?),
    };
    let conduct = setup.conduct;
    let cores = if conduct.affinity { Cores::share(conduct.concurrency)? } else { Vec::new() };
    let supervisor = &Supervisor::install(request.log.as_deref(), &setup.settings.engines)?;
    let roll_call = &RollCall::take(&setup, supervisor)?;
    if supervisor.is_halted() {
        return Ok(INTERRUPTED.into());
    }
    admit(request, &mut setup, roll_call)?;

    let store = &store.map_or_else(|| Store::create(request.out.as_deref()), Ok)?;
    let (setup, folder) = (&setup, store.folder());
    let mut bulletin = Bulletin::new(&setup.settings);
    store.begin(&setup.manifest(), |line| bulletin.add(&line))?;
    announce::start(&bulletin.standings, &setup.openings, folder)?;
    let live = Live::new(folder, &setup.settings, conduct.concurrency);
    play::play(&Venue { setup, roll_call, supervisor, store, live, cores }, &mut bulletin)?;
    if supervisor.is_halted() {
        announce::interruption(&bulletin.standings, folder)?;
        return Ok(INTERRUPTED.into());
    }
    if conduct.report {
        report::write(&[folder.into()], folder)?;
    } else {
        report::write_records(folder, &setup.settings, |each| {
            folder::read_games(folder, |line| each(&line)).map(drop)
        })?;
    }
    announce::end(&bulletin.standings, folder, conduct.report)?;
    Ok(ExitCode::SUCCESS)
}

/// Decides from the engines' answers whether to play, and completes the settings with them.
fn admit(request: &Request, setup: &mut Setup, roll_call: &RollCall) -> Result<()> {
    let settings = &mut setup.settings;
    if let Some(complaint) = roll_call.complaint(&settings.engines) {
        let present = roll_call.0.iter().flatten().count();
        match present {
            0 => bail!(complaint),
            _ if setup.conduct.forfeit_absent => warn(&format_args!("{complaint}Their games are forfeited.")),
            1 => bail!(complaint),
            _ => bail!("{complaint}Add --forfeit-absent to let the other {present} play."),
        }
    }
    roll_call.note_ids(&mut settings.engines);
    if let (Some(tuning), Ok(greeting)) = (&request.tuning, &roll_call.0[0]) {
        tuning.apply(settings, greeting)?;
    }
    settings.validate()
}
