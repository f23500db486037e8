//! The page's end of the [`Drills`]. All tabs share the exercise in hand, so a reload finds it as it was.

use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::desk::Desk;
use crate::desk::text::{self, Side};
use crate::drill::{Drills, EMPTIES, Kind, Material, Mistake, Picture, Topic};
use crate::library::Library;
use crate::rules::{Color, Move, Position};

/// What the user has done.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Order {
    Look,
    Choose {
        topic: Topic,
    },
    /// Chooses a drill, with the settings that it had.
    Switch {
        kind: Kind,
    },
    Next,
    /// It is ignored if another tab has changed the board that it was meant for.
    Play {
        #[serde(with = "text")]
        board: Position,
        #[serde(with = "text")]
        square: Move,
    },
    Reveal,
    TakeBack,
    Drop,
    /// Takes one side's mistakes from the review of the tab's game.
    Add {
        #[serde(with = "Side")]
        side: Color,
    },
}

/// The `Drill` of `drills.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    topic: Topic,
    sizes: [u32; 2],
    exercise: Option<Picture>,
    progress: String,
    /// Why no exercise could be set.
    problem: Option<String>,
    /// The mistakes of each side in the review of the tab's game.
    reviewed: [usize; 2],
}

/// Black's and White's mistakes, as far as a desk's review has come.
pub fn mistakes_of(desk: &Desk) -> [Vec<Mistake>; 2] {
    let (record, verdicts) = (desk.record(), desk.verdicts());
    Color::ALL.map(|side| {
        let own = verdicts.iter().map(|(_, verdict)| verdict).filter(|verdict| verdict.mover == side);
        Mistake::all_in(&record, own, desk.effort())
    })
}

pub fn obey(drills: &mut Drills, library: &Library, order: Order, mistakes: [Vec<Mistake>; 2]) -> Result<Shown> {
    let (mut topic, now) = (drills.topic()?, SystemTime::now());
    let wants_another = matches!(order, Order::Choose { .. } | Order::Switch { .. } | Order::Next | Order::Add { .. });
    match order {
        Order::Look | Order::Next => {}
        Order::Choose { topic: chosen } => topic = drills.remember(chosen)?,
        Order::Switch { kind } => topic = drills.remember(Topic { kind, ..topic })?,
        Order::Play { board, .. } if drills.picture().is_none_or(|picture| picture.scene.board != board) => {}
        Order::Play { square, .. } => drills.play(square, now)?,
        // The program has been restarted since the page drew its exercise.
        Order::Reveal | Order::TakeBack | Order::Drop if drills.picture().is_none() => {}
        Order::Reveal => drills.reveal(now)?,
        Order::TakeBack => drills.take_back()?,
        Order::Drop => drills.forget()?,
        Order::Add { side } => {
            drills.add_mistakes(mistakes[side as usize].clone())?;
            topic = drills.remember(Topic { kind: Kind::Mistakes, ..topic })?;
        }
    }
    if wants_another {
        drills.put_away();
    }
    // The page must stay usable, so that another topic can be chosen.
    let (material, mut problem) = match Material::of(library, topic) {
        Ok(material) => (material, None),
        Err(cause) => (Material::default(), Some(cause)),
    };
    if drills.picture().is_none() && problem.is_none() {
        problem = drills.deal(topic, &material, now).err();
    }
    Ok(Shown {
        topic,
        sizes: [*EMPTIES.start(), *EMPTIES.end()],
        exercise: drills.picture(),
        progress: drills.summary(topic, &material, now)?.in_words(topic.kind),
        problem: problem.map(|cause| format!("{cause:#}")),
        reviewed: mistakes.map(|mistakes| mistakes.len()),
    })
}
