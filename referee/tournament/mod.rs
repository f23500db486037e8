//! A run from start to end: settles what is to be played, calls the roll, plays, and tells the result.

mod play;
mod progress;
mod roll_call;
mod schedule;
mod swiss;
mod table;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use outflank::program::{printable, warn};

use self::play::Venue;
use self::roll_call::RollCall;
use crate::folder::{self, Store};
use crate::live::Live;
use crate::openings::Openings;
use crate::process::{Cores, Supervisor};
use crate::report::{self, Bulletin, findings};
use crate::request::{Request, Setup};
use crate::standings::Standings;

/// The status of a run that Ctrl-C ended, as shells report it.
pub const INTERRUPTED: u8 = 130;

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

    let (setup, store) = (&setup, &store.map_or_else(|| Store::create(request.out.as_deref()), Ok)?);
    let (folder, mut bulletin) = (store.folder(), Bulletin::new(&setup.settings));
    store.begin(&setup.manifest(), |line| bulletin.add(&line))?;
    announce(&bulletin.standings, &setup.openings, folder)?;
    let live = Live::new(folder, &setup.settings, conduct.concurrency);
    play::play(&Venue { setup, roll_call, supervisor, store, live, cores }, &mut bulletin)?;
    let interrupted = supervisor.is_halted();
    if !interrupted && conduct.report {
        report::write(&[folder.into()], folder)?;
    } else if !interrupted {
        report::write_records(folder, &setup.settings, |each| {
            folder::read_games(folder, |line| each(&line)).map(drop)
        })?;
    }
    conclude(&bulletin.standings, folder, interrupted, conduct.report)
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

fn announce(standings: &Standings, openings: &Openings, folder: &Path) -> io::Result<()> {
    let (settings, here) = (standings.settings, std::env::current_dir().ok());
    let mut lines = vec![findings::title(settings)];
    for engine in &settings.engines {
        let home = engine.provenance.home.as_ref().filter(|&home| home.is_dir() && Some(home) != here.as_ref());
        let mut notes = engine.caveats();
        notes.extend(home.map(|home| format!("entered in {}", home.display())));
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        lines.push(format!("  {}: {}{notes}", engine.name, engine.limits_text()));
    }
    let repeats_matter = settings.sprt.is_none() && settings.tuning.is_none();
    if repeats_matter && openings.count() < settings.games.div_ceil(2) * settings.rounds {
        lines.push(format!("The openings will be used more than once: there are only {}.", openings.count()));
    }
    if standings.games() > 0 {
        lines.push(format!("Resuming {} after {} games.", folder.display(), standings.games()));
    }
    lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))
}

fn conclude(standings: &Standings, folder: &Path, interrupted: bool, reported: bool) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    writeln!(out, "\n{}", report::text(standings))?;
    let folder = printable(&shell_words::quote(&folder.to_string_lossy()));
    if interrupted {
        writeln!(out, "Interrupted. To go on from the finished games: outflank-referee --out {folder} --resume")?;
        return Ok(INTERRUPTED.into());
    }
    match reported {
        true => writeln!(out, "The games and their report are in {folder}.")?,
        false => {
            writeln!(out, "The games are in {folder}. To see them in a browser: outflank-referee report {folder}")?
        }
    }
    Ok(ExitCode::SUCCESS)
}
