//! The review of a game, in the library and through `outflank analyze`.

#[path = "support/records.rs"]
mod support;

use outflank::kernel::KernelChoice;
use outflank::record::{Format, Record};
use outflank::review::{Effort, Review, Running, Stopped, Tally, Verdict, estimators, graph};
use outflank::rules::{Color, Game, Move, Position, Score, Symmetry};
use outflank::search::{Control, Searcher};
use support::{EARLY_PASS, WIPE_OUT, minimax, outflank, random_game};

const QUICK: Effort = Effort { exact_empties: 8, depth: 2 };

fn review(record: &Record) -> Vec<Verdict> {
    let (mut review, mut verdicts) = (Review::new(record, QUICK), Vec::new());
    // Random moves may look like a given opening.
    review.set_given(record.given);
    review.run_alone(&mut Searcher::default(), &Control::new(), |verdict| verdicts.insert(0, verdict)).unwrap();
    verdicts
}

fn review_with(record: &Record, effort: Effort, threads: usize) -> Vec<Verdict> {
    let running = Running::start(record, effort, KernelChoice::best(), threads, 16).unwrap();
    let mut verdicts: Vec<_> = running.verdicts().iter().collect();
    verdicts.reverse();
    verdicts
}

#[test]
fn a_review_depends_on_the_game_and_the_effort_alone() {
    let effort = Effort { exact_empties: 14, depth: 6 };
    let mut solver = Searcher::default();
    solver.set_hash(1).unwrap();
    let mut helpers = estimators(KernelChoice::best(), 1).unwrap();
    for seed in 0..3 {
        let record = Record::new(random_game(Position::default(), 0, seed));
        let fresh = review_with(&record, effort, 3);
        let mut again = Vec::new();
        for effort in [Effort { exact_empties: 15, depth: 7 }, effort] {
            again.clear();
            let review = Review::new(&record, effort);
            review.run(&mut solver, &mut helpers, &Control::new(), |verdict| again.insert(0, verdict)).unwrap();
        }
        assert_eq!(again, fresh);
    }
}

#[test]
fn moves_that_are_equal_by_symmetry_score_the_same() {
    let game = random_game(Position::default(), 0, 4);
    let scores = |game: Game| -> Vec<_> {
        review(&Record::new(game)).iter().map(|verdict| (verdict.score, verdict.best_score)).collect()
    };
    let usual = scores(game.clone());
    assert_eq!(usual[0].0, usual[0].1, "all first moves are the same move");
    assert!(usual.iter().all(|(score, _)| score.hundredths() % 10 == 0), "what is shown is what is counted");
    for symmetry in Symmetry::ALL {
        let mut turned = Game::new(game.start().transformed(symmetry));
        for square in game.moves().iter().filter_map(|played| played.square()) {
            turned.play(symmetry.square(square, game.start().size()).into()).unwrap();
        }
        assert_eq!(scores(turned), usual);
    }
}

#[test]
fn proven_verdicts_equal_minimax_and_neighbours_agree_across_passes() {
    let mut passes = 0;
    for seed in 0..12 {
        // Every third game is left unfinished.
        let game = random_game(Position::default(), if seed % 3 == 0 { 3 } else { 0 }, seed);
        let verdicts = review(&Record::new(game.clone()));
        assert_eq!(verdicts.len(), game.moves().len());
        for ((position, played), verdict) in game.turns().zip(&verdicts) {
            assert_eq!((verdict.played, verdict.mover), (played, position.turn()));
            assert!(verdict.proven || position.empties() > QUICK.exact_empties);
            assert_eq!(verdict.best == played, verdict.loss() == Score::ZERO);
            assert!(verdict.loss() >= Score::ZERO && (!verdict.proven || position.empties() < 20));
            if position.empties() <= QUICK.exact_empties {
                let worth = |played| Score::from_discs(-minimax(&position.play(played).unwrap()));
                assert_eq!((verdict.score, verdict.best_score), (worth(played), worth(verdict.best)));
                assert_eq!(verdict.best_score, Score::from_discs(minimax(&position)));
            }
            passes += usize::from(played == Move::Pass);
        }
        assert!(verdicts.windows(2).all(|pair| pair[0].score == -pair[1].best_score));
    }
    assert!(passes > 0);
}

#[test]
fn the_losses_add_up_to_the_result() {
    let game = random_game(Position::default(), 0, 1);
    let verdicts = review(&Record::new(game.clone()));
    let [black, white] = Color::ALL.map(|color| Tally::of(&verdicts, color));
    let margin = Score::from_discs(game.position().final_margin(Color::Black));
    assert_eq!(verdicts[0].best_score - black.loss + white.loss, margin);
    assert!(black.proven_loss < black.loss && black.worst.len() == 3);
    let blacks = verdicts.iter().filter(|verdict| verdict.mover == Color::Black);
    assert_eq!(Some(black.worst[0].loss()), blacks.map(Verdict::loss).max());
}

