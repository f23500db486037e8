//! The game database: its counts against a plain scan, what makes two records one game, kills, and `outflank db`.

#![cfg(feature = "database")]

#[path = "support/records.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use outflank::database::{Database, Filter, Import, Imported};
use outflank::record::{Ending, Format, Likeness, Name, Outcome, Reader, Record};
use outflank::rules::{Color, Game, Position, Size, Symmetry};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use proptest::{collection, option};
use support::{EARLY_PASS, WIPE_OUT, game, outflank, random_game};
use tempfile::TempDir;

struct Place(PathBuf, #[expect(dead_code, reason = "it keeps the folder")] TempDir);

impl Place {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self(folder.path().join("games.db"), folder)
    }

    fn import(&self, records: impl IntoIterator<Item = Record>) -> Imported {
        let mut import = Import::begin(&self.0).unwrap();
        records.into_iter().for_each(|record| import.add(record).unwrap());
        import.finish().unwrap()
    }

    fn open(&self) -> Database {
        Database::open(&self.0).unwrap()
    }

    fn run(&self, command: &str, args: &[&str], input: &str) -> support::Run {
        outflank(&[&["db", command, self.0.to_str().unwrap()], args].concat(), input)
    }
}

fn read(text: &str) -> Record {
    text.parse().unwrap()
}

fn played(black: &str, white: &str, event: &str, date: &str, moves: &str) -> Record {
    Record { names: [black.into(), white.into()], event: event.into(), date: date.into(), ..read(moves) }
}

const PLAYERS: [&str; 4] = ["Ann", "Bob", "Cy", "Ann Lee"];
const EVENTS: [&str; 2] = ["Open", "Cup"];

/// Games that keep to the first two legal moves, so that many meet by other orders. Each has a round of its own.
fn records() -> impl Strategy<Value = Vec<Record>> {
    let size = prop_oneof![6 => Just(Size::Eight), 1 => select(Size::ALL.to_vec())];
    let choices = prop_oneof![3 => collection::vec(0..2_usize, 1..12), 1 => collection::vec(0..3_usize, 70)];
    let heading = ([select(&PLAYERS), select(&PLAYERS)], select(&EVENTS), option::of(2000..2004), option::of(-3..4));
    let record = (size, choices, select(&Symmetry::ALL), heading).prop_map(|(size, choices, symmetry, heading)| {
        let mut game = Game::new(Position::start(size));
        for choice in choices {
            let moves = game.position().legal_moves();
            moves.get(choice).or(moves.first()).into_iter().for_each(|&played| game.play(played).unwrap());
        }
        let (names, event, year, margin) = heading;
        let result =
            margin.filter(|_| !game.position().is_over()).map(|it| Outcome::from_margin(2 * it, Ending::Normal));
        let date = year.map(|year: i32| year.to_string()).unwrap_or_default();
        Record { names: names.map(Into::into), event: event.into(), date, result, ..Record::new(game) }
            .transformed(symmetry)
    });
    collection::vec(record, 1..60).prop_map(|mut records| {
        (1..).zip(&mut records).for_each(|(round, record)| record.tags.push(("Round".into(), format!("{round}"))));
        records
    })
}

fn filters() -> impl Strategy<Value = Filter> {
    let sometimes = |values: &'static [&'static str]| {
        option::weighted(0.4, select(values)).prop_map(|it| it.unwrap_or("").to_owned())
    };
    let year = || option::weighted(0.2, 2000..2004_u16);
    (sometimes(&PLAYERS[1..]), option::of(select(&Color::ALL)), year(), year(), sometimes(&EVENTS))
        .prop_map(|(player, color, from, to, event)| Filter { player, color, from, to, event })
}

