//! The opening book.

mod pool;

pub use pool::Pool;
