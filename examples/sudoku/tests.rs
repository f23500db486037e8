//! The solver, the reader and the report, checked against known answers.

use crate::generate::graded_puzzles;
use crate::grid::{Grid, PEERS};
use crate::read::read_puzzles;
use crate::solver::{Method, solve};
use crate::state::State;

const EASY: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const EASY_SOLVED: &str = "483921657967345821251876493548132976729564138136798245372689514814253769695417382";
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const HARD_SOLVED: &str = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// From Peter Norvig's essay on Sudoku: its contradiction is hidden in one box.
const IMPOSSIBLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn grid(line: &str) -> Grid {
    read_puzzles(line).remove(0).unwrap()
}

fn rows(line: &str) -> Vec<&str> {
    (0..9).map(|row| &line[9 * row..][..9]).collect()
}

fn run_on(bytes: impl AsRef<[u8]>) -> (String, anyhow::Result<()>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut out = Vec::new();
    let result = crate::run(Some(file.path()), &mut out);
    (String::from_utf8(out).unwrap(), result)
}

#[test]
fn every_method_finds_the_known_solutions() {
    for method in Method::ALL {
        assert_eq!(solve(&grid(EASY), method, 2).solutions, [grid(EASY_SOLVED)]);
        assert_eq!(solve(&grid(HARD), method, 2).solutions, [grid(HARD_SOLVED)]);
    }
}

#[test]
fn ac3_saves_nodes() {
    assert_eq!(Method::ALL.map(|method| solve(&grid(EASY), method, 1).nodes), [49, 0, 0]);
    let [alone, _, always] = Method::ALL.map(|method| solve(&grid(HARD), method, 1).nodes);
    assert!(0 < always && always < alone / 2, "{always} against {alone}");
}

#[test]
fn ac3_leaves_every_arc_consistent_and_loses_no_solution() {
    for puzzle in graded_puzzles() {
        let solution = solve(&puzzle, Method::Backtracking, 1).solutions[0];
        let mut state = State::new(&puzzle).unwrap();
        state.make_arc_consistent().unwrap();
        for (cell, domain) in state.domains.iter().enumerate() {
            let supported =
                |digit| PEERS[cell].iter().all(|&peer| state.domains[peer].digits().any(|other| other != digit));
            assert!(domain.digits().all(supported) && domain.digits().any(|digit| digit == solution.0[cell]));
            assert_eq!(state.assigned[cell], domain.len() == 1);
        }
    }
}

#[test]
fn a_hidden_contradiction_is_found_without_a_long_search() {
    for method in Method::ALL {
        let search = solve(&grid(IMPOSSIBLE), method, 1);
        assert!(search.solutions.is_empty() && search.nodes < 1_000_000, "{}", search.nodes);
    }
}

#[test]
fn the_built_in_puzzles_are_proper_and_graded() {
    let puzzles = graded_puzzles();
    assert_eq!(puzzles.len(), 10);
    assert!(puzzles.iter().map(|puzzle| solve(puzzle, Method::Backtracking, 1).nodes).is_sorted_by(|a, b| a < b));
    for puzzle in puzzles {
        let [solution] = solve(&puzzle, Method::Ac3First, 2).solutions[..] else { panic!("{puzzle} is not proper") };
        assert_eq!((solution.clues(), solution.clash()), (81, None));
        assert!(puzzle.0.iter().zip(solution.0).all(|(&clue, digit)| clue == 0 || clue == digit));
    }
}

#[test]
fn all_layouts_read_alike() {
    let boxed = |row: &&str| format!(" {} | {} | {}", &row[..3], &row[3..6], &row[6..]);
    let bands: Vec<String> =
        rows(EASY).chunks(3).map(|band| band.iter().map(boxed).collect::<Vec<_>>().join("\n")).collect();
    let layouts = [
        format!("{EASY} # easy"),
        EASY.replace('.', "0"),
        format!("Grid 01\r\n{}", rows(EASY).join("\r\n")),
        rows(EASY).join("\n\n") + "\n",
        bands.join("\n-----+-----+----\n"),
        bands.join("\n\n"),
        rows(EASY).join("\r"),
    ];
    for layout in layouts {
        for gap in ["\n", "\n\n"] {
            assert_eq!(read_puzzles(&[layout.as_str(); 2].join(gap)), [Ok(grid(EASY)), Ok(grid(EASY))], "{layout}");
        }
    }
}

#[test]
fn a_malformed_puzzle_is_named_and_the_next_is_still_read() {
    let cases = [
        (EASY[1..].to_owned(), "line 1: expected 81 cells, found 80"),
        (EASY.replace('4', "x"), "line 1: 'x' is not 1-9, or . or 0 for a blank"),
        (rows(EASY)[1..].join("\n"), "line 1: a grid has 9 rows, not 8"),
        (rows(EASY)[3..].join("\n"), "line 1: a grid has 9 rows, not 6"),
        (rows(EASY).join("\n").replace("7.......8", "7......8"), "line 5: expected 9 cells, found 8"),
    ];
    for (text, message) in cases {
        let entries = read_puzzles(&format!("{text}\n\n{}", rows(HARD).join("\n")));
        assert_eq!(entries, [Err(message.to_owned()), Ok(grid(HARD))]);
    }
}

#[test]
fn the_report_has_solutions_verdicts_and_totals() {
    let clash = EASY.replacen('.', "3", 1);
    let (out, result) = run_on(format!("\u{feff}{EASY}\n{EASY}\n{clash}\n{}\n{IMPOSSIBLE}\n", ".".repeat(81)));
    result.unwrap();
    assert_eq!(out.matches(EASY_SOLVED).count(), 2);
    assert!(out.contains("no solution: row 1 column 1 and row 1 column 3 both hold 3"));
    assert_eq!((out.matches("other solutions").count(), out.matches("no solution\n").count()), (1, 1));
    let alone = out.lines().filter_map(|line| line.strip_prefix("  backtracking alone")?.split_whitespace().next());
    let nodes: Vec<u64> = alone.map(|nodes| nodes.parse().unwrap()).collect();
    assert_eq!(nodes[..5].iter().sum::<u64>(), nodes[5]);
}

#[test]
fn bad_files_fail() {
    let (out, result) = run_on(format!("123\n{EASY}"));
    assert!(out.contains("Puzzle 1 is malformed") && out.contains(EASY_SOLVED) && result.is_err());
    assert!(format!("{:#}", run_on("just words").1.unwrap_err()).contains("malformed or empty"));
}
