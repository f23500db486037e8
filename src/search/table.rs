//! The transposition table that all threads share.
//!
//! An entry holds its whole position, so no score rests on a hash collision. A bucket is one cache line guarded
//! by a sequence lock: a reader that sees the sequence change drops what it read, and a writer that finds the
//! bucket taken drops its entry. Nobody waits. Clearing only starts a new epoch.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use bytemuck::{Pod, Zeroable};
use rayon::ThreadPool;
use thiserror::Error;

use super::depth::Depth;
use super::node::{INFINITY, Node};
use super::probcut::Confidence;
use crate::kernel::HugePages;
use crate::rules::{Board, Geometry, Score};

/// A table size that this machine cannot hold.
#[derive(Debug, Error)]
#[error("a table of {0} MiB does not fit in this machine's memory")]
pub struct HashError(usize);

/// How good a search was: its depth in the high byte and its confidence in the low one, so that more is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Quality(u16);

impl Quality {
    #[inline(always)]
    pub fn new(depth: Depth, confidence: Confidence) -> Self {
        Self((depth.0 as u16) << 8 | u16::from(confidence.rank()))
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// Bounds on the score, in hundredths of a disc.
    lower: i16,
    upper: i16,
    quality: Quality,
    /// The best move, or [`Entry::NO_MOVE`].
    pub square: u8,
    /// Which search stored it.
    age: u8,
}

impl Entry {
    pub const NO_MOVE: u8 = u8::MAX;

    /// What a fail-soft search of a node has shown.
    #[inline(always)]
    pub fn new<G: Geometry>(node: &Node<G>, score: Score, square: u8) -> Self {
        let (lower, square) = if score > node.alpha { (score, square) } else { (-INFINITY, Self::NO_MOVE) };
        let upper = if score < node.beta { score } else { INFINITY };
        let [lower, upper] = [lower.hundredths() as i16, upper.hundredths() as i16];
        Self { lower, upper, quality: node.quality(), square, age: 0 }
    }

    /// An entry that only names a move.
    pub fn suggesting(square: u8) -> Self {
        let most = INFINITY.hundredths() as i16;
        Self { lower: -most, upper: most, square, ..Self::zeroed() }
    }

    /// The depth of the search that made this entry.
    #[inline(always)]
    pub fn depth(self) -> Depth {
        Depth((self.quality.0 >> 8).into())
    }

    /// The score that settles a null-window search just above `alpha`, if the bounds give one.
    #[inline(always)]
    pub fn verdict(self, alpha: Score) -> Option<Score> {
        let (lower, upper) = (Score::from_hundredths(self.lower.into()), Score::from_hundredths(self.upper.into()));
        if lower > alpha { Some(lower) } else { (upper <= alpha).then_some(upper) }
    }

    /// The same for a node, if this entry is good enough to answer it.
    #[inline(always)]
    pub fn cut_off<G: Geometry>(self, node: &Node<G>) -> Option<Score> {
        self.verdict(node.alpha).filter(|_| self.quality >= node.quality())
    }

    /// Bounds combine only at equal quality; otherwise the better entry stands alone.
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if old.quality > self.quality {
            return Self { age: self.age, ..old };
        }
        if old.quality == self.quality && old.lower <= self.upper && self.lower <= old.upper {
            (self.lower, self.upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        }
        if self.square == Self::NO_MOVE {
            self.square = old.square;
        }
        self
    }
}

#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket {
    /// The epoch in the high half, and in the low half a sequence number that is odd during a write.
    guard: AtomicU64,
    /// Slots of a position and then its entry: two on boards that fit 64 bits, otherwise one.
    words: [AtomicU64; 7],
}

/// A position as words, and how many of them matter.
#[inline(always)]
fn key<G: Geometry>(board: Board<G>) -> ([u64; 4], usize) {
    let (own, other): (u128, u128) = (board.own.into(), board.other.into());
    ([own as u64, other as u64, (own >> 64) as u64, (other >> 64) as u64], size_of::<Board<G>>() / 8)
}

