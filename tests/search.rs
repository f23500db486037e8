//! The search against minimax and brute force, with any threads, any table and any history.

#[path = "support/naive.rs"]
mod naive;
#[path = "support/positions.rs"]
mod positions;

use std::time::Duration;

use naive::Naive;
use outflank::clock::{Clock, Limits};
use outflank::rules::{Bits, Board, Game, Move, Position, Score, Size};
use outflank::search::{Certainty, Control, Line, Objective, Report, Request, Searcher, TimeBudget};
use positions::random_game;

fn searcher(threads: usize, hash_mib: usize) -> Searcher {
    let mut searcher = Searcher::default();
    searcher.set_threads(threads);
    searcher.set_hash(hash_mib).unwrap();
    searcher
}

/// Checks on the way that every line reported is legal, and that every exact one plays out to its score.
fn search(searcher: &mut Searcher, position: &Position, request: &Request) -> Report {
    let check = |report: &Report| {
        for line in &report.lines {
            let end = line.moves.iter().fold(*position, |position, &played| position.play(played).unwrap());
            assert_eq!(line.moves.is_empty(), position.is_over());
            if line.certainty == Certainty::Exact && request.objective != Objective::DiscCount {
                assert!(end.is_over(), "{position}");
                assert_eq!(Score::from_discs(end.final_margin(position.turn())), line.score, "{position}");
            }
        }
    };
    let report = searcher.search(position, request, &Control::new(), &mut |report| check(report));
    check(&report);
    report
}

fn solve(searcher: &mut Searcher, position: &Position) -> Score {
    let report = search(searcher, position, &Request::default());
    assert_eq!(report.best().certainty, Certainty::Exact);
    report.best().score
}

fn with_empties(size: Size, empties: u32, count: usize) -> impl Iterator<Item = Position> {
    (0..)
        .filter_map(move |seed| random_game(size, seed).into_iter().find(|position| position.empties() == empties))
        .take(count)
}

/// Alpha-beta with nothing else: no table, no ordering, no short cuts.
fn brute_force(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if board.moves() == 0 {
        return if board.pass().moves() == 0 {
            board.final_margin()
        } else {
            -brute_force(board.pass(), -beta, -alpha)
        };
    }
    for square in board.moves().indices() {
        if alpha < beta {
            alpha = alpha.max(-brute_force(board.play(square), -beta, -alpha));
        }
    }
    alpha
}

#[test]
fn alpha_beta_equals_minimax() {
    let mut searcher = searcher(1, 1);
    for size in Size::ALL {
        for (ply, position) in
            (0..).zip(random_game(size, 7)).filter(|(ply, position)| ply % 3 == 0 || position.empties() < 9)
        {
            let depth = if position.empties() < 8 { 8 } else { 1 + ply % 4 };
            searcher.clear();
            let request = Request { objective: Objective::DiscCount, ..Request::new(Limits::depth(depth)) };
            let expected = Naive::of(&position).minimax(depth, &|end| 100 * end.difference().signum());
            assert_eq!(
                search(&mut searcher, &position, &request).best().score,
                Score::from_discs(expected),
                "{position}"
            );
        }
    }
}

#[test]
fn small_endgames_equal_the_naive_board_on_every_size() {
    let mut searcher = searcher(1, 1);
    for (size, empties) in Size::ALL.into_iter().flat_map(|size| (0..=8).map(move |empties| (size, empties))) {
        for position in with_empties(size, empties, 12) {
            assert_eq!(solve(&mut searcher, &position), Score::from_discs(Naive::of(&position).solve()), "{position}");
        }
    }
}

#[test]
fn thousands_of_endgames_equal_brute_force() {
    let mut searchers = [searcher(1, 1), searcher(16, 1)];
    for (empties, count) in [(9, 1500), (11, 600), (13, 100), (15, 12)] {
        for position in with_empties(Size::Eight, empties, count) {
            let expected = Score::from_discs(brute_force(position.board(), -65, 65));
            searchers.iter_mut().for_each(|searcher| assert_eq!(solve(searcher, &position), expected, "{position}"));
        }
    }
}

#[test]
fn sixteen_threads_and_a_tiny_table_prove_the_same_scores() {
    let (mut alone, mut crowd) = (searcher(1, 16), searcher(16, 1));
    for (size, empties, count) in [(Size::Eight, 18, 20), (Size::Eight, 21, 2), (Size::Six, 17, 5), (Size::Ten, 15, 3)]
    {
        for position in with_empties(size, empties, count) {
            assert_eq!(solve(&mut crowd, &position), solve(&mut alone, &position), "{position}");
        }
    }
}

