//! Opening names, annotated games, a player's summary, given openings and diagrams.

#[path = "support/records.rs"]
mod support;

use std::collections::HashSet;

use outflank::kernel::KernelChoice;
use outflank::record::{Format, Mark, NodeId, Record};
use outflank::review::{Effort, Running, Verdict, annotate};
use outflank::rules::{Color, Game, Position, Score, Size, Symmetry};
use outflank::{opening, svg};
use serde_json::{Value, json};
use support::{EARLY_PASS, WIPE_OUT, game, minimax, outflank, random_game};

const QUICK: [&str; 7] = ["analyze", "--depth", "4", "--exact", "8", "--hash", "1"];

fn review(record: &Record) -> Vec<Verdict> {
    let effort = Effort { exact_empties: 9, depth: 3 };
    Running::start(record, effort, KernelChoice::best(), 1, 16).unwrap().verdicts().iter().collect()
}

fn analyze(args: &[&str], input: &str) -> support::Run {
    outflank(&[&QUICK, args].concat(), input)
}

#[test]
fn every_opening_has_one_name_on_any_board() {
    assert!(opening::all().len() >= 75);
    assert_eq!(opening::all().iter().map(|it| it.0).collect::<HashSet<_>>().len(), opening::all().len());
    for (name, game) in opening::all() {
        assert_eq!(opening::of(game), Some(*name));
        assert!(Symmetry::ALL.iter().all(|&by| opening::name(&game.position().transformed(by)) == Some(name)));
    }
    for (moves, name) in [("c4e3f6e6f5", "Tiger"), ("f5f6e6d6c3g4", "Buffalo"), ("d3c5d6e3f4c6f5c3c4b5", "Rose")] {
        assert_eq!(opening::of(&game(moves)), Some(name), "{moves}");
    }
    assert_eq!(opening::of(&game("f5d6c4d3c3f4f6")), Some("Stephenson"), "by another order of moves");
    assert_eq!((opening::of(&game("f5")), opening::of(&random_game(Position::start(Size::Six), 20, 1))), (None, None));
    assert!(analyze(&["f5d6c3d3c4f4"], "").output.starts_with("Black against White\nOpening: Tiger\n"));
}

#[test]
fn an_annotated_game_has_scores_marks_and_lines_that_are_right() {
    let mut solved_lines = 0;
    for seed in 0..6 {
        let record = Record::new(random_game(Position::default(), 0, seed));
        let verdicts = review(&record);
        let annotated = annotate(&record, &verdicts);
        assert_eq!((&annotated.game, &annotate(&annotated, &verdicts)), (&record.game, &annotated));
        for format in [Format::Pgn, Format::Sgf] {
            assert_eq!(annotated.to_text(format).parse::<Record>().unwrap().tree(), annotated.tree());
        }
        let tree = annotated.tree();
        let line = tree.line(tree.end());
        for verdict in &verdicts {
            let node = &tree[line[verdict.index]];
            assert_eq!((node.note.score, node.mark), (Some(verdict.score), verdict.mark()));
            let better = tree.children(node.parent().unwrap()).nth(1);
            assert_eq!(better.is_some(), verdict.loss() >= Score::from_discs(2));
            let Some(better) = better else { continue };
            assert!(
                tree[better].played() == Some(verdict.best)
                    && node.comment.ends_with(&format!("{} was best.", verdict.best))
            );
            if node.position().empties() < 9 {
                let (end, before) = (tree[tree.last(better)].position(), tree[node.parent().unwrap()].position());
                assert!(end.is_over() && end.final_margin(verdict.mover) == minimax(before));
                solved_lines += 1;
            }
        }
    }
    assert!(solved_lines > 3);
}