/// The same for every kernel, so that all visit the same nodes. The high bits are the well-mixed ones.
#[inline(always)]
pub fn hash<G: Geometry>(board: Board<G>) -> u64 {
    let ([own, other, own_high, other_high], _) = key(board);
    let mixed = u128::from(own ^ other_high.rotate_left(17) ^ 0x9E37_79B9_7F4A_7C15)
        * u128::from(other ^ own_high.rotate_left(23) ^ 0xD1B5_4A32_D192_ED03);
    (mixed as u64 ^ (mixed >> 64) as u64).wrapping_mul(0xA24B_AED4_963E_E407)
}

pub struct TranspositionTable {
    buckets: HugePages<Bucket>,
    epoch: u32,
    age: u8,
    touched: bool,
}

impl TranspositionTable {
    /// Reserves `mib` MiB without touching them.
    pub fn new(mib: usize) -> Result<Self, HashError> {
        let bytes = mib.checked_mul(1 << 20).filter(|&bytes| bytes > 0 && fits_in_memory(bytes as u64));
        let buckets = bytes.and_then(|bytes| HugePages::zeroed(bytes / size_of::<Bucket>()).ok());
        Ok(Self { buckets: buckets.ok_or(HashError(mib))?, epoch: 0, age: 0, touched: false })
    }

    /// Makes the system hand over the memory now rather than during a search. The `helpers` take huge pages in
    /// turn, which is quicker and spreads them over the memory of all their sockets.
    pub fn touch(&mut self, helpers: Option<&ThreadPool>) {
        if std::mem::replace(&mut self.touched, true) {
            return;
        }
        let touch = |first: usize, step: usize| {
            for page in self.buckets.chunks((2 << 20) / size_of::<Bucket>()).skip(first).step_by(step) {
                page.iter().step_by(4096 / size_of::<Bucket>()).for_each(|bucket| bucket.words[6].store(0, Relaxed));
            }
        };
        match helpers {
            Some(helpers) => drop(helpers.broadcast(|helper| touch(helper.index(), helper.num_threads()))),
            None => touch(0, 1),
        }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        (self.epoch, self.age) = (self.epoch.wrapping_add(1), 0);
        if self.epoch == 0 {
            self.buckets.fill_with(Bucket::zeroed);
        }
    }

    /// Marks what is stored so far as the first to be replaced.
    pub fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// The memory to prefetch for a position.
    #[inline(always)]
    pub fn place<G: Geometry>(&self, board: Board<G>) -> &impl Sized {
        self.bucket(board)
    }

