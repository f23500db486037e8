//! Which request gets which answer. `GET` serves the page; `POST /api/NAME` takes JSON and gives JSON.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use hyper::Method;
use parking_lot::Mutex;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::book::Bookkeeper;
use super::engines::{Engines, Job};
use super::explorer::Choice;
use super::files::Upload;
use super::http::{Answer, BODY_LIMIT, Failure};
use super::store::GameId;
use super::tabs::{Caller, Successor, Tabs};
use super::{assets, drills, explorer, export, folders, live, thinking};
use crate::desk::{Desk, Opening, Player, View};
use crate::drill::Drills;
use crate::library::Library;

/// What every request may use.
pub struct Site {
    pub engines: Engines,
    pub tabs: Arc<Tabs>,
    pub library: Library,
    pub bookkeeper: Bookkeeper,
    pub drills: Mutex<Drills>,
    pub folders: Vec<PathBuf>,
}

/// A game to put on the board.
#[derive(Deserialize)]
struct Open {
    text: String,
    view: View,
}

#[derive(Deserialize)]
struct Recall {
    id: GameId,
}

/// A folder is named by its place on the command line, never by a path.
#[derive(Deserialize)]
struct ReadOn {
    folder: usize,
    #[serde(default)]
    from: u64,
}

impl Site {
    pub fn route(&self, method: &Method, path: &str, body: &[u8]) -> Result<Answer, Failure> {
        match (method, path.strip_prefix("/api/")) {
            (&Method::GET | &Method::HEAD, None) => {
                let (content_type, text) = assets::find(path.trim_start_matches('/')).ok_or_else(not_found)?;
                Ok(Answer::Whole { content_type, body: text.into() })
            }
            (&Method::POST, Some(name)) => self.api(name, body),
            _ => Err(Failure::new(405, "use GET for the page and POST for /api")),
        }
    }

    fn api(&self, name: &str, body: &[u8]) -> Result<Answer, Failure> {
        let replace = |successor: &dyn Fn(&mut Desk) -> _| json(self.tabs.replace(&parse(body)?, successor)?);
        match name {
            "setup" => json(json!({
                "players": Player::all().collect::<Vec<_>>(),
                "formats": export::formats(),
                "mostBytes": BODY_LIMIT,
                "book": self.library.book_path.display().to_string(),
                "database": self.library.database_path.display().to_string(),
                "folders": self.folders.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>(),
            })),
            "act" => json(self.tabs.act(&parse(body)?, parse(body)?)?),
            "new" => replace(&|desk| self.new_game(desk).map(Successor::New)),
            "set-up" => replace(&|desk| Ok(Successor::New(desk.set_up()?))),
            "open" => {
                let Open { text, view } = parse(body)?;
                replace(&|desk| Ok(Successor::Opened(desk.opened(text.parse()?, view))))
            }
            "recall" => replace(&|_| Ok(Successor::Recent(parse::<Recall>(body)?.id))),
            "fetch" => {
                let Choice { id, board } = parse(body)?;
                let found = explorer::database(&self.library).and_then(|games| games.game(id, Some(&board)));
                let record = found.map_err(Failure::of_server)?.record;
                replace(&|desk| {
                    let mut opened = desk.opened(record.clone(), View::Analyse);
                    opened.show(&board);
                    Ok(Successor::Opened(opened))
                })
            }
            "leave" => json(parse(body).map(|caller| self.tabs.leave(&caller))?),
            "recent" => json(self.tabs.store.recent()),
            "read" => json(Upload::parse(body)?.list()?),
            "write" => json(self.tabs.with_desk(&parse(body)?, |desk| export::write(desk, parse(body)?))?),
            "live" => {
                let folder = self.folders.get(parse::<ReadOn>(body)?.folder).ok_or_else(not_found)?.clone();
                Ok(Answer::stream(move |lines| live::follow(&folder, &lines)))
            }
            "results" => {
                let ReadOn { folder, from } = parse(body)?;
                json(folders::read(self.folders.get(folder).ok_or_else(not_found)?, from)?)
            }
            "book" => {
                let (request, caller) = (parse(body)?, parse(body)?);
                let game = || self.tabs.with_desk(&caller, |desk| desk.record());
                told(self.library.book().and_then(|book| self.bookkeeper.answer(&book, request, game)))
            }
            "drill" => {
                let mistakes = self.tabs.with_desk(&parse(body)?, |desk| drills::mistakes_of(desk));
                told(drills::obey(&mut self.drills.lock(), &self.library, parse(body)?, mistakes))
            }
            "explore" => told(explorer::explore(&self.library, parse(body)?)),
            "suggest" => told(explorer::suggest(&self.library, parse(body)?)),
            "profile" => told(explorer::profile(&self.library, parse(body)?)),
            "import" => told(explorer::import(&self.library, &Upload::parse(body)?)),
            "departures" => {
                let profile = explorer::profile(&self.library, parse(body)?).map_err(Failure::of_server)?;
                self.search(body, move |job, _: IgnoredAny| explorer::departures(job, &profile))
            }
            "play" => self.search(body, thinking::play),
            "hint" => self.search(body, thinking::hint),
            "analyse" => self.search(body, thinking::analyse),
            "review" => {
                let tabs = Arc::clone(&self.tabs);
                self.search(body, move |job, caller: Caller| {
                    let Some(order) = tabs.with_desk(&caller, |desk| desk.review_order()) else { return Ok(()) };
                    thinking::review(job, &order, |verdict| tabs.with_desk(&caller, |desk| desk.learn(&order, verdict)))
                })
            }
            _ => Err(not_found()),
        }
    }

    fn new_game(&self, desk: &Desk) -> Result<Desk, Failure> {
        let choices = &desk.settings.new_game;
        let balanced = (choices.opening == Opening::Balanced).then(|| {
            thinking::balanced_opening(self.engines.kernel, choices.size, rand::random())
                .ok_or_else(|| Failure::new(503, "no balanced opening was found: try again"))
        });
        Ok(desk.new_game(balanced.transpose()?))
    }

    /// All that can be refused is refused here, before the answer's status is sent.
    fn search<Order: DeserializeOwned + Send + 'static>(
        &self,
        body: &[u8],
        work: impl FnOnce(&mut Job<'_>, Order) -> io::Result<()> + Send + 'static,
    ) -> Result<Answer, Failure> {
        let order = parse(body)?;
        let loan = self.engines.lend(parse(body)?)?;
        // A book that cannot be read is reported beside the board, and the built-in one answers meanwhile.
        let book = self.library.book().ok();
        Ok(Answer::stream(move |lines| work(&mut loan.take(lines, book), order)))
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    // By way of a value, so that a message meant for a person does not end in a line and column of our own JSON.
    Ok(serde_json::from_value(serde_json::from_slice(body)?)?)
}

fn json(value: impl Serialize) -> Result<Answer, Failure> {
    Ok(Answer::Whole { content_type: "application/json", body: serde_json::to_vec(&value)? })
}

/// The answer of work on the user's files, which can fail through no fault of the request.
fn told(answer: anyhow::Result<impl Serialize>) -> Result<Answer, Failure> {
    json(answer.map_err(Failure::of_server)?)
}

fn not_found() -> Failure {
    Failure::new(404, "there is no such thing here")
}
