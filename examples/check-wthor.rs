//! Checks WTHOR files: every game replays, survives a round trip through each format that can hold a game, and
//! has our score if it was played out.
//!
//!     cargo run --release --example check-wthor -- wthor/*.wtb

use anyhow::ensure;
use outflank::record::{Format, Outcome, Reader, Record};

fn main() -> anyhow::Result<()> {
    let (mut games, mut played_out) = (0, 0);
    for mut reader in std::env::args_os().skip(1).map(Reader::from_path) {
        while let Some(record) = reader.next().transpose()? {
            let origin = reader.origin();
            let read_back = |format| record.to_text(format).parse::<Record>();
            ensure!(read_back(Format::Transcript)?.game == record.game, "{origin}: the transcript differs");
            for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
                let again = read_back(format)?;
                ensure!(again == record, "{origin}: {format:?} turns {record:?} into {again:?}");
            }
            if let Some(ours) = Outcome::on_board(record.game.position()) {
                ensure!(record.result == Some(ours), "{origin}: recorded {:?}, but we find {ours:?}", record.result);
                played_out += 1;
            }
            games += 1;
        }
    }
    println!("{games} games replay and survive every format; all {played_out} played out have our score");
    Ok(())
}
