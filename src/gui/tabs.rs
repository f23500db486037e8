//! The desk of each open tab, kept in step with the store.
//!
//! Every request names its tab and the game that the tab last had. A tab that is not known, because the page was
//! reloaded or the program restarted, gets that game back from the store. So a tab can be forgotten at any time.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::http::Failure;
use super::store::{GameId, Receipt, Store};
use super::uptime::Uptime;
use crate::desk::{Action, Desk, Picture, Settings, View};

/// An open tab is heard from more often than this, unless the browser has put it to sleep.
const AWAKE: Duration = Duration::from_secs(5);
/// A tab that has been silent for this long is forgotten.
const GONE: Duration = Duration::from_secs(600);

/// Who is asking.
#[derive(Deserialize)]
pub struct Caller {
    tab: String,
    /// None on the tab's first visit.
    game: Option<GameId>,
}

/// A desk as it looks after a request.
#[derive(Serialize)]
pub struct Shown {
    game: GameId,
    /// Why it could not be saved.
    trouble: Option<String>,
    #[serde(flatten)]
    picture: Picture,
}

/// The game that takes the place of a tab's own.
pub enum Successor {
    New(Desk),
    /// It may be in the store already.
    Opened(Desk),
    Recent(GameId),
}

struct Tab {
    desk: Desk,
    receipt: Receipt,
    /// The settings as this tab last read or saved them.
    settings: Settings,
    heard: Duration,
    /// Why the last save failed.
    trouble: Option<String>,
}

impl Tab {
    fn shown(&self) -> Shown {
        Shown { game: self.receipt.id, trouble: self.trouble.clone(), picture: self.desk.picture() }
    }
}

pub struct Tabs {
    pub store: Store,
    tabs: Mutex<HashMap<String, Tab>>,
    uptime: Uptime,
}

impl Tabs {
    pub fn new(store: Store) -> Self {
        Self { store, tabs: Mutex::default(), uptime: Uptime::start() }
    }

    pub fn act(&self, caller: &Caller, action: Action) -> Result<Shown, Failure> {
        self.with_tab(caller, |tab, now| {
            // Stepping through a game must not wait for the disk. The next tick saves where it has come to.
            let is_only_a_look = matches!(action, Action::Go { .. } | Action::Step { .. });
            tab.desk.apply(action, now)?;
            Ok(if is_only_a_look { tab.shown() } else { self.save_and_show(tab) })
        })
    }

    /// Puts another game on a tab's board, once its own is safe in the store.
    pub fn replace(
        &self,
        caller: &Caller,
        successor: impl FnOnce(&mut Desk) -> Result<Successor, Failure>,
    ) -> Result<Shown, Failure> {
        self.with_tab(caller, |tab, now| {
            tab.desk.apply(Action::Tick, now)?;
            let mut leaving = tab.desk.clone();
            let successor = successor(&mut leaving)?;
            leaving.apply(Action::Pause, now)?;
            if let Err(cause) = self.store.save(&leaving, &mut tab.receipt)
                && !leaving.is_blank()
            {
                return Err(Failure::of_server(cause.context("the game stays on the board, as it cannot be kept")));
            }
            match successor {
                // A blank game's file is used again, so that they do not pile up.
                Successor::New(desk) if leaving.is_blank() => tab.desk = desk,
                successor => (tab.desk, tab.receipt) = self.fetch(successor, &leaving)?,
            }
            tab.desk.apply(Action::Tick, now)?;
            Ok(self.save_and_show(tab)).inspect(|shown| self.store.touch(shown.game))
        })
    }

    /// Works with a desk without saving it; the next action will.
    pub fn with_desk<T>(&self, caller: &Caller, work: impl FnOnce(&mut Desk) -> T) -> T {
        self.with_tab(caller, |tab, _| work(&mut tab.desk))
    }

