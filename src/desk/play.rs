//! People and computers taking turns, with or without clocks.
//!
//! The clocks are not kept apart from the game: they are what the times of its moves leave, so they follow every undo,
//! save and reload. Only a move at the end of a game with no result can change them. Play from any other point of a
//! timed or finished game is a side line, and so gives back no time and overturns no result.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Desk, Opening, Player, Refusal, Settings, View, text};
use crate::clock::{Clock, GameClock, Limits};
use crate::record::{Ending, NodeId, Note, Outcome, Record};
use crate::rules::{Color, Game, IllegalMove, Move, Position, Score};

/// A computer's turn: the search that the desk is waiting for. Times are in milliseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    /// Where to move.
    #[serde(with = "text")]
    pub board: Position,
    /// Who is to.
    pub player: Player,
    /// The time left and the increment.
    clock: Option<[u64; 2]>,
    /// For this move, when there is no clock.
    time: u64,
}

impl Turn {
    /// What ends the search.
    pub fn limits(&self) -> Limits {
        match self.clock.map(|clock| clock.map(Duration::from_millis)) {
            Some([remaining, increment]) => Limits { clock: Some(Clock { remaining, increment }), ..Limits::default() },
            None => Limits::move_time(Duration::from_millis(self.time)),
        }
    }
}

/// The answer to a [`Turn`].
#[derive(Clone, Debug, Deserialize)]
pub struct Reply {
    #[serde(with = "text")]
    board: Position,
    #[serde(with = "text")]
    square: Move,
    /// What the search took.
    ms: u64,
    score: Option<f64>,
    depth: Option<u32>,
}

impl Desk {
    /// A new game as the settings ask. `balanced` gives the moves of a balanced opening, if one is wanted.
    pub fn new_game(&self, balanced: Option<Game>) -> Self {
        let choices = &self.settings.new_game;
        let game = match (choices.opening, balanced) {
            (Opening::Here, _) => self.tree.game(self.at),
            (_, Some(game)) => game,
            (_, None) => Game::new(Position::start(choices.size)),
        };
        let given = (game.start().empties() - game.position().empties()) as usize;
        Self::to_play(Record { given, clocks: [choices.clock(); 2], ..Record::new(game) }, self.settings.clone())
    }

    pub(super) fn to_play(record: Record, settings: Settings) -> Self {
        let mut desk = Self { is_paused: false, ..Self::of(record, settings) };
        desk.heading.names = desk.players.map(|player| player.to_string());
        desk.pass_on();
        desk
    }

    pub(super) fn seat(&mut self, color: Color, player: Player) {
        self.players[color as usize] = player;
        self.heading.names[color as usize] = player.to_string();
    }

    /// Goes on from the move on show, unless the clocks have stopped at a later one.
    pub(super) fn resume(&mut self, for_one_move: bool) {
        if self.is_timed() && !self.is_decided() && !for_one_move {
            self.at = self.tree.end();
        }
        (self.is_paused, self.is_stepping) = (for_one_move, for_one_move);
        self.pass_on();
    }

    /// The search that the game is waiting for.
    pub fn turn(&self) -> Option<Turn> {
        let (board, mover) = (*self.position(), self.position().turn());
        let clock = self.clocks().left(mover).filter(|_| self.is_at_head());
        (self.is_live() && !self.is_persons_turn()).then(|| Turn {
            board,
            player: self.player(mover),
            clock: clock.map(|clock| [clock.remaining, clock.increment].map(|time| time.as_millis() as u64)),
            time: self.settings.new_game.move_time().as_millis() as u64,
        })
    }

    pub(super) fn play_by_hand(&mut self, played: Move) -> Result<(), Refusal> {
        if self.outcome_at(self.at).is_some() {
            return Err(IllegalMove::GameOver.into());
        }
        if !self.is_persons_turn() {
            return Err(Refusal::ComputersTurn);
        }
        let time = Duration::from_millis(self.spent.as_millis() as u64);
        self.commit(played, Note { time: self.is_timed().then_some(time), ..Note::default() })?;
        self.is_paused = false;
        Ok(())
    }

