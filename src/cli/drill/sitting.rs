//! One exercise after another at the prompt. Progress is saved at each answer, so it may be left in any way.

use std::io::{self, BufReader, IsTerminal, Write};
use std::time::SystemTime;

use anyhow::Result;
use console::style;
use encoding_rs_io::DecodeReaderBytes;

use crate::cli::board;
use crate::drill::{Drills, Kind, Material, Picture, Scene, Topic};
use crate::program::printable;
use crate::protocol::{LineError, Lines};
use crate::rules::Move;

const HELP: &str = "\
Type a move, such as f5. Or type:
  show   the answer, which counts as a miss
  undo   take back your last move of an endgame
  next   go on to the next exercise
  drop   never ask this mistake or endgame again
  game   print the game so far, for `outflank analyze`
  quit   leave; your progress is kept";

/// What comes after a typed line.
#[derive(PartialEq, Eq)]
enum Next {
    Line,
    Exercise,
    Leave,
}

pub struct Sitting {
    drills: Drills,
    topic: Topic,
    material: Material,
}

impl Sitting {
    pub const fn new(drills: Drills, topic: Topic, material: Material) -> Self {
        Self { drills, topic, material }
    }

    /// Goes on while anything is due, or with `ahead` until it is left.
    pub fn run(mut self, ahead: bool) -> Result<()> {
        let mut lines = Lines::new(BufReader::new(DecodeReaderBytes::new(io::stdin())));
        let mut is_first = true;
        while ahead || self.drills.summary(self.topic, &self.material, SystemTime::now())?.due > 0 {
            self.drills.deal(self.topic, &self.material, SystemTime::now())?;
            let Some(picture) = self.drills.picture() else { break };
            if std::mem::take(&mut is_first) {
                say("Type a move on a marked square, or: show, undo, next, help, quit.")?;
            }
            say(format!("\n{}\n{}", style(printable(&picture.title)).bold(), picture.task))?;
            show(&picture, true)?;
            if self.work(&mut lines)? == Next::Leave {
                break;
            }
        }
        let summary = self.drills.summary(self.topic, &self.material, SystemTime::now())?;
        say(format!("{}: {}", self.topic, summary.in_words(self.topic.kind)))?;
        match self.topic.kind {
            Kind::Mistakes if summary.cards == 0 => say("Name games to review: outflank drill mistakes GAMES…"),
            Kind::Repertoire if summary.cards == 0 => {
                say("Mark moves with `outflank book mark`, and name that book with --book.")
            }
            _ => Ok(()),
        }
    }

    fn work(&mut self, lines: &mut impl Iterator<Item = Result<String, LineError>>) -> Result<Next> {
        while let Some(picture) = self.drills.picture() {
            let prompt = if picture.is_finished { "Press Enter for the next" } else { "Your move" };
            write!(io::stdout(), "{}: ", style(prompt).bold())?;
            io::stdout().flush()?;
            let line = lines.next();
            // Only a line typed at a terminal echoes its own line break.
            if line.is_none() || !io::stdin().is_terminal() {
                say("")?;
            }
            let Some(line) = line else { return Ok(Next::Leave) };
            match line.map_err(Into::into).and_then(|line| self.obey(&line, &picture)) {
                Ok(Next::Line) => {}
                Ok(next) => return Ok(next),
                Err(cause) => say(style(printable(&format!("{cause:#}"))).red())?,
            }
        }
        Ok(Next::Exercise)
    }

    fn obey(&mut self, line: &str, before: &Picture) -> Result<Next> {
        match line.split_whitespace().collect::<String>().to_ascii_lowercase().as_str() {
            "" if !before.is_finished => return Ok(Next::Line),
            "" | "next" | "skip" => return Ok(Next::Exercise),
            "quit" | "exit" | "q" => return Ok(Next::Leave),
            "help" | "?" => return say(HELP).map(|()| Next::Line),
            "game" => return say(&before.game).map(|()| Next::Line),
            "drop" => self.drills.forget(),
            "show" | "hint" => self.drills.reveal(SystemTime::now()),
            "undo" => self.drills.take_back(),
            played => self.drills.play(played.parse()?, SystemTime::now()),
        }?;
        if let Some(picture) = self.drills.picture() {
            show(&picture, picture.scene.board != before.scene.board)?;
        }
        Ok(Next::Line)
    }
}

fn show(picture: &Picture, with_board: bool) -> Result<()> {
    let Scene { board, last } = &picture.scene;
    if with_board {
        let caption = |color| if color == picture.side { "you".to_owned() } else { String::new() };
        say(board::draw(board, last.and_then(Move::square), (!picture.is_finished).then_some(picture.side), caption))?;
    }
    say(picture.remark.lines().map(printable).collect::<Vec<_>>().join("\n"))?;
    let mut slips = picture.grades.iter().filter_map(|grade| Some((grade, grade.better.as_ref()?)));
    slips
        .try_for_each(|(grade, better)| say(format!("  {} gave away {}; {better} was best.", grade.played, grade.loss)))
}

fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
