//! The book on disk: a signature, a version byte, the search depth, and the entries packed with zlib, whose
//! checksum catches damage. Whatever loads is valid: every position is possible and every move legal.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use nom::combinator::{all_consuming, verify};
use nom::multi::{length_count, many0};
use nom::number::complete::{be_u64, le_i16, u8 as byte};
use nom::{IResult, Parser};
use thiserror::Error;

use super::{Book, Entry, Link};
use crate::rules::{Board, Score, Size, Square};

const SIGNATURE: &[u8] = b"outflank book\n";
const VERSION: u8 = 1;
/// The most that the entries may unpack to: room for some ten million positions.
const MAX_UNPACKED_BYTES: usize = 1 << 28;

/// Why a file is not a usable book.
#[derive(Debug, Error)]
pub enum BookError {
    /// It lacks the signature.
    #[error("this is not an Outflank book")]
    NotABook,
    /// Another version of the program wrote it.
    #[error("this book has format version {0}, and only version {VERSION} can be read")]
    Version(u8),
    /// Its content does not hold together.
    #[error("this book is damaged")]
    Damaged,
}

impl Book {
    /// Unpacks the content of a book file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        match bytes.strip_prefix(SIGNATURE).ok_or(BookError::NotABook)? {
            &[VERSION, depth @ 1..=u8::MAX, ref packed @ ..] => {
                let unpacked =
                    decompress_to_vec_zlib_with_limit(packed, MAX_UNPACKED_BYTES).map_err(|_| BookError::Damaged)?;
                let (_, entries) = all_consuming(many0(entry)).parse(&unpacked).map_err(|_| BookError::Damaged)?;
                Ok(Self { depth, entries: entries.into_iter().collect() })
            }
            [] | [VERSION, ..] => Err(BookError::Damaged),
            &[version, ..] => Err(BookError::Version(version)),
        }
    }

    /// The content of a book file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (board, entry) in &self.entries {
            // High bytes first, because the entries are sorted and so share them with their neighbours.
            bytes.extend([board.own, board.other].map(u64::to_be_bytes).as_flattened());
            bytes.extend([u8::from(entry.complete), entry.links.len() as u8]);
            for link in &entry.links {
                bytes.push(link.square.row() * Size::Eight.side() + link.square.column());
                let scores = [link.searched, link.value - link.searched];
                bytes.extend(scores.map(|score| (score.hundredths() as i16).to_le_bytes()).as_flattened());
            }
        }
        [SIGNATURE, &[VERSION, self.depth], &compress_to_vec_zlib(&bytes, 6)].concat()
    }
}

fn entry(input: &[u8]) -> IResult<&[u8], (Board, Entry)> {
    let score = || le_i16.map(|hundredths| Score::from_hundredths(hundredths.into()));
    let board = (be_u64, be_u64).map(|(own, other)| Board { own, other });
    let (input, (board, complete)): (_, (Board, _)) =
        (verify(board, |board: &Board| board.own & board.other == 0), byte).parse(input)?;
    let legal = board.moves();
    let square = verify(byte, |&index| index < 64 && legal >> index & 1 != 0);
    let link = (square, score(), score()).map(|(index, searched, change)| Link {
        square: Square::from_index(index.into(), Size::Eight),
        searched,
        value: searched + change,
    });
    let (input, links) = length_count(verify(byte, |&count| count > 0), link).parse(input)?;
    Ok((input, (board, Entry { links, complete: complete != 0 })))
}