    /// Plays the computer's move, unless the game has moved on since it was asked.
    pub(super) fn take_reply(&mut self, reply: &Reply) -> Result<(), Refusal> {
        let Some(turn) = self.turn().filter(|turn| turn.board == reply.board) else { return Ok(()) };
        // No search means to take more than half of its clock. If it did, the machine was busy, not the player.
        let allowed = turn.clock.map_or(u64::MAX, |[remaining, _]| remaining / 2);
        let time = Some(Duration::from_millis(reply.ms.min(allowed)));
        let note = Note { time, score: reply.score.map(Score::from_f64), depth: reply.depth };
        let commit = |desk: &mut Self| desk.commit(reply.square, note);
        if self.players.contains(&Player::Human) { self.follow_up(commit) } else { self.edit(commit) }
    }

    fn commit(&mut self, played: Move, note: Note) -> Result<(), Refusal> {
        let joins_game = self.is_at_head() || !(self.is_timed() || self.is_decided());
        let to = self.tree.play(self.at, played)?;
        if joins_game && !self.tree.is_main(to) {
            self.tree.set_end(to);
            self.tree[to].note = note;
            self.is_being_entered = false;
            for color in Color::ALL {
                if self.heading.names[color as usize].is_empty() {
                    self.seat(color, self.player(color));
                }
            }
        }
        (self.at, self.is_stepping) = (to, false);
        self.pass_on();
        Ok(())
    }

    /// Charges the running clock up to `now`, and ends the game if that was more than it had.
    pub(super) fn keep_time(&mut self, now: Duration) {
        let Some(since) = self.running_since.take() else { return };
        self.spent += now.saturating_sub(since);
        let (mover, end) = (self.position().turn(), self.at);
        if self.clocks().allowed(mover).is_some_and(|allowed| allowed.is_zero()) {
            let lead = Some(self.position().size().area());
            let result = Outcome { winner: Some(!mover), lead, ending: Ending::Time };
            self.follow_up(|desk| desk.tree[end].result = Some(result));
        }
    }

    /// The clocks as they stood at the move on show; in a side line, as they stand at the end of the game.
    pub(super) fn clocks(&self) -> GameClock {
        let until = if self.tree.is_main(self.at) { self.at } else { self.tree.end() };
        let turn =
            |id: NodeId| Some((!self.tree[id].position().turn(), self.tree[id].played()?, self.tree[id].note.time));
        let mut clocks = GameClock::replay(self.heading.controls(), self.tree.line(until).into_iter().filter_map(turn));
        if until == self.tree.end() {
            clocks.spend(self.tree[until].position().turn(), self.spent);
        }
        if let Some(Outcome { winner: Some(winner), ending: Ending::Time, .. }) = self.tree[until].result {
            clocks.spend(!winner, clocks.allowed(!winner).unwrap_or_default());
        }
        clocks
    }

    /// A person's clock waits for the first move of the game.
    pub(super) fn is_persons_clock_running(&self) -> bool {
        let has_begun = self.number(self.at) > self.heading.given;
        self.is_timed() && self.is_at_head() && self.is_live() && self.is_persons_turn() && has_begun
    }

    pub(super) fn is_persons_turn(&self) -> bool {
        self.player(self.position().turn()) == Player::Human
    }

    pub(super) fn is_timed(&self) -> bool {
        self.heading.clocks != [None; 2]
    }

    /// Whether the game is going on, and the move on show is its last.
    pub(super) fn is_at_head(&self) -> bool {
        self.at == self.tree.end() && !self.is_decided()
    }

    /// Making another line the main one reopens a game, but not one that the clocks took part in.
    fn is_decided(&self) -> bool {
        self.outcome_at(self.tree.end()).is_some() || self.is_timed() && self.tree.result().is_some()
    }

    fn is_live(&self) -> bool {
        self.view == View::Play && (!self.is_paused || self.is_stepping) && self.outcome_at(self.at).is_none()
    }
}
