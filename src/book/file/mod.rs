//! The book on disk: a signature, a version byte, the search depth, and a body packed with zlib, whose checksum
//! catches damage. Whatever loads is valid: every position is possible and every move legal.

mod v1;
mod v2;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use thiserror::Error;

use super::Book;
use crate::program::FileKind;

pub const BOOK_FILE: FileKind =
    FileKind { name: "an Outflank book", signature: b"outflank book\n", max_bytes: 1 << 28 };
const VERSION: u8 = 2;
/// The most that the body may unpack to: room for some thirty million positions.
const MAX_BODY_BYTES: usize = 1 << 28;
/// Higher levels take several times as long, for a few bytes in a hundred.
const COMPRESSION: u8 = 3;

/// Why a file is not a usable book.
#[derive(Debug, Error)]
pub enum BookError {
    #[error("it is not an Outflank book")]
    NotABook,
    #[error("this book has format version {0}, and only versions up to {VERSION} can be read")]
    Version(u8),
    #[error("this book is damaged")]
    Damaged,
    #[error("the book has grown past {} MiB, unpacked", MAX_BODY_BYTES >> 20)]
    TooLarge,
}

impl Book {
    /// Unpacks the content of a book file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        let (version, depth, packed) = match bytes.strip_prefix(BOOK_FILE.signature).ok_or(BookError::NotABook)? {
            &[version @ 1..=VERSION, depth @ 1..=u8::MAX, ref packed @ ..] => (version, depth, packed),
            [] | [1..=VERSION, ..] => return Err(BookError::Damaged),
            &[version, ..] => return Err(BookError::Version(version)),
        };
        let body = decompress_to_vec_zlib_with_limit(packed, MAX_BODY_BYTES).map_err(|_| BookError::Damaged)?;
        let (mut book, read) = (Self::new(depth), if version == 1 { v1::read } else { v2::read });
        read(&mut book, Bytes(&body)).ok_or(BookError::Damaged)?;
        book.back_up();
        Ok(book)
    }

    /// The content of a book file. Equal books give the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, BookError> {
        let body = Some(v2::write(self)).filter(|body| body.len() < MAX_BODY_BYTES).ok_or(BookError::TooLarge)?;
        Ok([BOOK_FILE.signature, &[VERSION, self.depth], &compress_to_vec_zlib(&body, COMPRESSION)].concat())
    }
}

/// What is left to read. Each method gives `None` past the end.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn count(&mut self) -> Option<usize> {
        self.array().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    /// As many bytes as the count before them says.
    fn counted(&mut self) -> Option<&'a [u8]> {
        let count = self.count()?;
        self.0.split_off(..count)
    }

    fn key(&mut self) -> Option<super::Key> {
        let [own, other] = [self.array()?, self.array()?].map(u64::from_be_bytes);
        let board = crate::rules::Board { own, other };
        super::Key::checked(board).filter(|key| key.board() == board)
    }
}
