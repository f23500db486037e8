//! Matches and tournaments between engines that behave: the schedule, the protocols, the clocks and the settings.

#[path = "support/referee_run.rs"]
mod referee_run;

use std::collections::HashSet;

use outflank::record::Ending;
use outflank::record::results::GameLine;
use outflank::rules::Color;
use referee_run::{Folder, mock, mock_path, row, two_mocks};

const PASSING: &str = "d3c3b3b2f5a3a1c1";
const BOARD: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn assert_played_out(games: &[GameLine], count: u64) {
    assert_eq!(games.iter().map(|line| line.game).collect::<Vec<_>>(), (1..=count).collect::<Vec<_>>());
    for line in games {
        let game = line.replay().unwrap();
        assert!(line.termination == Ending::Normal && game.position().is_over(), "{line:?}");
        assert_eq!(Color::ALL.map(|color| game.position().official_discs(color)), [line.black_discs, line.white_discs]);
        assert_eq!(line.opening + line.plies.len(), game.moves().iter().filter_map(|played| played.square()).count());
    }
}

fn opening(line: &GameLine) -> Vec<outflank::rules::Move> {
    line.replay().unwrap().moves()[..line.opening].to_vec()
}

#[test]
fn all_four_protocols_meet_and_the_table_agrees_with_the_games() {
    let folder = Folder::new();
    let names = ["native", "gtp", "nboard", "stdin"];
    let engines: Vec<_> = (0..).zip(names).map(|(seed, name)| mock(name, name, &format!("--seed {seed}"))).collect();
    let output = folder.run(&format!("{} --each tc=600 --games 2 --concurrency 2", engines.join(" ")));
    let games = folder.games("results");
    assert_played_out(&games, 12);
    for name in names {
        let sides = games.iter().flat_map(|line| Color::ALL.map(|color| (line.name(color), line.margin(color))));
        let margins: Vec<_> = sides.filter(|side| side.0 == name).map(|side| side.1).collect();
        let count = |sign| margins.iter().filter(|margin| margin.signum() == sign).count().to_string();
        let row = row(&output, name);
        assert_eq!(row[2..6], ["6".to_owned(), count(1), count(0), count(-1)], "{output}");
        assert!((row[8].parse::<f64>().unwrap() - margins.iter().sum::<i64>() as f64 / 6.0).abs() < 0.006, "{output}");
    }
    assert!(output.contains("Terminations: 12 normal, 0 time, 0 illegal, 0 crash, 0 resign"), "{output}");
    let notes: HashSet<_> = games
        .iter()
        .flat_map(|line| &line.plies)
        .map(|ply| format!("{:?} {:?} {:?}", ply.score, ply.depth, ply.nodes))
        .collect();
    assert_eq!(
        notes,
        [
            "None None None",
            "Some(1.5) Some(3) None",
            "Some(1.5) Some(3) Some(77)",
            "Some(2.0) Some(3) Some(1)",
            "Some(-2.0) Some(3) Some(1)"
        ]
        .map(String::from)
        .into()
    );
}

#[test]
fn the_engine_survives_mixed_threads_pondering_and_dialects() {
    let (folder, program) = (Folder::new(), shell_words::quote(env!("CARGO_BIN_EXE_outflank")));
    let players = [
        ("--threads 1", "ponder"),
        ("--threads 8", "ponder"),
        ("nboard --threads 2", "proto=nboard"),
        ("gtp --level 6", "proto=gtp"),
    ];
    let engines = players.map(|(flags, word)| {
        format!("--engine {} {word}", shell_words::quote(&format!("cmd={program} {flags} --hash 1")))
    });
    folder.run(&format!("{} --each tc=600 depth=7 --games 2 --concurrency 2", engines.join(" ")));
    assert_played_out(&folder.games("results"), 12);
}

#[test]
fn with_no_engine_two_copies_of_outflank_play() {
    let folder = Folder::new();
    assert!(folder.run("--games 2 --each depth=1 option.Hash=1").contains("Elo of outflank-1 against outflank-2"));
    assert_played_out(&folder.games("results"), 2);
}