#[test]
fn sixteen_threads_keep_the_minimax_value() {
    let request = Request { objective: Objective::DiscCount, ..Request::new(Limits::depth(8)) };
    for position in with_empties(Size::Eight, 44, 4) {
        let [alone, crowd] = [1, 16].map(|threads| search(&mut searcher(threads, 1), &position, &request).best().score);
        assert_eq!(alone, crowd, "{position}");
    }
}

#[test]
fn earlier_and_aborted_searches_never_leak_into_a_proof() {
    for (seed, threads) in [(1, 1), (2, 3), (3, 16)] {
        let mut veteran = searcher(threads, 1);
        for (ply, position) in (0..).zip(random_game(Size::Eight, seed)) {
            let cut_short = Limits { nodes: Some(150 * u64::from(ply)), ..Limits::default() };
            let objective = [Objective::Margin, Objective::Outcome, Objective::Margin][ply as usize % 3];
            search(&mut veteran, &position, &Request { multi_pv: 3, ..Request::new(Limits::depth(1 + ply % 6)) });
            let interrupted = search(&mut veteran, &position, &Request { objective, ..Request::new(cut_short) });
            if position.empties() <= 18 {
                let expected = solve(&mut searcher(1, 1), &position);
                assert_eq!(solve(&mut veteran, &position), expected, "{position}");
                assert!(interrupted.best().certainty != Certainty::Exact || interrupted.best().score == expected);
            }
        }
    }
}

#[test]
fn several_lines_hold_the_best_moves_in_order() {
    let mut searcher = searcher(2, 1);
    for position in with_empties(Size::Eight, 12, 20).filter(Position::can_place) {
        let score_of = |played| Score::from_discs(-brute_force(position.play(played).unwrap().board(), -65, 65));
        let mut expected: Vec<_> = position.legal_moves().into_iter().map(score_of).collect();
        expected.sort_by_key(|&score| -score);
        for multi_pv in [2, usize::MAX] {
            let lines = search(&mut searcher, &position, &Request { multi_pv, ..Request::default() }).lines;
            assert!(lines.iter().all(|line| line.score == score_of(line.moves[0])));
            assert_eq!(
                lines.iter().map(|line| line.score).collect::<Vec<_>>(),
                expected[..multi_pv.min(expected.len())]
            );
        }
        let last = *position.legal_moves().last().unwrap();
        let only = search(&mut searcher, &position, &Request { only: vec![last], ..Request::default() });
        assert_eq!((only.best_move(), only.best().score), (Some(last), score_of(last)));
        let outcome =
            search(&mut searcher, &position, &Request { objective: Objective::Outcome, ..Request::default() });
        assert_eq!(outcome.best().score.cmp(&Score::ZERO), expected[0].cmp(&Score::ZERO));
    }
}

#[test]
fn confidence_rises_to_a_proof() {
    let position = with_empties(Size::Eight, 21, 1).next().unwrap();
    let mut seen = Vec::new();
    searcher(1, 16)
        .search(&position, &Request::default(), &Control::new(), &mut |report| seen.push(report.best().certainty));
    seen.dedup();
    use Certainty::{Estimate, Exact, Probable};
    assert!(matches!(seen[..], [Estimate, Probable(low), .., Probable(high), Exact] if low < high));
}

#[test]
fn a_move_that_the_network_misjudges_is_still_found() {
    for (moves, best) in [
        ("f5f4g3e6d6c4c3d7d3c2b3f3f2d2e1e2c1g4f6g5h6f1g1", "a3"),
        ("f5d6c4g5f6f4f3d3c3e3e6b4e2c5g4b3c7g6h5d7c8d8e8e7h6e1c6f7b5a6", "g8"),
        ("f5f6c4c5d6e3c6f4d3b4c3d7e6c7e7d8a4b5a6a5b6f7", "b8"),
        ("f5d6c5f4e3c6d3g5e6f6d7f3e7c8g4c4d8g3b8c7g6f8h5h4h6h7f7g8f2f1h2e8", "h3"),
    ] {
        let position = *Game::from_transcript(Size::Eight, moves).unwrap().position();
        let request = Request::new(Limits { nodes: Some(3_000_000), ..Limits::default() });
        assert_eq!(search(&mut searcher(1, 16), &position, &request).best_move(), best.parse().ok(), "{moves}");
    }
}

