//! The engine as every front end sees it: a game, the options and a search thread.
//!
//! Requests are method calls, and a refused one changes nothing. Results come back as [`Event`]s on a channel;
//! nothing is printed. One search runs at a time, on its own copy of the position and options, so both may be
//! changed meanwhile. Every accepted search ends with exactly one final event, which carries its number.
//!
//! ```
//! use outflank::clock::Limits;
//! use outflank::kernel::KernelChoice;
//! use outflank::session::{Go, Session};
//!
//! let mut session = Session::new(KernelChoice::best());
//! session.play(&["f5".parse()?])?;
//! let report = session.think(Go::play(Limits::depth(3)))?;
//! assert!(session.position().play(report.best_move().unwrap()).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod messages;
mod opening;
mod options;
#[cfg(feature = "tune")]
mod tuning;
mod worker;

use std::path::Path;

use crossbeam_channel::Receiver;

pub use messages::{Breakdown, Event, Go, Purpose, Refusal, SearchId};
pub use options::{BOOK_FILE_OPTION, NO_FILE, OptionKind, OptionSpec, Options, Setting};
#[cfg(feature = "tune")]
pub use tuning::tunable_options;

use crate::book::BookFile;
use crate::kernel::KernelChoice;
use crate::rules::{Color, Game, Move, Position, Size};
use crate::search::{Line, Report};
use engine::{Engine, Plan};
use opening::Books;
use worker::{Work, Worker};

/// One engine. Making one is cheap, and dropping it stops its search.
pub struct Session {
    game: Game,
    options: Options,
    book_file: Option<BookFile>,
    draws_to: Option<Color>,
    kernel: KernelChoice,
    worker: Worker,
    /// The next search starts by forgetting the earlier ones.
    forget: bool,
    /// The next search starts the random numbers anew.
    reseed: bool,
}

impl Session {
    /// A session at the 8x8 start position, with default options.
    pub fn new(kernel: KernelChoice) -> Self {
        let worker = Worker::spawn(Engine::new(kernel));
        Self {
            game: Game::default(),
            options: Options::default(),
            book_file: None,
            draws_to: None,
            kernel,
            worker,
            forget: false,
            reseed: true,
        }
    }

    /// Where results arrive. Clone it to wait on it while using the session.
    pub fn events(&self) -> &Receiver<Event> {
        self.worker.events()
    }

    /// The vector code in use.
    pub fn kernel(&self) -> KernelChoice {
        self.kernel
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Goes to the start position and forgets earlier searches.
    pub fn new_game(&mut self, size: Size) {
        self.game = Game::new(Position::start(size));
        self.forget = true;
    }

    /// Replaces the game, keeping what earlier searches have learnt.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Plays all the moves or none. Forced passes may be written or left out.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Refusal> {
        Ok(self.game.play_all(moves)?)
    }

    /// Takes back the last move, which may be a pass.
    pub fn undo(&mut self) -> Result<Move, Refusal> {
        self.game.undo().ok_or(Refusal::NothingToUndo)
    }

    /// The options as they stand.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes an option, from the next search on. Only `Hash` is refused during a search.
    pub fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let options = self.options.with(setting)?;
        match setting {
            Setting::Hash(mib) => self.worker.idle_engine()?.set_hash(mib)?,
            Setting::Seed(_) => self.reseed = true,
            _ => {}
        }
        self.options = options;
        Ok(())
    }

    /// Changes an option given as text, in any letter case.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        #[cfg(feature = "tune")]
        if let Some(outcome) = tuning::set(name, value) {
            return outcome;
        }
        if !name.trim().eq_ignore_ascii_case(BOOK_FILE_OPTION) {
            return self.set(Setting::parse(name, value)?);
        }
        // A file that is dropped on a terminal, or copied in Windows, comes with quotes.
        let path = Some(value.trim().trim_matches('"')).filter(|path| !path.is_empty() && *path != NO_FILE);
        self.book_file = path.map(|path| BookFile::open(Path::new(path))).transpose().map_err(Refusal::Book)?;
        Ok(())
    }

    /// The player's own book.
    pub const fn book_file(&self) -> Option<&BookFile> {
        self.book_file.as_ref()
    }

    /// Sets the book that is asked before the built-in one.
    pub fn set_book_file(&mut self, file: Option<BookFile>) {
        self.book_file = file;
    }

    /// Lets a draw that a book has proven count as a win for one side.
    pub const fn set_draws_to(&mut self, side: Option<Color>) {
        self.draws_to = side;
    }

    /// Finishes slow set-up, so that no clock pays for it. During a search it returns at once; after
    /// [`Session::stop`] it returns once that search's final event is in the channel.
    pub fn ready(&mut self) {
        if let Ok(mut engine) = self.worker.idle_engine() {
            engine.prepare(&self.options);
            self.book_file.iter().for_each(BookFile::refresh);
        }
    }

    /// The book's moves in a position, best first; none if `OwnBook` is off.
    pub fn book_lines(&self, position: &Position) -> Vec<Line> {
        if self.options.own_book { self.books().lines(position) } else { Vec::new() }
    }

    /// Starts a search, whose clock runs from now. It ends with one [`Event::Best`] and does not play the move.
    pub fn go(&mut self, go: Go) -> Result<SearchId, Refusal> {
        let position = go.position.unwrap_or(*self.position());
        let plan = Plan {
            books: self.books(),
            forget: self.forget,
            reseed: self.reseed,
            ..Plan::new(position, go, self.options)?
        };
        let id = self.worker.start(Work::Search(Box::new(plan)))?;
        (self.forget, self.reseed) = (false, false);
        Ok(id)
    }

    /// Searches and waits for the result, discarding all events up to it. `infinite` and `ponder` are ignored.
    pub fn think(&mut self, go: Go) -> Result<Report, Refusal> {
        let started = self.go(Go { infinite: false, ponder: false, ..go })?;
        let mut failure = None;
        loop {
            match self.events().recv().expect("the channel is open while the session lives") {
                Event::Failed { id, cause } if id == started => failure = Some(cause.into()),
                Event::Best { id, report } if id == started => return failure.map_or(Ok(report), Err),
                _ => {}
            }
        }
    }

    /// Starts counting the leaves `depth` plies down. It ends with one [`Event::Perft`].
    pub fn perft(&mut self, depth: u32) -> Result<SearchId, Refusal> {
        self.worker.start(Work::Perft { position: *self.position(), depth })
    }

    /// Ends the search, if there is one, without waiting. The next search may be asked for straight away.
    pub fn stop(&mut self) {
        self.worker.stop();
    }

    /// Turns a pondering search into a normal one, whose clock runs from now.
    pub fn ponder_hit(&mut self) -> Result<(), Refusal> {
        self.worker.ponder_hit()
    }

    /// Whether a search has yet to send its final event.
    pub fn is_searching(&self) -> bool {
        self.worker.is_busy()
    }

    /// Whether the running search needs [`Session::stop`] or [`Session::ponder_hit`] to end: it is infinite,
    /// pondering, or has no limit and is not a solve.
    pub fn is_open_ended(&self) -> bool {
        self.worker.is_open_ended()
    }

    /// Lets a search with a limit finish and stops any other. On return its final event is in the channel.
    pub fn finish(&mut self) {
        if self.is_open_ended() {
            self.stop();
        }
        self.worker.wait();
    }

    fn books(&self) -> Books {
        Books { own: self.book_file.as_ref().map(BookFile::book), draws_to: self.draws_to }
    }
}