    /// Saves and forgets a tab that is being closed.
    pub fn leave(&self, caller: &Caller) {
        let mut tabs = self.tabs.lock();
        if let Some(mut tab) = tabs.remove(&caller.tab) {
            tab.desk.apply(Action::Tick, self.uptime.now()).ok();
            if self.save(&mut tab).is_err() {
                // It stays until the store can take it.
                tabs.insert(caller.tab.clone(), tab);
            }
        }
    }

    fn with_tab<T>(&self, caller: &Caller, work: impl FnOnce(&mut Tab, Duration) -> T) -> T {
        let (mut tabs, now) = (self.tabs.lock(), self.uptime.now());
        let mut tab = tabs.remove(&caller.tab).unwrap_or_else(|| self.new_tab(caller, &mut tabs, now));
        tabs.retain(|_, other| now - other.heard < GONE || self.save(other).is_err());
        tab.heard = now;
        work(tabs.entry(caller.tab.clone()).or_insert(tab), now)
    }

    /// On a first visit, the game that was on a board last comes back, paused, unless it is still on one.
    fn new_tab(&self, caller: &Caller, others: &mut HashMap<String, Tab>, now: Duration) -> Tab {
        // A reloaded page can arrive before word that the old one has left.
        for earlier in others.values_mut().filter(|tab| Some(tab.receipt.id) == caller.game) {
            self.save(earlier).ok();
        }
        let is_shown = |id| others.values().any(|tab| tab.receipt.id == id && now - tab.heard < AWAKE);
        let id = caller.game.or_else(|| self.store.latest().filter(|&id| !is_shown(id)));
        let settings = self.store.settings();
        let loaded = id.and_then(|id| self.store.load(id, settings.clone()).ok().flatten());
        let (mut desk, receipt) = loaded.unwrap_or_else(|| {
            let desk = Desk::new(settings.clone());
            let receipt = Receipt::unchanged(caller.game.unwrap_or_else(GameId::random), &desk);
            (desk, receipt)
        });
        if caller.game.is_none() && !desk.is_blank() {
            desk.apply(Action::Pause, now).ok();
        }
        Tab { desk, receipt, settings, heard: now, trouble: None }
    }

    fn fetch(&self, successor: Successor, leaving: &Desk) -> Result<(Desk, Receipt), Failure> {
        let load = |id| self.store.load(id, leaving.settings.clone());
        let unsaved = |id, desk| {
            let receipt = Receipt::unsaved(id, &desk);
            Ok((desk, receipt))
        };
        let ((mut desk, receipt), view) = match successor {
            Successor::New(desk) => return unsaved(GameId::random(), desk),
            Successor::Opened(desk) => {
                let (work, mut edited) = (desk.work(), 0);
                loop {
                    match load(GameId::of(&work, edited)) {
                        Ok(None) => return unsaved(GameId::of(&work, edited), desk),
                        Ok(Some(mut known)) if known.0.work() == work => {
                            known.0.show(desk.position());
                            break (known, desk.view());
                        }
                        _ => edited += 1,
                    }
                }
            }
            Successor::Recent(id) => {
                let known = load(id).map_err(Failure::of_server)?;
                (known.ok_or_else(|| Failure::new(404, "that game is no longer kept"))?, View::Games)
            }
        };
        [Action::Pause, Action::Show { view }].into_iter().try_for_each(|action| desk.apply(action, Duration::ZERO))?;
        Ok((desk, receipt))
    }

    fn save(&self, tab: &mut Tab) -> anyhow::Result<()> {
        self.store.save(&tab.desk, &mut tab.receipt)?;
        if tab.settings != tab.desk.settings {
            tab.settings = tab.desk.settings.clone();
            self.store.save_settings(&tab.settings)?;
        }
        Ok(())
    }

    fn save_and_show(&self, tab: &mut Tab) -> Shown {
        tab.trouble = self.save(tab).err().map(|cause| format!("{cause:#}"));
        tab.shown()
    }
}
