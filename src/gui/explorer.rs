//! What the page asks of the user's database: the explorer, a player's page and the import of uploaded games.

use std::io;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::engines::Job;
use super::files::Upload;
use crate::database::{Database, Filter, Import, Imported, Known, Profile};
use crate::desk::text::{self, Side};
use crate::library::Library;
use crate::review::estimators;
use crate::rules::{Color, Position, Size};

const GAMES_AT_A_TIME: usize = 50;
const SUGGESTIONS: usize = 6;
const DEPARTURES_A_SIDE: usize = 10;
const PROBLEMS_NAMED: usize = 20;

/// Which games count, as the page's form has it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Form {
    player: String,
    color: Option<Colored>,
    from: Option<Year>,
    to: Option<Year>,
    event: String,
}

#[derive(Deserialize)]
struct Colored(#[serde(with = "Side")] Color);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Year(u16);

impl TryFrom<String> for Year {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        u16::from_str(&text).map(Self).map_err(|_| format!("{text} is not a year"))
    }
}

impl From<Form> for Filter {
    fn from(Form { player, color, from, to, event }: Form) -> Self {
        Self { player, color: color.map(|it| it.0), from: from.map(|it| it.0), to: to.map(|it| it.0), event }
    }
}

/// A question about the games that have a position.
#[derive(Deserialize)]
pub struct Question {
    #[serde(with = "text")]
    board: Position,
    filter: Form,
    /// The games that the page has listed already.
    #[serde(default)]
    skip: usize,
}

/// One of those games.
#[derive(Deserialize)]
pub struct Choice {
    pub id: u32,
    #[serde(with = "text")]
    pub board: Position,
}

/// A question about the filter's player.
#[derive(Deserialize)]
pub struct About {
    filter: Form,
}

/// What has been typed of a name.
#[derive(Deserialize)]
pub struct Typed {
    field: Field,
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Field {
    Player,
    Event,
}

/// What became of an upload.
#[derive(Serialize)]
pub struct Receipt {
    #[serde(flatten)]
    imported: Imported,
    /// The games that could not be read, and why for the first of them.
    refused: usize,
    problems: Vec<String>,
}

/// The database, for a question that makes no sense without one.
pub fn database(library: &Library) -> Result<Database> {
    library.database()?.context("your database has no games yet: add some in the explorer")
}

/// The moves that were played, some of the games, and the count of all games.
pub fn explore(library: &Library, Question { board, filter, skip }: Question) -> Result<Value> {
    let Some(database) = library.database()? else {
        return Ok(json!({"count": 0, "moves": [], "total": 0, "games": []}));
    };
    let filter = filter.into();
    let listing = database.list(&board, &filter, skip..skip.saturating_add(GAMES_AT_A_TIME))?;
    let moves = database.explore(&board, &filter)?.moves;
    Ok(json!({"count": database.count()?, "moves": moves, "total": listing.total, "games": listing.games}))
}

pub fn suggest(library: &Library, Typed { field, text }: Typed) -> Result<Vec<Known>> {
    let mut known = match field {
        Field::Player => database(library)?.players(&text)?,
        Field::Event => database(library)?.events(&text)?,
    };
    known.truncate(SUGGESTIONS);
    Ok(known)
}

pub fn profile(library: &Library, About { filter }: About) -> Result<Profile> {
    database(library)?.profile(&filter.into())
}

/// Sends the places where a player most often leaves good play.
pub fn departures(job: &mut Job<'_>, profile: &Profile) -> io::Result<()> {
    let mut batch = estimators(job.session.kernel(), job.session.options().threads).map_err(io::Error::other)?;
    let Ok(found) = job.watch(|control| profile.departures(&mut batch, Profile::DEPTH, control))? else {
        return Ok(());
    };
    let sides =
        Color::ALL.map(|color| found.iter().filter(|it| it.color == color).take(DEPARTURES_A_SIDE).collect::<Vec<_>>());
    job.lines.send(&json!({"done": true, "sides": sides}))
}

pub fn import(library: &Library, upload: &Upload<'_>) -> Result<Receipt> {
    let (mut import, mut refused, mut problems) = (None, 0, Vec::new());
    for record in upload.files().flat_map(|file| upload.reader(file, Size::Eight)) {
        match (record, &mut import) {
            (Ok(record), Some(import)) => Import::add(import, record)?,
            (Ok(record), None) => import.insert(Import::begin(&library.database_path)?).add(record)?,
            (Err(problem), _) => {
                refused += 1;
                problems.extend((refused <= PROBLEMS_NAMED).then(|| problem.to_string()));
            }
        }
    }
    let nothing = || anyhow!(problems.first().cloned().unwrap_or_else(|| "there is no game in it".into()));
    Ok(Receipt { imported: import.ok_or_else(nothing)?.finish()?, refused, problems })
}
