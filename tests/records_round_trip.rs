//! Whatever is written reads back the same, and no damage to a file makes a reader panic.

#[path = "support/records.rs"]
mod support;

use std::io::Cursor;
use std::time::Duration;

use outflank::clock::{Clock, Overtime};
use outflank::record::{Detail, Ending, Format, Mark, NodeId, Note, Outcome, Reader, Record, Tree};
use outflank::rules::{Game, Position, Score, Size};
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

fn outcomes() -> impl Strategy<Value = Outcome> {
    (-18..=18, any::<bool>(), select(Ending::ALL.to_vec())).prop_map(|(half, has_lead, ending)| {
        let outcome = Outcome::from_margin(2 * half, ending);
        Outcome { lead: outcome.lead.filter(|_| has_lead || half == 0), ..outcome }
    })
}

fn texts() -> impl Strategy<Value = String> + Clone {
    r#"([a-zé大\[\]\\"”(){};:%]([ a-z\[\]\\"”();]{0,8}[a-z\]\\"])?)?"#
}

/// Text made of all that means something in some format.
fn comments() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "é",
        " ",
        "\n",
        "\n\n",
        "\t",
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\\",
        ";",
        "%",
        "*",
        "&#125;",
        "&",
        "+1.5",
        "3s",
        "1-0",
        "[Event \"x\"]",
        "(;GM[2]",
        "[%result 1-0]",
        "[%sgf TR aa]",
        "[%clk 0:01:00]",
        "CA[Shift_JIS]",
        "f5",
        "$2",
    ];
    collection::vec(select(pieces.to_vec()), 0..6).prop_map(|pieces| pieces.concat().trim().to_owned())
}

fn named(names: &'static [&'static str]) -> impl Strategy<Value = Vec<(String, String)>> {
    collection::vec((select(names).prop_map(str::to_owned), prop_oneof![texts(), Just("14".to_owned())]), 0..3)
}

#[derive(Clone, Debug)]
enum Edit {
    Play(Vec<Index>),
    Annotate(Note, Option<Mark>, String, Vec<(String, String)>),
    Result(Outcome),
    Promote,
    SetEnd,
    Reorder(usize),
    Remove,
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let properties = named(&["TR", "N", "NAG", "B", "C", "PB", "TAG", "Mixed_1"]);
    let edit = prop_oneof![
        6 => collection::vec(any::<Index>(), 1..8).prop_map(Edit::Play),
        6 => (notes(), option::of(select(Mark::ALL.to_vec())), comments(), properties)
            .prop_map(|(note, mark, comment, properties)| Edit::Annotate(note, mark, comment, properties)),
        1 => outcomes().prop_map(Edit::Result),
        1 => Just(Edit::Promote),
        1 => Just(Edit::SetEnd),
        1 => (0..3_usize).prop_map(Edit::Reorder),
        1 => Just(Edit::Remove),
    ];
    prop_oneof![1 => Just(Vec::new()), 3 => collection::vec((any::<Index>(), edit), 0..30)]
}

fn apply(tree: &mut Tree, (at, edit): (Index, Edit)) {
    let mut id = *at.get(&tree.walk(NodeId::START).collect::<Vec<_>>());
    match edit {
        Edit::Play(choices) => {
            for choice in choices {
                let moves = tree[id].position().legal_moves();
                id = if moves.is_empty() { id } else { tree.play(id, *choice.get(&moves)).unwrap() };
            }
        }
        Edit::Annotate(note, mark, comment, properties) => {
            (tree[id].comment, tree[id].properties) = (comment, properties);
            if id != NodeId::START {
                (tree[id].note, tree[id].mark) = (note, mark);
            }
        }
        Edit::Result(result) => tree[id].result = Some(result).filter(|_| !tree[id].position().is_over()),
        Edit::Promote => tree.promote(id),
        Edit::SetEnd => tree.set_end(id),
        Edit::Reorder(place) => tree.reorder(id, place),
        Edit::Remove => drop(tree.remove(id)),
    }
}

fn headings() -> impl Strategy<Value = Record> {
    let millis = |range: std::ops::Range<u64>| range.prop_map(Duration::from_millis);
    let main_time = prop_oneof![millis(1..4_000_000), (1..4000_u64).prop_map(Duration::from_secs)];
    let clock = (main_time, prop_oneof![Just(Duration::ZERO), millis(0..9000)]);
    let overtime = prop_oneof![
        3 => Just(Overtime::None),
        1 => (0..200_u64).prop_map(|time| Overtime::Grace(Duration::from_secs(time))),
        1 => (millis(1..90_000), 1..30_u32).prop_map(|(time, moves)| Overtime::Periods { time, moves }),
    ];
    let control = option::of((clock.prop_map(|(remaining, increment)| Clock { remaining, increment }), overtime));
    let controls = prop_oneof![control.clone().prop_map(|both| [both; 2]), [control.clone(), control]];
    let date =
        prop_oneof![texts(), select(vec!["2024", "2024.03.09", "2027-1-2", "947375357"]).prop_map(str::to_owned)];
    let tags = (option::of(texts()), named(&["BlackElo", "AP", "ECO", "TY", "V", "Time_1", "Annotator"]));
    ([texts(), texts(), texts()], date, controls, 0..9_usize, tags).prop_map(
        |([black, white, event], date, controls, given, (site, tags))| Record {
            names: [black, white],
            event,
            date,
            clocks: controls.map(|control| control.map(|it| it.0)),
            overtime: controls.map(|control| control.unwrap_or_default().1),
            given,
            tags: site.map(|site| ("Site".to_owned(), site)).into_iter().chain(tags).collect(),
            ..Record::default()
        },
    )
}