#[test]
fn sixteen_threads_prune_as_one_does() {
    let request = Request::new(Limits::depth(12));
    let (mut alone, mut crowd) = (searcher(1, 4), searcher(16, 4));
    let gap = |position| {
        let [alone, crowd] =
            [&mut alone, &mut crowd].map(|searcher| search(searcher, &position, &request).best().score);
        (alone - crowd).discs().abs()
    };
    let total: f64 = with_empties(Size::Eight, 40, 20).map(gap).sum();
    assert!(total / 20.0 < 0.75, "{total}");
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_cannot_start_are_done_without() {
    for kibibytes in [3_500_000, 700_000] {
        let engine = env!("CARGO_BIN_EXE_outflank");
        let script = format!("ulimit -v {kibibytes}; echo go depth 10 | '{engine}' --threads 256 --no-book");
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("bestmove") && output.status.success(), "{output:?}");
    }
}

#[test]
fn a_wipe_out_is_proven_with_the_board_nearly_empty() {
    let game = Game::from_transcript(Size::Eight, "e6f4e3f6g5d6e7f5").unwrap();
    assert_eq!(solve(&mut searcher(1, 1), game.position()), Score::from_discs(64));
}

#[test]
fn a_search_stopped_before_it_starts_still_has_a_move() {
    let control = Control::new();
    control.stop();
    let report = searcher(2, 1).search(&Position::default(), &Request::default(), &control, &mut |_| {});
    assert!(Position::default().legal_moves().contains(&report.best_move().unwrap()));
}

#[test]
fn a_forced_move_or_pass_takes_one_ply_of_a_long_clock() {
    let clock = Clock { remaining: Duration::from_secs(3600), increment: Duration::ZERO };
    let request = Request { move_only: true, ..Request::new(Limits { clock: Some(clock), ..Limits::default() }) };
    let must_pass = *Game::from_transcript(Size::Eight, "d3c3b3b2f5a3a1c1").unwrap().position();
    let one_move = (0..)
        .flat_map(|seed| random_game(Size::Eight, seed))
        .find(|position| position.empties() > 30 && position.legal_squares().count() == 1);
    for position in [must_pass, one_move.unwrap()] {
        let Line { moves, depth, .. } = search(&mut searcher(1, 1), &position, &request).lines.remove(0);
        assert_eq!((moves[0] == Move::Pass, depth), (position.must_pass(), 1));
    }
}

#[test]
fn a_forced_move_gets_its_true_score_unless_only_the_move_matters() {
    let position = "OOOXXXX-XOOOXX--XXXXOX--OXXOOXXXOOXXOXX-OOOOXX-X-OOOXX--OOOX---- X".parse().unwrap();
    let request = Request::new(Limits::move_time(Duration::from_secs(3600)));
    assert_eq!(search(&mut searcher(1, 1), &position, &request).best().score, Score::from_discs(-28));
}

#[test]
fn no_budget_can_empty_the_clock() {
    let overhead = Duration::from_millis(10);
    for (remaining, increment) in [(0, 0), (20, 0), (20, 5000), (1000, 10), (u64::MAX, u64::MAX)] {
        let clock = Clock { remaining: Duration::from_millis(remaining), increment: Duration::from_millis(increment) };
        let request = Request { overhead, ..Request::new(Limits { clock: Some(clock), ..Limits::default() }) };
        for budget in (1..=96).map(|empties| TimeBudget::new(&request, empties).unwrap()) {
            assert!(
                budget.target <= budget.deadline && budget.deadline <= clock.remaining.saturating_sub(overhead) / 2
            );
        }
    }
}

#[test]
fn a_table_too_large_for_the_machine_is_refused_and_the_old_one_stays() {
    let mut searcher = searcher(1, 1);
    assert!([0, 1 << 30, usize::MAX].into_iter().all(|mib| searcher.set_hash(mib).is_err()));
    assert_eq!(search(&mut searcher, &Position::default(), &Request::new(Limits::depth(3))).best().depth, 3);
}

/// A refactoring keeps these counts. A change to the search or the weights sets new ones.
#[test]
fn the_bench_visits_its_known_nodes() {
    let mut bench = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    let output = bench.args("bench --threads 1 --perft 8 --depth 10 --empties 16".split(' ')).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let nodes: Vec<_> = output.lines().skip(1).map(|line| line.split_whitespace().nth(2).unwrap()).collect();
    assert_eq!(nodes, ["390216", "349820", "1220246"]);
}
