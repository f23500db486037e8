//! The game on a board, and all that a person can do to it: the model behind the page.
//!
//! A [`Desk`] takes an [`Action`] and gives a [`Picture`] to draw. It has no threads, files or sockets and never reads
//! a clock: it is told the time, and it asks for the searches that it needs through its picture. So it can run
//! wherever the rules can.
//!
//! ```
//! use std::time::Duration;
//! use outflank::desk::{Action, Desk, Settings};
//!
//! let mut desk = Desk::new(Settings::default());
//! desk.apply(Action::Select { square: "f5".parse()? }, Duration::ZERO)?;
//! assert_eq!(desk.record().game.transcript(), "f5");
//! desk.apply(Action::Undo, Duration::ZERO)?;
//! assert_eq!(desk.record().game.transcript(), "");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod editor;
mod findings;
mod history;
mod lines;
mod picture;
mod play;
mod settings;
mod status;
mod stored;
pub mod text;

use std::time::Duration;

pub use action::{Action, Refusal, Step, View};
pub use findings::ReviewOrder;
pub use picture::Picture;
pub use play::Turn;
pub use settings::{Care, NewGame, Opening, Pane, Player, Settings};
pub use stored::{Stored, Work};

use self::editor::Draft;
use self::findings::Findings;
use self::history::History;
use crate::record::{Format, NodeId, Outcome, Record, Tree};
use crate::rules::{Color, Game, Position, Square};

/// One game, with the point of it that is on show and everything else that belongs to it.
#[derive(Clone, Debug)]
pub struct Desk {
    /// What the user has chosen for every game.
    pub settings: Settings,
    /// The names, clocks and tags. The moves are those of `tree`.
    heading: Record,
    tree: Tree,
    at: NodeId,
    /// The game is being entered, not played or studied, so a move at its end belongs to it.
    is_being_entered: bool,
    /// There has been more on the board than four discs.
    was_used: bool,
    draft: Option<Draft>,
    history: History,
    findings: Findings,
    view: View,
    players: [Player; 2],
    /// Holds the computer and the clocks.
    is_paused: bool,
    /// The computer may make one move although the game is paused.
    is_stepping: bool,
    /// What the person to move at the end of the game has used of their time.
    spent: Duration,
    /// When that was last brought up to date, if their clock runs.
    running_since: Option<Duration>,
}

impl Desk {
    /// The start position, ready to be played without clocks.
    pub fn new(settings: Settings) -> Self {
        let record = Record::new(Game::new(Position::start(settings.new_game.size)));
        Self::to_play(record, settings)
    }

    /// A game that was opened, standing at its end.
    pub fn opened(&self, record: Record, view: View) -> Self {
        let mut desk = Self { view, players: self.players, ..Self::of(record, self.settings.clone()) };
        desk.pass_on();
        desk
    }

    fn of(record: Record, settings: Settings) -> Self {
        let (tree, game) = (record.tree(), &record.game);
        Self {
            at: tree.end(),
            is_being_entered: game.moves().is_empty() && record.clocks == [None; 2],
            was_used: *game.position() != Position::start(game.start().size()) || tree.has_variations(),
            tree,
            heading: record,
            draft: None,
            history: History::default(),
            findings: Findings::default(),
            view: View::Play,
            players: settings.new_game.players(),
            settings,
            is_paused: true,
            is_stepping: false,
            spent: Duration::ZERO,
            running_since: None,
        }
    }

    /// Does what was asked at the time `now`, on any steady scale. A refusal changes nothing but the clocks.
    pub fn apply(&mut self, action: Action, now: Duration) -> Result<(), Refusal> {
        self.keep_time(now);
        let done = self.act(action);
        self.running_since = self.is_persons_clock_running().then_some(now);
        done
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Tick => {}
            Action::Show { view } => self.view = view,
            Action::Choose { settings } => self.settings = settings,
            Action::Select { square } => self.edit(|desk| match desk.view {
                View::Play => desk.play_by_hand(square),
                _ => desk.try_move(square),
            })?,
            Action::Reply(reply) => self.take_reply(&reply)?,
            Action::Seat { color, player } => self.edit(|desk| desk.seat(color, player)),
            Action::Pause => (self.is_paused, self.is_stepping) = (true, false),
            Action::Resume => self.edit(|desk| desk.resume(false)),
            Action::PlayOne => self.edit(|desk| desk.resume(true)),
            Action::Go { to } => self.go(self.tree.get(to).map(|_| to)),
            Action::Step { step } => self.go(self.target(step)),
            Action::Promote => self.edit(Self::promote),
            Action::Delete => self.edit(Self::delete),
            Action::Undo => self.undo()?,
            Action::Redo => self.redo()?,
            Action::Draw(stroke) => self.edit(|desk| desk.draw(stroke)),
        }
        Ok(())
    }

    /// The whole game, side lines included.
    pub fn record(&self) -> Record {
        self.with_tree(self.tree.clone())
    }

    /// The line that leads to the move on show, and no other.
    pub fn line(&self) -> Record {
        let mut tree = self.tree.clone();
        tree.set_end(self.at);
        for id in [NodeId::START].into_iter().chain(self.tree.line(self.at)) {
            for aside in self.tree.children(id) {
                if !tree.is_main(aside) {
                    tree.remove(aside);
                }
            }
        }
        self.with_tree(tree)
    }

    /// The position of the move on show.
    pub fn position(&self) -> &Position {
        self.tree[self.at].position()
    }

    /// The square played last on the way there.
    pub fn last_square(&self) -> Option<Square> {
        self.tree.line(self.at).into_iter().rev().find_map(|id| self.tree[id].played()?.square())
    }

    /// The view on show.
    pub fn view(&self) -> View {
        self.view
    }

    /// Whether there is nothing here that anyone would miss.
    pub fn is_blank(&self) -> bool {
        !self.was_used && self.draft.is_none()
    }

    fn with_tree(&self, tree: Tree) -> Record {
        let mut record = self.heading.clone();
        record.set_tree(tree);
        record
    }

    fn pgn(&self) -> String {
        self.record().to_text(Format::Pgn)
    }

    fn player(&self, color: Color) -> Player {
        self.players[color as usize]
    }

    /// How the game ended, if it ended at this node.
    fn outcome_at(&self, id: NodeId) -> Option<Outcome> {
        self.tree[id].result.or_else(|| Outcome::on_board(self.tree[id].position()))
    }

    /// The number of the move that led to a node. Passes are not counted.
    fn number(&self, id: NodeId) -> usize {
        (self.tree[NodeId::START].position().empties() - self.tree[id].position().empties()) as usize
    }
}