fn records() -> impl Strategy<Value = Record> {
    (headings(), games(), collection::vec(notes(), 0..70), edits()).prop_map(|(heading, game, notes, edits)| {
        let mut record = Record { game, notes, ..heading };
        let mut tree = record.tree();
        edits.into_iter().for_each(|edit| apply(&mut tree, edit));
        record.set_tree(tree);
        record
    })
}

/// The details in which a record that was read back differs from the one that was written.
fn differences(written: &Record, read: &Record) -> Vec<Detail> {
    let trees = [written.tree(), read.tree()];
    let differ = |part: &dyn Fn(&Record, &Tree) -> String| part(written, &trees[0]) != part(read, &trees[1]);
    let in_notes =
        |part: fn(&Note) -> Option<String>| differ(&|record, _| record.notes.iter().filter_map(part).collect());
    let checks = [
        (Detail::Moves, written.game.moves() != read.game.moves()),
        (Detail::Variations, trees[0].has_variations() != trees[1].has_variations()),
        (Detail::Marks, differ(&|_, tree| format!("{:?}", tree.nodes().filter_map(|it| it.mark).collect::<Vec<_>>()))),
        (Detail::Scores, in_notes(|note| note.score.map(|it| it.to_string()))),
        (Detail::Depths, in_notes(|note| note.depth.map(|it| it.to_string()))),
        (Detail::Times, in_notes(|note| note.time.map(|it| format!("{it:?}")))),
        (Detail::GivenMoves, written.given != read.given),
        (Detail::Tags, written.tags.len() != read.tags.len()),
    ];
    checks.into_iter().filter_map(|(detail, differs)| differs.then_some(detail)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tree_survives_pgn_and_sgf(records in collection::vec(records(), 1..3)) {
        for format in [Format::Pgn, Format::Sgf] {
            let text: String = records.iter().map(|record| record.to_text(format) + "\n").collect();
            let read: Vec<_> = Reader::from_text(&text).map(|found| found.map_err(|error| error.to_string())).collect();
            prop_assert_eq!(read.len(), records.len(), "{}", text);
            for (read, record) in read.into_iter().zip(&records) {
                prop_assert!(read.as_ref() == Ok(record), "{}\n{:?}", text, read.map(|it| it.to_text(format)));
                prop_assert!(record.left_out(format).is_empty());
            }
        }
    }

    #[test]
    fn the_other_formats_lose_only_what_they_say(records in collection::vec(records(), 1..3)) {
        for format in [Format::Transcript, Format::Ggf, Format::Obf] {
            // A pass that ends a transcript is not written, and nothing after it implies it.
            let records: Vec<_> = records.iter().filter(|it| it.game.moves().last().is_none_or(|last| last.square().is_some())).collect();
            let text: String = records.iter().map(|record| record.to_text(format) + "\n\n").collect();
            for (read, record) in Reader::from_text(&text).zip(records) {
                let (read, said) = (read.unwrap(), record.left_out(format));
                let says = |details: &[Detail]| details.iter().any(|detail| said.contains(detail));
                prop_assert_eq!(read.game.position(), record.game.position(), "{}", text);
                prop_assert!(differences(record, &read).iter().all(|lost| said.contains(lost)), "{:?} {}", said, text);
                prop_assert_eq!(read.controls() != record.controls(), says(&[Detail::Clocks, Detail::ClockFractions, Detail::Overtime]));
                let texts = |record: &Record| (record.names.clone(), record.event.clone(), record.date.clone());
                prop_assert!(texts(&read) == texts(record) || says(&[Detail::Names, Detail::Event, Detail::Date, Detail::Brackets]), "{}", text);
                let verdict = |record: &Record| record.outcome().map(|result| (result.winner, result.ending));
                prop_assert!(verdict(&read) == verdict(record) || says(&[Detail::Result, Detail::Ending]), "{}", text);
            }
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
                        let text = record.to_text(format);
                        let again = text.parse::<Record>().unwrap_or_else(|error| panic!("{error}\n{text}"));
                        prop_assert_eq!(again.game.position().empties(), record.game.position().empties());
                    },
                }
            }
        }
    }
}