#[test]
fn openings_vary_follow_the_seed_and_are_played_with_both_colours() {
    let folder = Folder::new();
    for size in [6, 8, 10] {
        let engines = format!("{} {}", mock("a", "native", ""), mock("b", "gtp", "--seed 1"));
        let [first, again, other] = [("first", 1), ("again", 1), ("other", 2)].map(|(out, seed)| {
            let output = folder
                .run(&format!("{engines} --each depth=1 --size {size} --games 6 --seed {seed} --out {out}{size}"));
            assert!(output.contains("Duplicate games: 0"), "{output}");
            folder.untimed_games(&format!("{out}{size}"))
        });
        assert_played_out(&folder.games(&format!("first{size}")), 6);
        assert!(first == again && first != other && first[0].black_discs + first[0].white_discs == size * size);
        assert_eq!(first.iter().map(opening).collect::<HashSet<_>>().len(), 3);
        for pair in first.chunks(2) {
            assert_eq!((opening(&pair[0]), &*pair[0].black, &*pair[1].black), (opening(&pair[1]), "a", "b"));
        }
    }
}

#[test]
fn openings_come_from_positions_and_from_whole_games() {
    let folder = Folder::new();
    let engines = format!("{} {} --each depth=1 --games 2", mock("a", "native", ""), mock("b", "nboard", ""));
    folder.write("set.obf", format!("{BOARD}; G7:+32;\r\n"));
    folder.run(&format!("{engines} --openings set.obf --out obf"));
    assert_played_out(&folder.games("obf"), 2);
    assert_eq!(folder.games("obf")[1].start.as_deref(), Some(BOARD));
    folder.refuses(&format!("{engines} {} --openings set.obf", mock("c", "gtp", "")), "cannot set up a position");
    folder.refuses(&format!("{engines} --openings set.obf --size 6"), "opening 1 is for a 8x8 board, not 6x6");

    folder.write("games.txt", "\u{feff}E6F4E3F6G5D6E7F5C5\r\n\r\n");
    for (flags, out, plies) in [("", "eight", 8), ("--plies 3", "three", 3)] {
        folder.run(&format!("{engines} --openings games.txt {flags} --out {out}"));
        assert_eq!(folder.games(out)[0].opening, plies);
    }
    folder.refuses(&format!("{engines} --openings games.txt --plies 9"), "none of the openings leaves a move");
    folder.write("mixed.txt", "e6f4e3f6g5d6e7f5c5\nf5d6c5f4e3c6d3f6e6d7g3c4\nf5d6c5f4e3c6d3f6e6d7\n");
    folder.run(&format!("{engines} --openings mixed.txt --out mixed").replace("--games 2", "--games 6"));
    assert_eq!(folder.games("mixed").iter().map(|line| line.opening).collect::<HashSet<_>>(), [8, 10, 12].into());
    folder.write("bad.txt", "f5d6\nf5a1\n");
    folder.refuses(&format!("{engines} --openings bad.txt"), "line 2");
}

#[test]
fn random_starts_have_the_discs_asked_for() {
    let folder = Folder::new();
    for (proto, discs, is_set_up) in [("native", 14, true), ("gtp", 14, false), ("nboard", 40, false)] {
        let engines = format!("{} {}", mock("a", "native", ""), mock("b", proto, "--seed 1"));
        folder.run(&format!("{engines} --each depth=1 --games 6 --start-discs {discs} --out {proto}"));
        assert_played_out(&folder.games(proto), 6);
        let start = |line: &GameLine| {
            let game = line.replay().unwrap();
            assert_eq!((64 - game.start().empties() as usize + line.opening, line.start.is_some()), (discs, is_set_up));
            (*game.start(), opening(line))
        };
        assert_eq!(folder.games(proto).iter().map(start).collect::<HashSet<_>>().len(), 3);
    }
}