fn passes(record: &Record, filter: &Filter) -> bool {
    let sat = |color: Color| filter.color.is_none_or(|it| it == color) && record.names[color as usize] == filter.player;
    let year = record.date.parse::<u16>().ok();
    (filter.player.is_empty() || Color::ALL.into_iter().any(sat))
        && (filter.event.is_empty() || filter.event == record.event)
        && filter.from.is_none_or(|from| year.is_some_and(|year| year >= from))
        && filter.to.is_none_or(|to| year.is_some_and(|year| year <= to))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn counts_equal_a_plain_scans(
        records in records(),
        split in any::<Index>(),
        questions in collection::vec((any::<[Index; 2]>(), select(&Symmetry::ALL), filters()), 30),
    ) {
        let place = Place::new();
        place.import(records[..split.index(records.len())].to_vec());
        prop_assert_eq!(place.import(records.clone()).total as usize, records.len());
        let database = place.open();
        for ([which, when], symmetry, filter) in questions {
            let asked = when.get(&which.get(&records).game.positions().collect::<Vec<_>>()).transformed(symmetry);
            // Games, wins, draws and losses, by the position that a move leads to.
            let (mut expected, mut ids) = (BTreeMap::<Position, [u32; 4]>::new(), Vec::new());
            for (id, record) in (0..).zip(&records).filter(|(_, record)| passes(record, &filter)) {
                let mut onwards = record.game.positions().skip_while(|it| it.canonical().0 != asked.canonical().0);
                ids.extend(onwards.next().map(|_| id));
                if let Some(next) = onwards.next() {
                    let counts = expected.entry(next.canonical().0).or_default();
                    counts[0] += 1;
                    for (count, winner) in counts[1..].iter_mut().zip([Some(asked.turn()), None, Some(!asked.turn())]) {
                        *count += u32::from(record.outcome().is_some_and(|it| it.winner == winner));
                    }
                }
            }
            let found = database.explore(&asked, &filter).unwrap();
            let mut counted = BTreeMap::<Position, [u32; 4]>::new();
            for line in &found.moves {
                let next = asked.play(line.played).unwrap().canonical().0;
                prop_assert!(line.equal.iter().all(|&equal| asked.play(equal).unwrap().canonical().0 == next));
                let counts = [line.results.games, line.results.wins, line.results.draws, line.results.losses];
                prop_assert_eq!(counted.insert(next, counts), None);
            }
            prop_assert_eq!((counted, found.total.games as usize), (expected, ids.len()));
            prop_assert_eq!(&database.ids(Some(&asked), &filter).unwrap(), &ids);

            let listing = database.list(&asked, &filter, 1..4).unwrap();
            ids.sort_by_key(|&id| std::cmp::Reverse((records[id as usize].year(), id)));
            prop_assert!(listing.games.iter().map(|entry| &entry.id).eq(ids.iter().skip(1).take(3)) && listing.total == ids.len());
            for id in ids.into_iter().take(3) {
                let found = database.game(id, Some(&asked)).unwrap();
                prop_assert_eq!(found.record.game.positions().nth(found.index), Some(asked));
            }
        }
    }
}

#[test]
fn a_game_comes_back_whole_and_turned_with_its_variations() {
    let annotated = "(;GM[2]PB[Zoë]DT[2024-03-09]TM[60]RE[W+R];B[fe]BL[58]C[first]TR[fe](;W[df]BM[1])(;W[ff];B[ef]))";
    let plain = Record { result: read(WIPE_OUT).outcome(), ..played("a", "b", "Open", "1999", WIPE_OUT) };
    let records = [
        read(annotated),
        plain,
        read(&format!("{EARLY_PASS} pass")),
        read("------ ------ --OX-- --XXX- ------ ------ O e3"),
    ];
    let place = Place::new();
    place.import(records.clone());
    let database = place.open();
    for (id, record) in (0..).zip(&records) {
        assert_eq!(&database.game(id, None).unwrap().record, record);
    }
    let turned = database.game(0, Some(game("c4").position())).unwrap();
    let text = turned.record.to_text(Format::Sgf).replace('\n', "");
    assert!(turned.index == 1 && text.ends_with(";B[cd]BL[58]C[first]TR[cd](;W[ec]BM[1])(;W[cc];B[dc]))"), "{text}");
    assert!(database.game(4, None).is_err());
}

