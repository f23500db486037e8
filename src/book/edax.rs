//! Edax's binary book, version 4.
//!
//! Each position has *links*, the moves to other positions of the book, and one *leaf*, the best of the other moves.
//! Scores are whole discs. Unlike ours, it lists twins, and holds positions where the mover must pass or the game is
//! over. Edax follows links without checking them, so each one that we write leads to a position that we write.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::entry::Entry;
use super::key::{Key, Place};
use super::worth::Worth;
use super::{Book, Probe};
use crate::program::FileKind;
use crate::rules::{Board, Score};

/// Some twenty million positions.
pub const EDAX_FILE: FileKind = FileKind { name: "an Edax book", signature: b"XADEKOOB", max_bytes: 1 << 30 };
const VERSION: [u8; 2] = [4, 4];
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const NO_LEAF: Link = Link { score: -127, square: NO_MOVE };
/// Edax's own defaults: the empty squares at which it stops adding positions, and the errors that it allows its scores.
const LAST_EMPTIES: i32 = 24;
const MIDGAME_ERROR: i32 = 2;
const ENDGAME_ERROR: i32 = 1;

const _: () = assert!(cfg!(target_endian = "little"), "Edax's structures are read as it lays them out");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    signature: [u8; 8],
    version: [u8; 2],
    date: [u8; 8],
    level: i32,
    last_empties: i32,
    midgame_error: i32,
    endgame_error: i32,
    verbosity: i32,
    positions: i32,
}

/// Its links and then its leaf follow it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Head {
    own: u64,
    other: u64,
    /// Wins, draws, losses and lines, which Edax counts anew at `book negamax`.
    statistics: [u32; 4],
    value: i16,
    lower: i16,
    upper: i16,
    links: u8,
    level: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    score: i8,
    square: u8,
}

/// Reads a whole book. Levels become depths.
pub fn read(file: impl Read) -> Result<Book> {
    let (mut file, mut header) = (BufReader::with_capacity(1 << 16, file), Header::zeroed());
    file.read_exact(bytes_of_mut(&mut header)).context("it is cut short")?;
    let (version, stated) = (header.version[0], header.positions);
    ensure!(version == VERSION[0], "it is from Edax {version}, and only the books of Edax 4 can be read");
    let (mut book, mut links, mut found) = (Book::new({ header.level }.clamp(1, 60) as u8), Vec::new(), 0);
    while !file.fill_buf()?.is_empty() {
        let mut head = Head::zeroed();
        let read = file.read_exact(bytes_of_mut(&mut head)).and_then(|()| {
            links.resize(usize::from(head.links) + 1, NO_LEAF);
            file.read_exact(cast_slice_mut(&mut links))
        });
        found += 1;
        read.with_context(|| format!("it is cut short in position {found} of {stated}"))?;
        add(&mut book, &head, &links)
            .with_context(|| format!("position {found} is damaged (Edax mends that with `book fix`)"))?;
    }
    ensure!(found >= stated, "it is cut short after position {found} of {stated}");
    forget_link_scores(&mut book);
    book.back_up();
    Ok(book)
}

fn add(book: &mut Book, head: &Head, links: &[Link]) -> Result<()> {
    let board = Board { own: head.own, other: head.other };
    let (key, legal) = (Key::checked(board).context("no game has its board")?, board.moves());
    if legal == 0 {
        return Ok(());
    }
    let mut entry =
        Entry { depth: head.level.clamp(1, 60), is_solved: { head.lower } == { head.upper }, ..Entry::default() };
    entry.is_solved &= head.lower.unsigned_abs() <= 64;
    for link in links.iter().filter(|link| link.square != NO_MOVE) {
        let square = match link.square {
            square if square >= PASS || legal >> square & 1 == 0 => bail!("it has an illegal move"),
            square if key.board() == board => square,
            square => key.square_to(Place::of(board.play(square.into()))).expect("a board's image has its moves"),
        };
        entry.link(key, square).searched =
            (link.score.unsigned_abs() <= 64).then(|| Score::from_discs(link.score.into()));
    }
    book.entry_mut(key).merge(key, entry);
    Ok(())
}