#[test]
fn a_gtp_engine_is_told_its_time_in_a_form_that_it_reads_and_any_loss_is_announced() {
    for (id, words, told, said) in [
        ("mock", "st=0.5", &["settings 0 1 1", "left black 0 1"][..], "GTP tells it 0 s for 0.5 s"),
        ("mock", "st=0.5 gtptime=fractions", &["settings 0 0.5 1", "left black 0.5 1"], "g (mock 1): st=0.5\n"),
        ("mock", "tc=2.5 gtptime=fractions", &["settings 2.5 0 0", "left black 2.5 0"], "g (mock 1): tc=2.5+0\n"),
        ("mock", "st=0.5 gtptime=none", &[], "it is not told its time"),
        ("Edax", "st=2", &["settings 2 2 1", "left black 2 1"], "Edax drops its -l level"),
        ("Edax", "depth=4", &[], "no way to set depth"),
    ] {
        let folder = Folder::new();
        let (gtp, nboard) = (mock("g", "gtp", &format!("--id {id}")), mock("b", "nboard", ""));
        let output = folder.run(&format!("{gtp} {words} {nboard} st=1 --each timemargin=60000 --games 1 --log log"));
        let log = folder.read("log");
        let first: Vec<_> = log.lines().filter_map(|line| Some(line.split_once("g(1) < time_")?.1)).take(2).collect();
        assert!(first == told && output.contains(said), "{first:?}\n{output}");
        assert!(log.contains("b(1) < set depth 60\n") && output.contains("1 normal"));
    }
}

#[test]
fn each_protocol_hears_of_passes_and_clocks_in_its_own_way() {
    let folder = Folder::new();
    folder.write("pass.txt", PASSING);
    let (native, gtp, nboard) = (mock("n", "native", ""), mock("g", "gtp", ""), mock("b", "nboard", ""));
    folder.run(&format!(
        "{gtp} tc=1:30.5 {native} tc=60+1 nodes=9 option.Hash=2 {nboard} st=20 depth=7 option.contempt=0 \
         --games 2 --openings pass.txt --log log"
    ));
    let log = folder.read("log");
    for line in [
        "n(1) < setoption name Hash value 2\n",
        "n(1) < setboard startpos moves d3 c3 b3 b2 f5 a3 a1 c1 pass\n",
        "n(1) < go btime 90500 wtime 60000 winc 1000 nodes 9\n",
        "g(1) < time_settings 90 0 0\n",
        "g(1) < play white c1\n",
        "g(1) < time_left white 90 0\n",
        "b(1) < set depth 7\n",
        "b(1) < set contempt 0\n",
        "TI[00:20]",
        "W[C1]B[PA]",
    ] {
        assert!(log.contains(line), "{line}");
    }
    assert!(!log.lines().any(|line| line.contains(" g(1) ") && line.to_lowercase().contains("pass")));
}

#[test]
fn thinking_is_charged_and_starting_is_not() {
    let folder = Folder::new();
    folder.write("end.obf", BOARD);
    folder.write("slow.sh", format!("sleep 2.2; exec {} --delay 10", mock_path()));
    let slow = if cfg!(unix) { "--engine 'cmd=sh slow.sh' name=a".into() } else { mock("a", "native", "--delay 10") };
    folder.run(&format!("{slow} {} --each st=2 --games 1 --openings end.obf", mock("b", "native", "--delay 10")));
    let games = folder.games("results");
    assert_played_out(&games, 1);
    assert!(games[0].plies.iter().all(|ply| ply.ms >= 10.0), "{games:?}");
}

#[test]
fn pondering_engines_get_hits_and_misses_and_play_the_same_games() {
    let folder = Folder::new();
    folder.run(&format!("{} --each depth=1 --games 4 --out plain", two_mocks()));
    folder.run(&format!("{} --each depth=1 ponder=true --games 4 --out ponder --log log", two_mocks()));
    assert_eq!(folder.untimed_games("plain"), folder.untimed_games("ponder"));
    let log = folder.read("log");
    let [searches, hits, misses] =
        ["< go depth 1 ponder\n", "< ponderhit\n", "< stop\n"].map(|line| log.matches(line).count());
    assert!(hits > 0 && misses > 0 && searches == hits + misses, "{searches} {hits} {misses}");
}

#[test]
fn repeated_games_are_counted_and_prove_nothing() {
    let folder = Folder::new();
    folder.write("one.txt", "f5");
    let output =
        folder.run(&format!("{} --each depth=1 --games 200 --openings one.txt --sprt elo0=0 elo1=100", two_mocks()));
    assert!(output.contains("Duplicate games: 198 (repeated pairs, left out of the Elo: 99)"), "{output}");
    assert!(output.contains("undecided"), "{output}");
}