#[test]
fn a_game_is_counted_once_however_its_sources_spell_it() {
    let original = played("Weill Jean-Christop", "Tastet Marc", "World Championship", "1992", WIPE_OUT);
    let place = Place::new();
    let same = [
        original.clone(),
        read(WIPE_OUT),
        original.transformed(Symmetry::ALL[3]),
        played("Jean-Christophe Weill", "MARC TASTET", "World Championship - 1992", "1992.11.07", WIPE_OUT),
        played("???", "Tastet Marc", "", "", WIPE_OUT),
    ];
    assert_eq!(place.import(same), Imported { added: 1, known: 4, total: 1, ..Imported::default() });
    let others = [
        played("Tastet Marc", "Weill Jean-Christop", "World Championship", "1992", WIPE_OUT),
        Record { date: "1993".into(), ..original.clone() },
        Record { event: "Paris Open".into(), ..original.clone() },
        Record { game: game("f5"), ..original.clone() },
        read(&Position::default().to_string()),
    ];
    assert_eq!(place.import(others), Imported { added: 4, skipped: 1, total: 5, ..Imported::default() });

    let commented = Record { annotations: read(&format!("{WIPE_OUT} {{Ouch}}")).annotations, ..original.clone() };
    assert_eq!(place.import([commented, original]), Imported { updated: 1, known: 1, total: 5, ..Imported::default() });
    assert!(place.open().game(0, None).unwrap().record.to_text(Format::Pgn).contains("{Ouch}"));

    place.import([read("f5d6")]);
    assert_eq!(place.import([played("Ann", "Bob", "", "", "f5d6")]).updated, 1);
    let anns = Filter { player: "ann".into(), ..Filter::default() };
    assert_eq!(place.open().ids(None, &anns).unwrap(), [5]);
}

#[test]
fn names_are_found_without_accents_in_any_order_and_when_cut() {
    let (same, words, beginnings) = (Some(Likeness::Same), Some(Likeness::Words), Some(Likeness::Beginnings));
    for (name, sought, likeness) in [
        ("Nicolet Stephane", "Stéphane NICOLET", same),
        ("Søren Łukasz-Weiß", "weiss, soren lukasz", same),
        ("O'Hara Se\u{301}an", "ｓｅａｎ ohara", same),
        ("de la Boisserie Bru", "Bruno de la Boisserie", same),
        ("Bruno de la Boisserie", "de la Boisserie Bru", same),
        ("Haugland Jan Kristi", "Jan Kristian Olav Haugland", same),
        ("Weill Jean-Christop", "Christophe Weill", words),
        ("Tastet Marc", "tastet", words),
        ("Tastet Marc", "m tas", beginnings),
        ("高梨悠介", "悠介", beginnings),
        ("de la Boisserie Bru", "Bruno", None),
        ("de la Boisserie Bru", "Vincent de la Boisserie", None),
        ("Tastet Marc", "Marcel Tastet", None),
        ("Tastet Marc", "marc marc", None),
        ("outflank-nightly-12", "outflank-nightly-123", None),
        ("???", "?", None),
    ] {
        assert_eq!(Name::player(name).likeness(&Name::player(sought)), likeness, "{sought} in {name}");
    }
    assert_eq!(Name::player("ann").select(["Ann Lee", "Ann", "Anna"].map(Name::player)), [false, true, false]);
    assert_eq!(Name::event("Préqualif Villeneuve d'As").likeness(&Name::event("prequalif villeneuve d'ascq")), same);
}

#[test]
fn years_are_found_in_any_date() {
    for (date, year) in [
        ("2003.12.15_12:33", Some(2003)),
        ("947375357", Some(2000)),
        ("9/3/2024", Some(2024)),
        ("20240309", Some(2024)),
        ("May", None),
    ] {
        assert_eq!(Record { date: date.into(), ..Record::default() }.year(), year, "{date}");
    }
}