    #[inline(always)]
    fn bucket<G: Geometry>(&self, board: Board<G>) -> &Bucket {
        &self.buckets[((u128::from(hash(board)) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn probe<G: Geometry>(&self, board: Board<G>) -> Option<Entry> {
        let (bucket, (key, length)) = (self.bucket(board), key(board));
        let guard = bucket.guard.load(Acquire);
        let slot = bucket.words.chunks_exact(length + 1).find(|slot| holds(slot, &key[..length]))?;
        let entry = bytemuck::cast(slot[length].load(Relaxed));
        fence(Acquire);
        (guard % 2 == 0 && (guard >> 32) as u32 == self.epoch && bucket.guard.load(Relaxed) == guard).then_some(entry)
    }

    #[inline(always)]
    pub fn store<G: Geometry>(&self, board: Board<G>, mut entry: Entry) {
        let (bucket, (key, length)) = (self.bucket(board), key(board));
        let guard = bucket.guard.load(Relaxed);
        if guard % 2 == 1 || bucket.guard.compare_exchange(guard, guard + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        if (guard >> 32) as u32 != self.epoch {
            bucket.words.iter().for_each(|word| word.store(0, Relaxed));
        }
        entry.age = self.age;
        let stored = |slot: &[AtomicU64]| -> Entry { bytemuck::cast(slot[length].load(Relaxed)) };
        let worth =
            |entry: Entry| i32::from(entry.quality.0) - 1024 * i32::from(self.age.wrapping_sub(entry.age).min(4));
        let mut chosen = &bucket.words[..=length];
        for slot in bucket.words.chunks_exact(length + 1) {
            if holds(slot, &key[..length]) {
                (chosen, entry) = (slot, entry.merged(stored(slot)));
                break;
            }
            if stored(slot).quality.0 == 0
                || worth(stored(slot)) < worth(stored(chosen)) && stored(chosen).quality.0 != 0
            {
                chosen = slot;
            }
        }
        for (word, &value) in chosen.iter().zip(&key[..length]) {
            word.store(value, Relaxed);
        }
        chosen[length].store(bytemuck::cast(entry), Relaxed);
        bucket.guard.store(u64::from(self.epoch) << 32 | u64::from((guard as u32).wrapping_add(2)), Release);
    }
}

#[inline(always)]
fn holds(slot: &[AtomicU64], key: &[u64]) -> bool {
    slot.iter().zip(key).fold(0, |difference, (word, key)| difference | (word.load(Relaxed) ^ key)) == 0
}

/// The system grants far more address space than it can back, and kills the process that uses it.
fn fits_in_memory(bytes: u64) -> bool {
    const ALWAYS_FITS: u64 = 64 << 20;
    bytes <= ALWAYS_FITS || usable_memory().is_none_or(|usable| bytes <= usable)
}

/// What the system has free, within the limits of this process's cgroup and those above it.
fn usable_memory() -> Option<u64> {
    use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    let limits = system.process(pid).and_then(Process::cgroup_limits);
    Some(system.available_memory().min(limits.map_or(u64::MAX, |limits| limits.total_memory)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn node(number: u64, depth: u32, alpha: i32) -> Node<crate::rules::Eight> {
        let board = Board { own: number << 1 | 1, other: number << 32 };
        Node::new(board, 0, Depth(depth), Confidence::LOWEST).with_null_window(Score::from_discs(alpha))
    }

    #[test]
    fn bounds_combine_at_equal_quality_and_answer_no_deeper_node() {
        let (mut table, discs) = (TranspositionTable::new(1).unwrap(), Score::from_discs);
        let store = |node: Node<_>, score| table.store(node.board, Entry::new(&node, discs(score), 7));
        store(node(1, 8, 0), 2);
        store(node(1, 8, 9), 6);
        store(node(1, 4, 30), 40);
        let entry = table.probe(node(1, 0, 0).board).unwrap();
        let asked = [node(1, 8, 1), node(1, 8, 4), node(1, 7, 6), node(1, 9, 1)];
        assert_eq!(asked.map(|node| entry.cut_off(&node)), [Some(discs(2)), None, Some(discs(6)), None]);
        assert_eq!(entry.square, 7);
        table.clear();
        assert!(table.probe(node(1, 0, 0).board).is_none());
    }

    #[test]
    fn threads_that_fight_over_a_bucket_never_read_a_torn_entry() {
        let table = TranspositionTable::new(1).unwrap();
        let place = |node: &Node<_>| std::ptr::from_ref(table.bucket(node.board));
        let rivals = (0..).map(|number| node(number, 5, -1)).filter(|rival| place(rival) == place(&node(0, 0, 0)));
        let rivals: Vec<_> = (0..8).zip(rivals).collect();
        let fight = |first: usize| {
            let mut hits = 0;
            for &(number, node) in rivals.iter().cycle().skip(first).take(200_000) {
                let score = Score::from_discs(number.into());
                table.store(node.board, Entry::new(&node, score, number));
                if let Some(entry) = table.probe(node.board) {
                    assert_eq!((entry.square, entry.cut_off(&node)), (number, Some(score)));
                    hits += 1;
                }
            }
            hits
        };
        let hits = std::thread::scope(|scope| {
            [0, 2, 4, 6].map(|first| scope.spawn(move || fight(first))).map(|thread| thread.join().unwrap())
        });
        assert!(hits.iter().sum::<u32>() > 0);
    }
}
