//! A book that a command is working on: its searches, its saves along the way, and the closing line.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::{batch, summary};
use crate::book::{Book, DEFAULT_DEPTH, Editor, Probe};
use crate::cli::resources::Resources;
use crate::program::{on_interrupt, progress, warn};
use crate::search::{Batch, Control};

/// The most searches between two chances to save.
pub const ROUND: usize = 1024;
/// Work goes on for this many times as long as the last save took, so that a large book is not mostly being written.
const WORK_PER_SAVE: u32 = 20;

/// Opens or begins a book whose searches have this depth, if one is given.
pub fn open_or_new(path: &Path, depth: Option<u8>) -> Result<Editor> {
    let editor = Editor::open(path, depth.unwrap_or(DEFAULT_DEPTH))?;
    match (editor.book.depth(), depth) {
        (own, Some(depth)) if own != depth => bail!(
            "{} has depth {own}, and scores from depth {depth} would not compare (`outflank book deepen` raises it)",
            path.display()
        ),
        _ => Ok(editor),
    }
}

pub fn open(path: &Path) -> Result<Editor> {
    let editor = Editor::open(path, DEFAULT_DEPTH)?;
    ensure!(!editor.is_new(), "there is no book {}: `outflank book add` makes one", path.display());
    Ok(editor)
}

/// Saves a book and says what it now holds.
pub fn close(mut editor: Editor, ending: &str) -> Result<()> {
    editor.save()?;
    Ok(writeln!(io::stdout(), "{}: {}{ending}", editor.path().display(), summary(&editor.book))?)
}

pub struct Workshop {
    editor: Editor,
    batch: Batch,
    control: Control,
    next_save: Instant,
}

impl Workshop {
    /// From here on an interrupt stops the searches, and the command ends as usual.
    pub fn new(editor: Editor, resources: &Resources) -> Result<Self> {
        let control = Control::new();
        let stopper = control.clone();
        on_interrupt(move || stopper.stop())?;
        Ok(Self { editor, batch: batch(resources)?, control, next_save: Instant::now() })
    }

    pub const fn book(&mut self) -> &mut Book {
        &mut self.editor.book
    }

    pub fn is_stopped(&self) -> bool {
        self.control.is_stopped()
    }

    /// Runs any number of searches, with a progress bar. What has been edited is saved before the first.
    pub fn search_all(&mut self, probes: &[Probe]) -> Result<()> {
        if !probes.is_empty() && self.editor.book.has_these_weights() == Some(false) {
            warn(&format_args!("{} was scored under other weights; these add to it", self.editor.path().display()));
        }
        let bar = progress(probes.len() as u64, "positions");
        for round in probes.chunks(ROUND) {
            if self.is_stopped() {
                break;
            }
            self.save_if_due()?;
            self.search(round, |_| bar.inc(1));
        }
        bar.finish_and_clear();
        Ok(())
    }

    /// Runs a round of searches, and shows `each` the book after each.
    pub fn search(&mut self, probes: &[Probe], mut each: impl FnMut(&Book)) {
        Probe::run_all(probes, &mut self.batch, &self.control, |probe, report| {
            self.editor.book.add(probe, &report);
            each(&self.editor.book);
        });
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        let started = Instant::now();
        if started >= self.next_save {
            self.editor.save()?;
            self.next_save = Instant::now() + started.elapsed() * WORK_PER_SAVE;
        }
        Ok(())
    }

    pub fn close(self) -> Result<()> {
        let ending = if self.is_stopped() { "; stopped, and the same command goes on" } else { "" };
        close(self.editor, ending)
    }
}