#[test]
fn given_moves_are_not_blamed() {
    let record = Record::new(support::game(WIPE_OUT));
    assert!(Tally::of(&review(&record), Color::White).loss > Score::from_discs(30));
    let verdicts = review(&Record { given: 8, ..record });
    assert_eq!(Tally::of(&verdicts, Color::White).loss, Score::ZERO);
    assert!(verdicts[7].given && !verdicts[8].given);
}

#[test]
fn forced_moves_need_no_search_and_a_stopped_search_ends_the_review() {
    let record = Record::new(random_game(Position::default(), 0, 2));
    let forced =
        record.game.turns().collect::<Vec<_>>().into_iter().rev().take_while(|(at, _)| at.legal_moves().len() == 1);
    let (control, mut judged) = (Control::new(), 0);
    control.stop();
    let ended = Review::new(&record, QUICK).run_alone(&mut Searcher::default(), &control, |_| judged += 1);
    assert_eq!((ended, judged), (Err(Stopped), forced.count()));
}

#[test]
fn the_graph_shows_blacks_lead_upwards() {
    let template = review(&Record::new(support::game("f5")))[0];
    let verdict = |(number, lead)| Verdict { number, score: Score::from_discs(lead), ..template };
    let expected = " Black +16 │█\n           │█\n           │█\n           │█▄\n         0 ┼────\n           │   █\n           │   ▀\n           │\n White +16 │\n      move   10\n";
    assert_eq!(graph(&[(9, 16), (10, 2), (11, 0), (12, -6)].map(verdict)), expected);
}

#[test]
fn analyze_prints_a_table_or_json() {
    let record = Record {
        names: ["Ann".into(), String::new()],
        given: 2,
        ..Record::new(support::game(&format!("{EARLY_PASS}e3")))
    };
    let flags = ["analyze", "--depth", "2", "--exact", "6", "--hash", "1"];
    let table = outflank(&flags, &record.to_text(Format::Pgn)).output;
    assert!(table.starts_with("Black (Ann) against White\n"), "{table}");
    assert_eq!((table.matches("given\n").count(), table.matches("estimate\n").count()), (2, 8));
    assert!(table.contains("     Black  pass") && table.contains("  9  White  e3") && table.contains("White lost "));

    let game: Game = random_game(Position::default(), 0, 1);
    let file = format!("f5\n{}\n", game.transcript());
    let json = outflank(&[&flags[..], &["--json", "--game", "2", "--last", "5"]].concat(), &file).json();
    let (moves, (position, _)) =
        (json[0]["moves"].as_array().unwrap(), game.turns().find(|(at, _)| at.empties() == 5).unwrap());
    assert_eq!((json.len(), &json[0]["game"], &moves[0]["number"]), (1, &2.into(), &56.into()));
    assert_eq!((&moves[0]["best_score"], &moves[0]["proven"]), (&f64::from(minimax(&position)).into(), &true.into()));
}

#[test]
fn many_games_are_reviewed_side_by_side_and_printed_in_order() {
    let mut games: Vec<_> = (0..40).map(|seed| random_game(Position::default(), 0, seed).transcript()).collect();
    games[20] = "f5f5".into();
    let losses = |threads| {
        let run = outflank(
            &["analyze", "--json", "--last", "12", "--exact", "8", "--depth", "3", "--hash", "2", "--threads", threads],
            &games.join("\n\n"),
        );
        assert!(!run.succeeded && run.errors.contains("game 21"), "{}", run.errors);
        let loss = |game: &serde_json::Value| {
            [&game["game"], &game["black"]["loss"], &game["white"]["loss"]].map(Clone::clone)
        };
        run.json().iter().map(loss).collect::<Vec<_>>()
    };
    let alone = losses("1");
    assert_eq!((alone.len(), losses("2")), (39, alone));
}

#[test]
fn analyze_says_what_it_cannot_review() {
    let errors = |args: &[&str]| {
        let run = outflank(&[&["analyze", "--hash", "1"], args].concat(), "");
        assert!(!run.succeeded && run.output.is_empty());
        run.errors
    };
    assert!(errors(&["f5", "d6", "d6"]).contains("move 3 (d6) is illegal"));
    assert!(errors(&["f5d6", "--game", "3"]).contains("there is no game 3"));
    assert!(errors(&[&Position::default().to_string()]).contains("no moves to review"));
    assert_eq!(errors(&["missing.ggf", "--game", "3"]).lines().count(), 1);
}
