//! Whatever is written reads back the same, and no damage to a file makes a reader panic.

#[path = "support/records.rs"]
mod support;

use std::io::Cursor;
use std::time::Duration;

use outflank::clock::Clock;
use outflank::record::{Ending, Format, Note, Outcome, Reader, Record};
use outflank::rules::{Color, Game, Move, Position, Score, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use proptest::{collection, option};
use support::random_game;

const FORMATS: [Format; 5] = [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn, Format::Obf];

fn games() -> impl Strategy<Value = Game> {
    let size = prop_oneof![3 => Just(Size::Eight), 1 => select(Size::ALL.to_vec())];
    (size, prop_oneof![Just(0), 0..20_u32], prop_oneof![Just(0), 0..60_u32], any::<u64>()).prop_map(
        |(size, set_up, empties, seed)| {
            let start = random_game(Position::start(size), size.area() - 4 - set_up, seed);
            random_game(*start.position(), empties, seed)
        },
    )
}

fn notes() -> impl Strategy<Value = Note> {
    let score = option::of((-6400..6400).prop_map(Score::from_hundredths));
    let time = option::of((0..5000_u64).prop_map(Duration::from_millis));
    (score, time, option::of(0..60_u32)).prop_map(|(score, time, depth)| Note { score, time, depth })
}

fn records() -> impl Strategy<Value = Record> {
    let name = || r#"([a-zé大\[\]\\"(){};:%]([ a-z\[\]\\"();]{0,8}[a-z\]\\"])?)?"#;
    let clock = (300_000..4_000_000_u64, prop_oneof![Just(0), 0..9000_u64]).prop_map(|(remaining, increment)| Clock {
        remaining: Duration::from_millis(remaining),
        increment: Duration::from_millis(increment),
    });
    let clocks = prop_oneof![
        option::of(clock.clone()).prop_map(|both| [both; 2]),
        [option::of(clock.clone()), option::of(clock)]
    ];
    let ending = select(vec![Ending::Resignation, Ending::Time, Ending::Forfeit]);
    let parts = (games(), [name(), name(), name(), name()], clocks, collection::vec(notes(), 0..70), 0..9_usize);
    (parts, option::of((select(Color::ALL.to_vec()), ending))).prop_map(
        |((game, texts, clocks, notes, given), loss)| {
            let [black, white, event, date] = texts;
            let area = game.start().size().area();
            let given_up = loss.map(|(winner, ending)| Outcome { winner: Some(winner), lead: Some(area), ending });
            let result = Outcome::on_board(game.position()).or(given_up);
            let header = Record { names: [black, white], event, date, clocks, given, result, ..Record::default() };
            with_notes(&Record { game, notes, ..header }, |_, note| note)
        },
    )
}

/// The record with each move's note changed.
fn with_notes(record: &Record, change: impl Fn(Move, Note) -> Note) -> Record {
    let mut changed = Record { game: Game::new(*record.game.start()), notes: Vec::new(), ..record.clone() };
    for (index, &played) in record.game.moves().iter().enumerate() {
        changed.play(played, change(played, record.note(index))).unwrap();
    }
    changed
}

/// What is left of a record in a format, as docs/records.md states it.
fn kept(record: &Record, format: Format) -> Record {
    match format {
        Format::Pgn => record.clone(),
        Format::Transcript => Record::new(record.game.clone()),
        Format::Obf => Record::new(Game::new(*record.game.position())),
        Format::Ggf => {
            let mut kept = with_notes(record, |_, note| Note { depth: None, ..note });
            for text in kept.names.iter_mut().chain([&mut kept.event, &mut kept.date]) {
                *text = text.replace('[', "(").replace(']', ")").replace('\\', "/");
            }
            let forfeit = kept.result.as_mut().filter(|result| result.ending == Ending::Forfeit);
            forfeit.into_iter().for_each(|result| result.ending = Ending::Resignation);
            kept
        }
        Format::Sgf => {
            let clock = record.clocks[0].filter(|_| record.clocks[0] == record.clocks[1]);
            let kept = with_notes(record, |played, note| match played {
                Move::Pass => Note::default(),
                Move::Place(_) => Note { depth: None, time: clock.and(note.time), ..note },
            });
            let lead = |result: Outcome| result.lead.filter(|_| result.ending == Ending::Normal);
            Record { clocks: [clock; 2], result: kept.result.map(|it| Outcome { lead: lead(it), ..it }), ..kept }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_file_of_records_reads_back(records in collection::vec(records(), 1..4)) {
        for format in FORMATS {
            let text: String = records.iter().map(|record| record.to_text(format) + "\n").collect();
            let read: Result<Vec<_>, _> = Reader::from_text(&text).collect();
            let expected: Vec<_> = records.iter().map(|record| kept(record, format)).collect();
            prop_assert_eq!(read.map_err(|error| error.to_string()), Ok(expected), "{}", text);
        }
    }

    #[test]
    fn move_scores_survive_obf(game in games(), scores in collection::vec(-18..=18, 30)) {
        let position = *game.position();
        let scores = scores.into_iter().map(|half| Score::from_discs(2 * half));
        let move_scores = position.legal_moves().into_iter().zip(scores).collect();
        let record = Record { move_scores, ..Record::new(Game::new(position)) };
        prop_assert_eq!(record.to_text(Format::Obf).parse::<Record>().unwrap(), record);
    }

    #[test]
    fn damaged_files_give_errors_or_records_that_can_be_written(
        record in records(),
        damage in collection::vec((any::<Index>(), 0..6_usize, r#"[\[\](){};:/\\"\n 0-9a-jA-Z*+.,eé-]{0,4}|1e999|99999999999|\PC"#), 1..6),
    ) {
        let codes = record.game.moves().iter().filter_map(|played| played.square());
        let header = [20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 0, 7, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 32];
        let wthor = header.into_iter().chain(codes.map(|square| 10 * square.row() + square.column() + 11)).collect();
        for mut bytes in FORMATS.map(|format| record.to_text(format).into_bytes()).into_iter().chain([wthor]) {
            for (at, removed, inserted) in &damage {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
            }
            for found in Reader::new("", Cursor::new(bytes)) {
                match found {
                    Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
                    Ok(record) => for format in FORMATS {
                        let again = record.to_text(format).parse::<Record>().unwrap();
                        prop_assert_eq!(again.game.position().empties(), record.game.position().empties());
                    },
                }
            }
        }
    }
}
