//! Which request gets which answer. `GET` serves the page; `POST /api/NAME` takes JSON and gives JSON.

use std::io;
use std::path::PathBuf;

use hyper::Method;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::engines::{Engines, Job, Ticket};
use super::http::{Answer, Failure};
use super::sheet::{Choices, Sheet, parsed};
use super::thinking::{self, About};
use super::{assets, files, folders, review};
use crate::record::Record;
use crate::rules::{Game, Position, Size};
use crate::strategy::{Level, StrategyName};

/// What every request may use.
pub struct Site {
    pub engines: Engines,
    pub folders: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Ticketed {
    ticket: Ticket,
}

#[derive(Deserialize)]
struct NewGame {
    #[serde(deserialize_with = "parsed")]
    size: Size,
    #[serde(default)]
    balanced: bool,
}

/// A folder is named by its place on the command line, never by a path.
#[derive(Deserialize)]
struct ReadOn {
    folder: usize,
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
        match name {
            "setup" => json(json!({
                "strategies": StrategyName::NAMES,
                "levels": Level::MAX.get(),
                "formats": files::formats(),
                "folders": self.folders.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>(),
            })),
            "start" => json(self.start(parse(body)?)?),
            "choices" => json(Choices::new(&parse::<About>(body)?.board)),
            "replay" => json(parse::<Sheet>(body)?.steps()?),
            "read" => json(files::read(body)?),
            "write" => json(files::write(parse(body)?)?),
            "results" => {
                let ReadOn { folder, from } = parse(body)?;
                json(folders::read(self.folders.get(folder).ok_or_else(not_found)?, from)?)
            }
            "play" => self.search(body, thinking::play),
            "hint" => self.search(body, thinking::hint),
            "analyse" => self.search(body, thinking::analyse),
            "review" => self.search(body, review::review),
            _ => Err(not_found()),
        }
    }

    fn start(&self, NewGame { size, balanced }: NewGame) -> Result<Sheet, Failure> {
        let game = if balanced {
            thinking::balanced_opening(self.engines.kernel, size, rand::random())
                .ok_or_else(|| Failure::new(503, "no balanced opening was found: try again"))?
        } else {
            Game::new(Position::start(size))
        };
        Ok(Sheet::new(1, Record { given: game.moves().len(), ..Record::new(game) }))
    }

    /// All that can be refused is refused here, before the answer's status is sent.
    fn search<Order: DeserializeOwned + Send + 'static>(
        &self,
        body: &[u8],
        work: fn(&mut Job<'_>, Order) -> io::Result<()>,
    ) -> Result<Answer, Failure> {
        let order = parse(body)?;
        let loan = self.engines.lend(parse::<Ticketed>(body)?.ticket)?;
        Ok(Answer::stream(move |lines| work(&mut loan.take(lines), order)))
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    // By way of a value, so that a message meant for a person does not end in a line and column of our own JSON.
    Ok(serde_json::from_value(serde_json::from_slice(body)?)?)
}

fn json(value: impl Serialize) -> Result<Answer, Failure> {
    Ok(Answer::Whole { content_type: "application/json", body: serde_json::to_vec(&value)? })
}

fn not_found() -> Failure {
    Failure::new(404, "there is no such thing here")
}