#[test]
fn the_sprt_stops_a_match_either_way_and_no_figure_is_nan() {
    let folder = Folder::new();
    let (strong, weak) = (mock("strong", "native", ""), mock("weak", "gtp", "--fault resign --after 1"));
    for (engines, verdict) in [(format!("{strong} {weak}"), "H1 accepted"), (format!("{weak} {strong}"), "H0 accepted")]
    {
        let output = folder
            .run(&format!("{engines} --each depth=1 --sprt elo0=0 elo1=200 --concurrency 3 --out {}", &verdict[..2]));
        let games = folder.games(&verdict[..2]).len();
        assert!(output.contains(verdict) && output.contains("no limit") && games.is_multiple_of(2), "{output}");
        assert!(games < 1000 && !output.contains("NaN") && !output.contains("inf"), "{output}");
    }
    assert!(
        folder.run(&format!("{} --games 1", two_mocks())).contains("Elo: unknown until an opening pair is complete")
    );
}

#[test]
fn a_toml_file_sets_up_what_the_flags_would() {
    let folder = Folder::new();
    let command = toml::Value::from(mock_path());
    let engines = format!("[[engine]]\ncmd = {command}\n").repeat(5);
    let text = format!("\u{feff}tournament = \"swiss\"\ngames = 8\n[each]\ndepth = 1\noption.Hash = 4\n{engines}");
    folder.write("class.toml", text.replace('\n', "\r\n"));
    let output = folder.run("--config class.toml --games 2 --concurrency 3 --out file");
    assert!(
        output.starts_with("Swiss of 5 engines in 3 rounds: 12 games") && output.contains("mock-engine-5"),
        "{output}"
    );
    let engines = format!("--engine {} ", shell_words::quote(&format!("cmd={}", mock_path()))).repeat(5);
    folder.run(&format!("{engines} --each depth=1 option.Hash=4 --tournament swiss --out flags"));
    assert!(
        folder.run(&format!("{engines} --each depth=1 option.Hash=4 --out file --resume")).contains("after 12 games")
    );
    assert_eq!(folder.untimed_games("file"), folder.untimed_games("flags"));
    folder.write("empty.toml", "");
    folder.refuses("--config empty.toml", "empty.toml has no [[engine]]");
    folder.write("typo.toml", "gmaes = 2");
    folder.refuses("--config typo.toml", "unknown field `gmaes`");
}

#[test]
fn settings_that_make_no_sense_are_refused_before_anything_is_written() {
    let folder = Folder::new();
    let two = two_mocks();
    for (flags, cause) in [
        ("--games 0", "--games must be from 1"),
        ("--concurrency 0", "--concurrency must be from 1"),
        ("--size 7", "not a board size"),
        ("--rounds 3", "--rounds is for --tournament swiss"),
        ("--tournament swiss --games 3", "even number"),
        ("--tournament swiss --shard 1/2", "cannot be sharded"),
        ("--shard 0/2", "I from 1 to N"),
        ("--sprt elo0=5 elo1=0", "A below B"),
        ("--sprt discs0=1", "discs0=A discs1=B with A below B"),
        ("--sprt discs0=0 elo1=5", "take the place of"),
        ("--start-discs 64", "from 4 to 63"),
        ("--start-discs 10 --plies 3", "takes the place of"),
        ("--engines nowhere/* cmd=x", "no folder matches"),
        ("--out nowhere --resume --config missing.toml", "missing.toml"),
        ("--sprt elo0=0 elo1=5 alpha=1", "alpha and beta"),
        ("--sprt elo0=0 elo1=5 model=bayes", "the models are"),
        ("--sprt elo0=0 elo1=5 --engine cmd=x", "exactly two engines"),
        ("--engine cmd=x name=a", "two engines are named \"a\""),
        ("--engine cmd=x proto=stdin --size 6", "only the 8x8 board"),
        ("--openings missing.txt", "missing.txt"),
    ] {
        folder.refuses(&format!("{two} {flags}"), cause);
    }
    folder.refuses("--engine cmd=x", "--engine from 2 to 256 times");
    folder.refuses("--out typo --resume", "typo holds no tournament");
    std::fs::create_dir(folder.path("huge")).unwrap();
    std::fs::File::create(folder.path("huge/tournament.json")).unwrap().set_len(600 << 20).unwrap();
    for flags in ["--config huge/tournament.json", "--openings huge/tournament.json", "report huge", "rate huge"] {
        folder.refuses(flags, "too large");
    }
    assert!(!folder.path("results").exists());
}