#[test]
fn a_killed_import_keeps_what_it_committed_and_is_finished_by_the_next() {
    let games: String =
        (0..9000).map(|seed| random_game(Position::default(), 36, seed).transcript() + "\n\n").collect();
    let place = Place::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let mut child = command.args(["db", "import"]).arg(&place.0).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(games.as_bytes()).unwrap();
    // It is read from here while it is written from there.
    let count = || Database::open(&place.0).and_then(|database| database.count()).unwrap_or(0);
    while count() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(place.run("import", &["f5"], "").errors.contains("another run is writing it"));
    child.kill().and_then(|()| child.wait()).unwrap();

    let (database, all) = (place.open(), Filter::default());
    assert_eq!(database.explore(&Position::default(), &all).unwrap().total.games, 8192);
    let imported = place.import(Reader::from_text(&games).map(Result::unwrap));
    assert_eq!((imported.known, imported.total), (8192, 9000));
    assert_eq!(database.explore(&Position::default(), &all).unwrap().moves[0].results.games, 9000);
    let last = random_game(Position::default(), 36, 8999);
    assert_eq!(database.ids(Some(last.position()), &all).unwrap(), [8999]);
}

#[test]
fn other_files_are_refused_and_left_as_they_are() {
    let place = Place::new();
    let refusal = |path: &Path| {
        let before = fs::read(path).unwrap();
        let [reading, writing] = [place.run("explore", &[], ""), place.run("import", &["f5"], "")];
        assert!(!reading.succeeded && !writing.succeeded && fs::read(path).unwrap() == before, "{}", writing.errors);
        writing.errors
    };
    assert!(!place.run("explore", &[], "").succeeded && !place.0.exists());
    fs::write(&place.0, "f5d6\n").unwrap();
    assert!(refusal(&place.0).ends_with("games.db: it is not an Outflank database\n"));

    let put = |table: &str| {
        let store = redb::Database::create(&place.0).unwrap();
        let write = store.begin_write().unwrap();
        write.open_table(redb::TableDefinition::<(), u32>::new(table)).unwrap().insert((), 2).unwrap();
        write.commit().unwrap();
    };
    fs::remove_file(&place.0).unwrap();
    put("another program's");
    assert!(refusal(&place.0).contains("it is not an Outflank database"));
    put("outflank database version");
    assert!(refusal(&place.0).contains("it is of version 2, and this Outflank reads version 1"));

    fs::remove_file(&place.0).unwrap();
    place.import([read("f5")]);
    fs::write(&place.0, &fs::read(&place.0).unwrap()[..5000]).unwrap();
    assert!(refusal(&place.0).contains("it is damaged"));
}

fn club() -> Place {
    let place = Place::new();
    let games = [
        played("Lée Ann", "Bob", "Open", "2019", "f5d6c3d3c4f4 40-24"),
        played("Ann Lee", "Cy", "Cup", "2021", "c4e3f6e6f5c5 30-34"),
        played("Bob", "Ann Lee", "Cup", "2022", "f5d6c3d3c4b3 32-32"),
        played("Cy", "Lee Tom", "Cup", "2022", "f5f6"),
    ];
    let folder = place.0.with_file_name("club");
    fs::create_dir(&folder).unwrap();
    for (number, record) in games.iter().enumerate() {
        fs::write(folder.join(format!("{number}.pgn")), record.to_text(Format::Pgn)).unwrap();
    }
    let run = place.run("import", &[folder.to_str().unwrap(), "f5f5"], "");
    assert_eq!((run.succeeded, run.output.as_str()), (false, "4 added, 0 already there; 4 in the database\n"));
    place
}