#[test]
fn annotating_keeps_what_people_and_players_wrote_and_replaces_an_earlier_review() {
    let record: Record =
        "[GivenMoves \"1\"]\n1. f5 {+1.50/12 0.3s} f6 (1... d6 {mine}) 2. e6 f4 3. g7!? {Bold} *".parse().unwrap();
    let mut verdicts = review(&record);
    let first = annotate(&record, &verdicts);
    let text = first.to_text(Format::Pgn).replace('\n', " ");
    for kept in [" 0.3s} {The player's score was +1.50 at depth 12.}", "{mine}", "g7 $5", "{Bold Loses about "] {
        assert!(text.contains(kept), "{kept} in {text}");
    }
    let unmarked = annotate(&Record::new(record.game.clone()), &verdicts);
    assert!(matches!(unmarked.tree()[unmarked.tree().end()].mark, Some(Mark::Mistake | Mark::Blunder)));

    verdicts[0].score = verdicts[0].best_score;
    let [kept, cleared] = [first, unmarked].map(|record| annotate(&record, &verdicts).tree());
    assert_eq!((kept[kept.end()].mark, kept[kept.end()].comment.as_str()), (Some(Mark::Interesting), "Bold"));
    assert_eq!((cleared[cleared.end()].mark, cleared[cleared.end()].comment.as_str()), (None, ""));
    assert!(cleared[NodeId::START].comment.is_empty());
}

#[test]
fn analyze_writes_the_same_annotated_game_on_any_threads() {
    let moves = random_game(Position::default(), 0, 1).transcript();
    for format in ["pgn", "SGF"] {
        let [one, two] = ["1", "2"].map(|threads| analyze(&[&moves, "--to", format, "--threads", threads], "").output);
        let record: Record = one.parse().unwrap();
        assert!(one == two && record.game.transcript() == moves && record.tree().has_variations(), "{one}\n{two}");
    }
    assert!(analyze(&["f5", "--to", "ggf"], "").errors.contains("possible values: pgn, sgf"));
}

#[test]
fn an_opening_of_mistakes_that_cancel_out_is_taken_for_given() {
    let given = |moves: &str, args: &[&str]| {
        let run = analyze(&[&[moves, "--json"], args].concat(), "").json().remove(0);
        run["moves"].as_array().unwrap().iter().filter(|it| it["given"] == true).count()
    };
    // Random openings that the engine finds level, which is how XOT's were chosen.
    let random: Vec<_> = (0..150).map(|seed| random_game(Position::default(), 52, seed).transcript()).collect();
    let reviews =
        outflank(&["analyze", "--json", "--depth", "8", "--exact", "0", "--hash", "1"], &random.join("\n\n")).json();
    let is_given = |review: &&Value| review["moves"][7]["given"] == true;
    let within = |discs: f64| reviews.iter().filter(move |it| it["moves"][7]["score"].as_f64().unwrap().abs() <= discs);
    assert!(within(2.0).count() > 15 && 5 * within(2.0).filter(is_given).count() >= 4 * within(2.0).count());
    assert_eq!(reviews.iter().filter(is_given).count(), within(7.0).filter(is_given).count());

    let level = &random[reviews.iter().position(|review| is_given(&review)).unwrap()];
    assert_eq!((given(level, &[]), given(level, &["--given", "0"])), (8, 0));
    assert!(analyze(&[level], "").output.contains("The opening looks given"));
    assert!(analyze(&[level, "--to", "pgn"], "").output.contains("[GivenMoves \"8\"]"));
    for played in ["f5d6c3d3c4f4f6f3", "f5d6c5f4e3c6d3f6e6d7", "f5f6e6f4e3c5c4e7", WIPE_OUT] {
        assert_eq!(given(played, &[]), 0, "{played}");
    }
}