/// A link's score is backed up, not searched, and says nothing of the moves that are not listed.
fn forget_link_scores(book: &mut Book) {
    for empties in 1..book.layers.len() {
        let (below, above) = book.layers.split_at_mut(empties);
        for (key, entry) in &mut above[0] {
            for link in &mut entry.links {
                link.searched.take_if(|_| below[empties - 1].contains_key(&key.after(link.square).key));
            }
        }
    }
}

/// The searches that must come before [`write`]: Edax wants a leaf wherever there is a move that is not a link.
pub fn missing_leaves(book: &Book) -> Vec<Probe> {
    let has_leaf = |key: Key, entry: &Entry| {
        entry.links.iter().any(|link| link.searched.is_some() && !book.holds(key.after(link.square)))
    };
    book.keys_where(|key, entry| !has_leaf(key, entry)).into_iter().filter_map(|key| book.wider(key)).collect()
}

/// Writes a book that is scored and backed up. Each position keeps its best leaf.
pub fn write(book: &Book, output: &mut dyn Write) -> io::Result<()> {
    let keys = book.keys_where(|_, entry| entry.worth.is_some());
    // The positions that Edax holds and we do not, each with its score.
    let mut waystations = BTreeMap::new();
    for &key in &keys {
        let passing = moves(book, key).filter(|&(_, next, _)| next.passes && book.holds(next));
        waystations
            .extend(passing.map(|(link, next, _)| (Key::of(next.key.board().pass()), (-link.score, next.is_over()))));
    }
    let fewest_empties = keys.last().map_or(LAST_EMPTIES, |key| key.empties() as i32);
    output.write_all(bytes_of(&Header {
        signature: EDAX_FILE.signature.try_into().expect("it has eight bytes"),
        version: VERSION,
        level: book.depth.into(),
        last_empties: fewest_empties.min(LAST_EMPTIES),
        midgame_error: MIDGAME_ERROR,
        endgame_error: ENDGAME_ERROR,
        positions: (keys.len() + waystations.len()) as i32,
        ..Header::zeroed()
    }))?;
    for key in keys {
        let (links, leaves): (Vec<_>, Vec<_>) = moves(book, key).partition(|&(_, _, is_link)| is_link);
        let leaf = leaves.into_iter().map(|(leaf, ..)| leaf).max_by_key(|leaf| leaf.score).unwrap_or(NO_LEAF);
        let (entry, links) =
            (&book.layers[key.empties()][&key], Vec::from_iter(links.into_iter().map(|(link, ..)| link)));
        put(output, key, entry.depth, entry.is_solved, &links, leaf)?;
    }
    waystations.into_iter().try_for_each(|(key, (score, is_over))| match is_over {
        true => put(output, key, book.depth, true, &[], Link { score, square: NO_MOVE }),
        false => put(output, key, book.depth, false, &[Link { score, square: PASS }], NO_LEAF),
    })
}

/// A position's scored moves, twins included: each with where it leads, and whether Edax will have that position.
fn moves(book: &Book, key: Key) -> impl Iterator<Item = (Link, Place, bool)> + '_ {
    let entry = &book.layers[key.empties()][&key];
    let listed: Vec<_> = entry.links.iter().map(|link| (key.after(link.square), link)).collect();
    key.squares().filter_map(move |square| {
        let next = key.after(square);
        let ((_, link), there) = (listed.iter().find(|(place, _)| *place == next)?, book.worth(next.key));
        let Worth { plain, .. } = entry.worth_of(link, next, there)?;
        let is_link = next.is_over() || there.is_some();
        Some((Link { score: plain.discs().round().clamp(-64.0, 64.0) as i8, square }, next, is_link))
    })
}

fn put(output: &mut dyn Write, key: Key, level: u8, is_solved: bool, links: &[Link], leaf: Link) -> io::Result<()> {
    let value = i16::from(links.iter().map(|link| link.score).fold(leaf.score, i8::max));
    let (Board { own, other }, error) = (key.board(), if is_solved { 0 } else { MIDGAME_ERROR as i16 });
    let (lower, upper) = (value - error, value + error);
    let head =
        Head { own, other, statistics: [0; 4], value, lower, upper, links: links.len() as u8, level: level.min(60) };
    [bytes_of(&head), cast_slice(links), bytes_of(&leaf)].iter().try_for_each(|bytes| output.write_all(bytes))
}
