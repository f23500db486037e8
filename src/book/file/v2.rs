//! The body of version 2: a tree, in which a position is stored as the move that first reaches it.
//!
//! It starts with the weights' fingerprint, zero if unknown. Then come four sections, each after its length in bytes.
//! They are kept apart because like bytes pack better together.
//!
//! - The shape, layer by layer from 60 empty squares down. A layer has a count and the boards of the positions that no
//!   move leads to. Each position then has its depth, a byte with its number of moves, and a byte for each move: its
//!   rank among the legal squares and three flags.
//! - The low bytes of the searched scores, in hundredths of a disc, and then their high bytes.
//! - The comments, each a board and a counted text.
//!
//! Boards are two big-endian words, and other numbers little-endian. Backed-up scores are not stored.

use foldhash::HashSet;

use super::Bytes;
use crate::book::Book;
use crate::book::entry::{Entry, Link};
use crate::book::key::Key;
use crate::rules::Score;

/// Flags beside a position's number of moves.
const SOLVED: u8 = 0x80;
/// A move's rank stands in the low bits. The last rank says that the true one follows in a byte of its own.
const RANK: u8 = 0x1F;
const SEARCHED: u8 = 0x20;
const REPERTOIRE: u8 = 0x40;
/// The move is the first to reach a position of the book, which is therefore next in the layer below.
const OPENS: u8 = 0x80;

pub fn write(book: &Book) -> Vec<u8> {
    let [mut shape, mut low, mut high, mut comments] = [const { Vec::new() }; 4];
    let (mut opened, mut is_opened) = (Vec::new(), HashSet::default());
    for layer in book.layers.iter().rev() {
        let mut roots: Vec<_> = layer.keys().copied().filter(|key| !is_opened.contains(key)).collect();
        roots.sort_unstable();
        put_count(&mut shape, roots.len());
        roots.iter().for_each(|&key| put_key(&mut shape, key));
        is_opened.clear();
        for key in std::mem::take(&mut opened).into_iter().chain(roots) {
            let (entry, legal) = (&layer[&key], key.board().moves());
            shape.extend([entry.depth, entry.links.len() as u8 | flag(SOLVED, entry.is_solved)]);
            for link in &entry.links {
                let next = key.after(link.square).key;
                let opens = book.entry(next).is_some() && is_opened.insert(next);
                opened.extend(opens.then_some(next));
                let rank = (legal & !(u64::MAX << link.square)).count_ones() as u8;
                let flags = flag(SEARCHED, link.searched.is_some()) | flag(REPERTOIRE, link.is_repertoire);
                shape.push(rank.min(RANK) | flags | flag(OPENS, opens));
                shape.extend((rank >= RANK).then_some(rank));
                if let Some(score) = link.searched {
                    let bytes = (score.hundredths() as i16).to_le_bytes();
                    low.push(bytes[0]);
                    high.push(bytes[1]);
                }
            }
        }
    }
    for (&key, text) in &book.comments {
        put_key(&mut comments, key);
        put_counted(&mut comments, text.as_bytes());
    }
    let mut body = book.weights.unwrap_or(0).to_le_bytes().to_vec();
    [shape, low, high, comments].iter().for_each(|section| put_counted(&mut body, section));
    body
}

pub fn read(book: &mut Book, mut body: Bytes<'_>) -> Option<()> {
    book.weights = Some(u64::from_le_bytes(body.array()?)).filter(|&weights| weights != 0);
    let [mut shape, mut low, mut high, mut comments] =
        [body.counted()?, body.counted()?, body.counted()?, body.counted()?].map(Bytes);
    let mut opened = Vec::new();
    for (empties, layer) in book.layers.iter_mut().enumerate().rev() {
        let mut keys = std::mem::take(&mut opened);
        for _ in 0..shape.count()? {
            keys.push(shape.key().filter(|key| key.empties() == empties)?);
        }
        layer.reserve(keys.len());
        for key in keys {
            let ([depth, head], squares) = (shape.array()?, Some(key.board().moves()).filter(|&legal| legal != 0)?);
            let mut links = Vec::with_capacity((head & !SOLVED).into());
            for _ in 0..head & !SOLVED {
                let byte = shape.byte()?;
                let rank = if byte & RANK == RANK { shape.byte()? } else { byte & RANK };
                let square = crate::rules::Bits::indices(squares).nth(rank.into())? as u8;
                let searched = if byte & SEARCHED == 0 { None } else { Some(score([low.byte()?, high.byte()?])) };
                links.push(Link { square, searched, is_repertoire: byte & REPERTOIRE != 0 });
                opened.extend((byte & OPENS != 0).then(|| key.after(square).key));
            }
            layer.insert(key, Entry { links, depth, is_solved: head & SOLVED != 0, worth: None });
        }
    }
    while !comments.0.is_empty() {
        book.comments.insert(comments.key()?, str::from_utf8(comments.counted()?).ok()?.to_owned());
    }
    [body, shape, low, high].iter().all(|rest| rest.0.is_empty()).then_some(())
}

fn score(bytes: [u8; 2]) -> Score {
    Score::from_hundredths(i16::from_le_bytes(bytes).into())
}

const fn flag(bit: u8, is_set: bool) -> u8 {
    if is_set { bit } else { 0 }
}

fn put_count(bytes: &mut Vec<u8>, count: usize) {
    bytes.extend((count as u32).to_le_bytes());
}

fn put_counted(bytes: &mut Vec<u8>, more: &[u8]) {
    put_count(bytes, more.len());
    bytes.extend(more);
}

fn put_key(bytes: &mut Vec<u8>, key: Key) {
    bytes.extend([key.board().own, key.board().other].map(u64::to_be_bytes).as_flattened());
}
