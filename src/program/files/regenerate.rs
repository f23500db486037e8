//! Files that a command writes anew on every run, such as reports, in formats that carry no mark of their maker.
//!
//! A hidden ledger in their folder holds the digests of what was written there. A file that the ledger does not vouch
//! for is the user's, and the new one goes beside it.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::digest::Digest;
use super::draft::Draft;
use super::names::{beside, folder_of, follow_links};
use super::owned::{cannot_write, report_detour};
use super::{FileKind, Lock};

const LEDGER: &str = ".outflank-written.json";
const LEDGER_KIND: FileKind = FileKind { name: "a list of files", signature: b"{", max_bytes: 1 << 20 };
/// Other runs hold the ledger only to compare and rename a file.
const PATIENCE: Duration = Duration::from_secs(30);

/// For each file name, the content last written and the one before it: a kill may come between the two renames.
type Ledger = BTreeMap<String, Vec<Digest>>;

/// Writes a file in place of the one that an earlier run wrote, and tells which name it has: `path`, or one beside
/// it if that file is not as a run left it.
pub fn regenerate(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<PathBuf> {
    let write = || {
        let target = follow_links(path)?;
        let used = place(Draft::write(&target, fill)?, &target)?;
        if used == target {
            return Ok(path.to_owned());
        }
        report_detour(path, "is not as this program left it, or is open elsewhere,", &used);
        anyhow::Ok(used)
    };
    write().with_context(|| cannot_write(path))
}

fn place(mut draft: Draft, target: &Path) -> Result<PathBuf> {
    let ledger_path = folder_of(target).join(LEDGER);
    let _lock = Lock::wait_for(&ledger_path, PATIENCE)?;
    // Without a ledger nothing is vouched for, which errs on the safe side.
    let stored = LEDGER_KIND.read(&ledger_path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut ledger: Ledger = stored.unwrap_or_default();
    for path in iter::once(target.to_owned()).chain(beside(target)) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut vouched = ledger.get(&name).into_iter().flatten().copied().chain([draft.digest]);
        let old = vouched.find(|digest| digest.matches(&path));
        if old.is_none() && path.symlink_metadata().is_ok() {
            continue;
        }
        ledger.insert(name, old.into_iter().chain([draft.digest]).collect());
        let entry = Draft::write(&ledger_path, |file| Ok(serde_json::to_writer(file, &ledger)?))?;
        entry.place(&ledger_path, Digest::of_file(&ledger_path)?).map_err(|(_, cause)| cause)?;
        match draft.place(&path, old) {
            Ok(()) => return Ok(path),
            Err((kept, cause)) if old.is_some() || cause.kind() == ErrorKind::AlreadyExists => draft = kept,
            Err((_, cause)) => return Err(cause.into()),
        }
    }
    unreachable!("the names do not run out")
}
