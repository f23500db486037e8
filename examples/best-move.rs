//! The library's three parts together: reads games or positions in any format, and prints a move for each.
//!
//!     cargo run --release --example best-move -- f5d6c3

use anyhow::Context;
use outflank::clock::Limits;
use outflank::record::Reader;
use outflank::search::{Control, Request, Searcher};

fn main() -> anyhow::Result<()> {
    let input = std::env::args_os().nth(1).context("give a file, a game or a board")?;
    let (mut searcher, request) = (Searcher::default(), Request::new(Limits::depth(12)));
    for record in Reader::open(input) {
        let position = *record?.game.position();
        let report = searcher.search(&position, &request, &Control::new(), &mut |_| {});
        match report.best_move() {
            Some(best) => println!("{} plays {best} for {:+} discs", position.turn(), report.best().score),
            None => println!("the game is over"),
        }
    }
    Ok(())
}
