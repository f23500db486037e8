//! Saves and loads games. A save replaces only an earlier save of the same game, unless the user agrees to more.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::program::{OwnedFile, warn};
use crate::record::{Detail, Format, Reader, Record};
use crate::rules::{Move, Size};

/// Reads one game or position, from a file or from the text itself. `size` is that of a bare transcript.
pub fn load(source: &Path, size: Size) -> Result<Record> {
    ensure!(source != "-", "standard input is for the moves: name a file");
    let record = Reader::open(source).with_size(size).only()?;
    record.warnings.iter().for_each(|warning| warn(warning));
    Ok(record)
}

/// A file that this run has claimed.
struct Claim {
    file: OwnedFile,
    /// The moves last saved in it.
    moves: Vec<Move>,
    is_for_leaving: bool,
}

impl Claim {
    fn save(&mut self, record: &Record) -> Result<&Path> {
        let format = format_of(self.file.path());
        self.file.write(|file| Ok(writeln!(file, "{}", record.to_text(format))?))?;
        // Whoever names a file for the bare moves knows that it holds no players.
        let lost: Vec<_> = record.left_out(format).into_iter().filter(|&detail| detail != Detail::Names).collect();
        if !lost.is_empty() {
            warn(&format_args!("{format} leaves out {}; .pgn holds everything", Detail::list(lost)));
        }
        record.game.moves().clone_into(&mut self.moves);
        Ok(self.file.path())
    }
}

/// The files that this run writes.
pub struct Files(Vec<Claim>);

impl Files {
    /// Refuses now, and not after the game, if it cannot be saved to `on_leaving`.
    pub fn new(on_leaving: Option<&Path>) -> Result<Self> {
        let file = on_leaving.map(OwnedFile::create).transpose()?;
        Ok(Self(file.map(|file| Claim { file, moves: Vec::new(), is_for_leaving: true }).into_iter().collect()))
    }

    /// Whether saving here would overwrite something other than this game.
    pub fn would_replace(&self, path: &Path) -> bool {
        path.exists() && self.find(path).is_none_or(|index| self.0[index].file.is_changed())
    }

    /// Takes note that another game is now on the board.
    pub fn forget_saves(&mut self) {
        self.0.iter_mut().for_each(|claim| claim.file.preserve());
    }

    /// Tells where the game went. With `may_replace`, the user has agreed to lose what is there.
    pub fn save(&mut self, path: &Path, record: &Record, may_replace: bool) -> Result<&Path> {
        let index = match self.find(path) {
            Some(index) if may_replace => self.0[index].file.accept_changes().map(|()| index)?,
            Some(index) => index,
            None => {
                let file = if may_replace { OwnedFile::overwrite(path) } else { OwnedFile::create(path) }?;
                self.0.push(Claim { file, moves: Vec::new(), is_for_leaving: false });
                self.0.len() - 1
            }
        };
        self.0[index].save(record)
    }

    pub fn save_on_leaving(&mut self, record: &Record) -> Result<()> {
        let Some(claim) = self.0.iter_mut().find(|claim| claim.is_for_leaving) else { return Ok(()) };
        // The user may have saved moves there and then taken them back.
        if !record.game.moves().starts_with(&claim.moves) {
            claim.file.preserve();
        }
        claim.save(record).map(drop)
    }

    fn find(&self, path: &Path) -> Option<usize> {
        self.0.iter().position(|claim| claim.file.is_named(path))
    }
}

/// The format that the extension names; otherwise GGF.
fn format_of(path: &Path) -> Format {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "txt" => Format::Transcript,
        extension => Format::from_str(extension, false).unwrap_or(Format::Ggf),
    }
}
