//! The player's book as the page sees and edits it. An edit is saved before it is answered, and the searches that it
//! calls for go on behind, whatever the page does next.

use std::sync::{Arc, Weak};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::book::{Book, BookFile, Job, Scorer, Selection, check_size};
use crate::desk::text::{self, Side};
use crate::kernel::KernelChoice;
use crate::record::Record;
use crate::rules::{Color, Game, Move, Position};
use crate::search::Batch;

/// How much deeper than before Deepen searches.
const DEEPER: u8 = 2;

/// A request names its own line, since the board may have moved on by the time that it arrives.
#[derive(Deserialize)]
pub struct Request {
    #[serde(with = "text")]
    line: Record,
    #[serde(flatten)]
    edit: Edit,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Edit {
    Look,
    AddLine {
        side: Option<Repertoire>,
    },
    /// Adds all of the game on the board, with its side lines and comments.
    AddGame {
        side: Option<Repertoire>,
    },
    Mark {
        #[serde(with = "text")]
        square: Move,
        is_marked: bool,
    },
    Comment {
        text: String,
    },
    Remove {
        #[serde(with = "text")]
        square: Move,
    },
    BringBack,
    Deepen,
    Stop,
}

/// The side whose moves are marked as they are added.
#[derive(Deserialize)]
struct Repertoire(#[serde(with = "Side")] Color);

/// What the book holds at the end of a line.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// Changes whenever the book does.
    edition: u32,
    positions: usize,
    moves: Vec<Listed>,
    comment: String,
    /// Whether a book can hold the position.
    fits: bool,
    /// Of the position's search; zero if it has had none.
    depth: u8,
    /// The depth that Deepen would search to, if the book has the position.
    next_depth: Option<u8>,
    /// The positions that are still to be searched, while a search runs.
    searching: Option<usize>,
    /// Why the last search's scores were not saved.
    trouble: Option<String>,
    /// What Bring back would restore.
    removed: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    r#move: String,
    score: Option<f64>,
    goes_on: bool,
    is_repertoire: bool,
}

/// Makes the edits of all tabs, one at a time.
pub struct Bookkeeper {
    kernel: KernelChoice,
    threads: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    scorer: Scorer,
    trouble: Option<String>,
    /// Each move that was removed, with all that went with it; the latest last.
    removed: Vec<(Move, Book)>,
    /// The book as it was last shown, and its edition.
    seen: (Weak<Book>, u32),
}

impl Bookkeeper {
    pub fn new(kernel: KernelChoice, threads: usize) -> Self {
        Self { kernel, threads, state: Mutex::default() }
    }

    /// `game` gives the whole game on the board.
    pub fn answer(&self, file: &BookFile, Request { line, edit }: Request, game: impl Fn() -> Record) -> Result<Page> {
        let mut state = self.state.lock();
        if let Some(job) = state.edit(file, &line.game, edit, game)? {
            state.scorer.start(file, job, Batch::new(self.kernel, self.threads, None)?)?;
        }
        Ok(state.page(file, line.game.position()))
    }
}

impl State {
    /// Gives the search that the edit calls for.
    fn edit(&mut self, file: &BookFile, line: &Game, edit: Edit, game: impl Fn() -> Record) -> Result<Option<Job>> {
        let change = |change: &dyn Fn(&mut Book)| {
            check_size(line.position())?;
            file.edit(|book| {
                change(book);
                Ok(Some(Job::Unscored))
            })
        };
        let add = |record: Record, side: Option<Repertoire>| {
            check_size(record.game.position())?;
            let (records, selection) = ([record], Selection { repertoire: side.map(|it| it.0), ..Default::default() });
            change(&|book| book.add_games(&records, &selection))
        };
        let with = |square| {
            let mut longer = line.clone();
            longer.play(square).map(|()| longer)
        };
        match edit {
            Edit::Look => Ok(None),
            Edit::AddLine { side } => add(Record::new(line.clone()), side),
            Edit::AddGame { side } => add(game(), side),
            Edit::Comment { text } => change(&|book| book.set_comment(line, &text)),
            Edit::Mark { square, is_marked } => {
                file.edit(|book| Ok(book.set_repertoire(&with(square)?, is_marked)?))?;
                Ok(is_marked.then_some(Job::Unscored))
            }
            Edit::Remove { square } => {
                self.removed.push((square, file.edit(|book| Ok(book.remove(&with(square)?)?))?));
                Ok(None)
            }
            Edit::BringBack => {
                let (_, part) = self.removed.last().context("there is nothing to bring back")?;
                file.edit(|book| {
                    book.merge(part.clone());
                    Ok(())
                })?;
                self.removed.pop();
                Ok(Some(Job::Unscored))
            }
            Edit::Deepen => {
                let depth = next_depth(&file.book(), line.position()).context("add this line to the book first")?;
                Ok(Some(Job::Deepen { root: *line.position(), depth }))
            }
            Edit::Stop => {
                self.scorer.stop();
                Ok(None)
            }
        }
    }

    fn page(&mut self, file: &BookFile, position: &Position) -> Page {
        // In this order, a search that is reported as over has its scores in the page.
        let searching = self.scorer.is_busy().then(|| self.scorer.left());
        let book = file.book();
        if let Some(outcome) = self.scorer.outcomes().try_iter().last() {
            self.trouble = outcome.err().map(|cause| format!("{cause:#}"));
        }
        if !self.seen.0.ptr_eq(&Arc::downgrade(&book)) {
            self.seen = (Arc::downgrade(&book), rand::random());
        }
        let moves = book.listing(position, None).into_iter().map(|listed| Listed {
            r#move: listed.played.to_string(),
            score: listed.score.map(|score| score.discs()),
            goes_on: listed.goes_on,
            is_repertoire: listed.is_repertoire,
        });
        Page {
            edition: self.seen.1,
            positions: book.positions(),
            moves: moves.collect(),
            comment: book.comment(position).to_owned(),
            fits: check_size(position).is_ok(),
            depth: book.depth_at(position),
            next_depth: next_depth(&book, position),
            searching,
            trouble: self.trouble.clone(),
            removed: self.removed.last().map(|(played, _)| played.to_string()),
        }
    }
}

/// A position that has had no search yet gets the book's usual one.
fn next_depth(book: &Book, position: &Position) -> Option<u8> {
    book.has(position).then(|| book.depth_at(position).saturating_add(DEEPER).max(book.depth()))
}