#[test]
fn explore_shows_the_moves_as_on_the_board_given() {
    let place = club();
    let lines = |args: &[&str]| {
        let run = place.run("explore", &[args, &["--json"]].concat(), "");
        assert!(run.succeeded, "{}", run.errors);
        let line = |it: &serde_json::Value| {
            ["move", "games", "wins", "draws", "losses"].map(|key| it[key].to_string()).join(" ")
        };
        run.json().iter().map(line).collect::<Vec<_>>().join(", ").replace('"', "")
    };
    let board = game("c4e3f6e6f5").position().to_string();
    assert_eq!(lines(&[]), "f5 4 1 1 1");
    assert_eq!(lines(&["f5", "d6", "c3", "d3", "c4"]), "f4 2 1 0 1, b3 1 0 1 0");
    assert_eq!(lines(&[&board]), "c5 2 1 0 1, g6 1 0 1 0");
    assert_eq!(lines(&[&board[..64], "O", "--player", "ann lee", "--colour", "white"]), "g6 1 0 1 0");
    assert_eq!(lines(&["f5", "--years", "-2021", "--event", "cup"]), "d6 1 1 0 0");
    assert_eq!(lines(&["f5f4"]), "");

    let table = place.run("explore", &["f5d6c3d3c4", "--depth", "2", "--hash", "1"], "").output;
    assert!(table.starts_with("Tiger. White to move. 3 games: 1 won, 1 drawn, 1 lost.\n"), "{table}");
    assert!(
        table.contains("margin   score\nf4        2       1       0       1     50%    -6.0  ")
            && table.ends_with("  Aubrey\n"),
        "{table}"
    );
    assert!(place.run("explore", &["--player", "lee"], "").errors.contains("stands for several players"));
    let unknown = place.run("explore", &["--player", "Zed"], "");
    assert!(!unknown.succeeded && unknown.errors.contains("no player in the database has a name like \"Zed\""));
}

#[test]
fn games_are_printed_turned_to_match() {
    let place = club();
    let games = |args: &[&str]| place.run("games", &[args, &["--to", "transcript"]].concat(), "").output;
    assert_eq!(games(&["--player", "Cy"]), "c4e3f6e6f5c5\nf5f6\n");
    assert_eq!(games(&["c4e3", "--player", "Bob"]), "c4e3f6e6f5c5\nc4e3f6e6f5g6\n");
    let all = place.run("games", &["--to", "sgf"], "").output;
    assert_eq!(place.run("import", &[], &all).output, "0 added, 4 already there; 4 in the database\n");
    assert_eq!(place.run("names", &["lee"], "").output, "      2  Ann Lee\n      1  Lée Ann\n      1  Lee Tom\n");
}

#[test]
fn a_players_page_has_openings_results_and_the_first_poor_move() {
    let place = club();
    let blunders = ["f5f6e6f4g7h8", "c4c3d3c5b2a1"];
    place.import([played("Ann Lee", "Bob", "", "", blunders[0]), played("Ann Lee", "Cy", "", "", blunders[1])]);
    let page = place.run("player", &["ann", "lee", "--depth", "6", "--json"], "").json().remove(0);
    assert_eq!(
        (&page["names"], &page["years"]),
        (&serde_json::json!(["Ann Lee", "Lée Ann"]), &serde_json::json!([2019, 2022]))
    );
    let [black, white] = [&page["sides"][0], &page["sides"][1]];
    assert_eq!((&black["results"]["games"], &white["openings"][0]["name"]), (&4.into(), &"Aubrey".into()));
    assert_eq!(
        (&black["openings"][0]["name"], &black["openings"][0]["results"]["margin"]),
        (&"Tiger".into(), &6.0.into())
    );
    let worst = &page["departures"][0];
    assert_eq!((&worst["line"], &worst["played"], &worst["games"]), (&"f5f6e6f4".into(), &"g7".into(), &2.into()));

    let text = place.run("player", &["Ann Lee", "--depth", "6", "--color", "black"], "").output;
    assert!(
        text.starts_with("Ann Lee, Lée Ann, 2019-2021\n")
            && text.contains("f5f6e6f4 (Diagonal)")
            && !text.contains("As White"),
        "{text}"
    );
    assert!(!place.run("player", &["lee"], "").succeeded);
}
