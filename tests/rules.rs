//! The rules on every size, against a naive board and against known games.

#[path = "support/naive.rs"]
mod naive;
#[path = "support/positions.rs"]
mod positions;

use naive::Naive;
use outflank::kernel::KernelChoice;
use outflank::rules::{
    BoardError, Color, Game, IllegalMove, Move, MovesError, Position, Score, Size, Symmetry, parse_moves,
};
use positions::random_game;

const BLACK_MUST_PASS: &str = "d3c3b3b2f5a3a1c1";

fn game(transcript: &str) -> Game {
    Game::from_transcript(Size::Eight, transcript).unwrap()
}

fn played(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn random_games_agree_with_the_naive_board() {
    for size in Size::ALL {
        for position in (0..20).flat_map(|seed| random_game(size, seed)) {
            let naive = Naive::of(&position);
            let squares: Vec<_> = position.legal_squares().collect();
            assert_eq!(
                squares.iter().map(|square| square.index(size).unwrap() as usize).collect::<Vec<_>>(),
                naive.moves()
            );
            for (square, index) in squares.into_iter().zip(naive.moves()) {
                assert_eq!(Naive::of(&position.play(square.into()).unwrap()), naive.play(index), "{position} {square}");
            }
            assert_eq!(position.is_over(), naive.moves().is_empty() && naive.pass().moves().is_empty());
            assert_eq!(position.final_margin(position.turn()), naive.margin());
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}

#[test]
fn perft_has_the_published_counts_on_every_kernel() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
    for kernel in KernelChoice::available() {
        for (depth, count) in (0..).zip(counts) {
            assert_eq!(kernel.perft(&Position::default(), depth, &|| false), Some(count), "{kernel} {depth}");
        }
    }
    assert_eq!(KernelChoice::best().perft(&Position::default(), 20, &|| true), None);
}

#[test]
fn perft_counts_a_pass_as_a_ply_and_an_early_end_as_a_leaf() {
    fn leaves(position: &Position, depth: u32) -> u64 {
        if depth == 0 || position.is_over() {
            return 1;
        }
        position.legal_moves().into_iter().map(|played| leaves(&position.play(played).unwrap(), depth - 1)).sum()
    }
    for size in Size::ALL {
        for position in (0..5).flat_map(|seed| random_game(size, seed)) {
            let depth = if position.empties() < 7 { 9 } else { 2 };
            assert_eq!(KernelChoice::best().perft(&position, depth, &|| false), Some(leaves(&position, depth)));
        }
    }
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let before = game(BLACK_MUST_PASS);
    assert_eq!((before.position().turn(), before.position().legal_moves()), (Color::Black, vec![Move::Pass]));
    let mut implied = game(&format!("{BLACK_MUST_PASS}e3"));
    assert_eq!(implied, game(&format!("{BLACK_MUST_PASS} PASS E3")));
    assert_eq!(implied.transcript(), format!("{BLACK_MUST_PASS}e3"));
    assert_eq!((implied.undo(), implied.undo()), (Some(played("e3")), Some(Move::Pass)));
    assert_eq!(implied, before);
}

#[test]
fn empty_squares_go_to_the_winner_and_a_draw_splits_them() {
    let discs = |transcript| Color::ALL.map(|color| game(transcript).position().official_discs(color));
    assert_eq!(discs("e6f4e3f6g5d6e7f5c5"), [64, 0]);
    let draw = "f5d6c5f4e3c6d3f6e6d7g3c4e7f7g5c3b4g4g6h4h5h6h3h2f3b3d2b5a3c2a4a5e2a2b6a6c7d8e8c1f2c8b8f8g8d1g2e1f1b7a8a7a1h1g7g1b2b1";
    assert!(game(draw).position().is_over() && game(draw).position().empties() == 2);
    assert_eq!(discs(draw), [32, 32]);
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    let square = |text| played(text).square().unwrap();
    for (before, text, cause) in [
        ("", "a1", IllegalMove::NoFlips(square("a1"))),
        ("", "d4", IllegalMove::Occupied(square("d4"))),
        ("", "j10", IllegalMove::OffBoard(square("j10"))),
        ("", "pass", IllegalMove::FalsePass(Color::Black)),
        (BLACK_MUST_PASS, "h8", IllegalMove::NoFlips(square("h8"))),
        ("e6f4e3f6g5d6e7f5c5", "pass", IllegalMove::GameOver),
    ] {
        let mut tried = game(before);
        assert_eq!((tried.play(played(text)), &tried), (Err(cause), &game(before)));
    }
    let mut tried = Game::default();
    assert!(matches!(tried.play_all(&parse_moves("f5 d6 d6").unwrap()), Err(MovesError::Illegal { number: 3, .. })));
    assert_eq!(tried, Game::default());
    assert!(["k1", "a0", "a11", "f", "5f", "é"].iter().all(|text| parse_moves(text).is_err()));
}

#[test]
fn boards_are_read_as_people_paste_them() {
    let start = Position::default().to_string();
    assert_eq!(start.replace('X', "*").replace('O', "w").replace('-', ". \r\n").parse(), Ok(Position::default()));
    assert_eq!(start[..64].parse::<Position>(), Err(BoardError::NoSide));
    assert_eq!(start[2..].parse::<Position>(), Err(BoardError::SquareCount(62)));
    assert_eq!(start.replace('O', "?").parse::<Position>(), Err(BoardError::Symbol('?')));
    assert!(matches!(start.replace('O', "-").parse::<Position>(), Err(BoardError::EmptyCentre(_))));
}

#[test]
fn the_eight_symmetries_keep_the_rules() {
    for size in Size::ALL {
        let position = random_game(size, 1)[15];
        let images = Symmetry::ALL.map(|symmetry| position.transformed(symmetry));
        assert_eq!(std::collections::HashSet::from(images).len(), 8);
        for (symmetry, image) in Symmetry::ALL.into_iter().zip(images) {
            assert_eq!(
                (image.transformed(symmetry.inverse()), image.canonical().0),
                (position, position.canonical().0)
            );
            for square in position.legal_squares() {
                let expected = position.play(square.into()).unwrap().transformed(symmetry);
                assert_eq!(image.play(symmetry.square(square, size).into()), Ok(expected));
            }
        }
    }
}

#[test]
fn scores_print_with_decimals_only_when_they_have_them() {
    let [whole, part] = [Score::from_discs(4), Score::from_f64(-0.5)];
    assert_eq!(format!("{whole} {whole:+} {part} {part:>7}"), "4 +4 -0.50   -0.50");
}