#[test]
fn a_players_games_are_summed_up() {
    let whole = random_game(Position::default(), 0, 1).transcript();
    let games = [
        ("Lée Ann", "Bob", "f5f6e6f4g7 20-44"),
        ("Bob", "Lee Tom", "f5d6"),
        ("Ann Lee", "Cy", "c4c3d3c5b2"),
        ("Cy", "Ann Lee", &whole),
    ];
    let file: String =
        games.map(|(black, white, moves)| format!("[Black \"{black}\"]\n[White \"{white}\"]\n{moves}\n\n")).concat();
    let summary = analyze(&["--player", "ann lee", "--json", "--given", "0"], &file).json();
    let each = analyze(&["--json", "--given", "0"], &file).json();
    let ([summary], lost) =
        (&summary[..], [(0, "black"), (2, "black"), (3, "white")].map(|(at, side)| &each[at][side]["loss"]))
    else {
        panic!("there is one summary");
    };
    let total = |losses: Vec<&Value>| losses.iter().map(|loss| (10.0 * loss.as_f64().unwrap()).round()).sum::<f64>();
    for table in ["phases", "squares"] {
        assert_eq!(
            total(summary[table].as_object().unwrap().values().map(|it| &it["loss"]).collect()),
            total(lost.to_vec())
        );
    }
    assert_eq!(
        json!([summary["games"], summary["black"]["losses"], summary["phases"]["opening"]["moves"]]),
        json!([3, 1, 16])
    );
    let recurring = &summary["recurring"][0];
    assert_eq!(
        json!([recurring["line"], recurring["move"], recurring["games"][1]["game"]]),
        json!(["f5f6e6f4", "g7", 3])
    );

    let text = analyze(&["--player", "Ann Lee"], &file).output;
    assert!(
        text.starts_with("Ann Lee, Lée Ann\n  As Black, 2 games") && text.contains("g7 after f5f6e6f4 (Diagonal)"),
        "{text}"
    );
    assert_eq!(analyze(&["--player", "tom", "--to", "pgn"], &file).output.matches("[Event").count(), 1);
    assert!(analyze(&["--player", "lee"], &file).errors.contains("several players: Ann Lee, Lee Tom, Lée Ann"));
    assert!(analyze(&["--player", "Zed"], &file).errors.contains("no player in these games"));
    assert!(analyze(&["missing.pgn", "--player", "Zed"], "").errors.contains("missing.pgn"));
}

/// The board that a diagram shows: `X` and `O` for discs, with any number on them.
fn drawn(svg: &str, size: Size) -> Vec<String> {
    let cell = |line: &str, names: [&str; 2]| {
        let [x, y] = names.map(|name| {
            line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse::<usize>().unwrap()
        });
        (y - 28) / 40 * usize::from(size.side()) + (x - 28) / 40
    };
    let mut cells = vec![String::new(); size.area() as usize];
    for line in svg.lines() {
        if line.contains("r=\"17\"") {
            cells[cell(line, ["cx", "cy"])] += if line.contains("fill=\"black\"") { "X" } else { "O" };
        } else if line.starts_with("<text") && line.contains("fill=") {
            cells[cell(line, ["x", "y"])] += line.split(['>', '<']).nth(2).unwrap();
        }
    }
    cells
}

fn discs(position: &Position) -> Vec<String> {
    position.size().squares().map(|at| position.disc(at).map(Color::symbol).into_iter().collect()).collect()
}

#[test]
fn diagrams_show_their_position_or_their_moves() {
    for size in Size::ALL {
        let position = *random_game(Position::start(size), 12, 1).position();
        assert_eq!(drawn(&svg::position(&position, None), size), discs(&position));
    }
    let moves = format!("{EARLY_PASS}e3");
    let diagram = |args: &[&str]| outflank(&[&["diagram", &moves], args].concat(), "");
    let mut expected = discs(game(&EARLY_PASS[..12]).position());
    [expected[0], expected[2], expected[20]] = ["X7", "O8", "O9"].map(Into::into);
    assert_eq!(drawn(&diagram(&["--moves", "7-"]).output, Size::Eight), expected);
    assert_eq!(drawn(&diagram(&[]).output, Size::Eight).iter().filter(|cell| cell.len() > 1).count(), 9);
    assert_eq!(drawn(&diagram(&["--after", "9"]).output, Size::Eight), discs(game(&moves).position()));
    assert!(diagram(&["--after", "8"]).output.contains(">Black must pass<"));
    assert!(diagram(&["--after", "10"]).errors.contains("there is no move 10: the game has 9"));
    assert!(outflank(&["diagram"], "f5d6\n\nf5f6").errors.contains("--game N"));

    let named = Record { names: ["<script>".into(), "A & B".into()], ..Record::new(Game::default()) };
    assert!(svg::game(&named, 1..=60).contains(">&lt;script&gt; – A &amp; B<"));
}
