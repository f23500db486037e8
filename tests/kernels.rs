//! Every kernel that this CPU has, against the naive board on arbitrary discs, and against each other.

#[path = "support/naive.rs"]
mod naive;
#[path = "support/positions.rs"]
mod positions;

use naive::Naive;
use outflank::clock::Limits;
use outflank::kernel::{ChildBatch, Kernel, KernelChoice, KernelTask, Order, Squares};
use outflank::rules::{Bits, Board, Color, Geometry, Position, Sets, Size};
use outflank::search::{Control, Request, Searcher};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn naive<G: Geometry>(board: Board<G>) -> Naive {
    Naive::of(&Position::from_board(board, Color::Black))
}

fn indices(squares: impl Bits) -> Vec<usize> {
    squares.indices().map(|index| index as usize).collect()
}

/// Any discs at all, reachable or not, from evenly mixed to nearly one colour, with up to `empties` squares empty.
fn boards<G: Geometry>(empties: usize) -> impl Strategy<Value = Board<G>> {
    (any::<[u128; 3]>(), 0..5, prop::collection::vec(0..G::SQUARES, empties)).prop_map(|([a, b, c], mix, holes)| {
        let filled = holes.into_iter().fold(G::ALL, |filled, hole| filled & !(1 << hole));
        let own = [a, a & b, a & b & c, a | b, a | b | c][mix as usize];
        Board { own: G::mask(filled & own), other: G::mask(filled & !own) }
    })
}

#[derive(Clone, Copy)]
enum Check {
    Moves,
    LastFive,
    Stability,
}

impl KernelTask for Check {
    type Output = ();

    fn run<K: Kernel>(self, kernel: K) {
        let empties = match self {
            Self::Moves => 2..90usize,
            Self::LastFive => 5..6,
            Self::Stability => 1..6,
        };
        let config = Config {
            cases: if matches!(self, Self::LastFive) { 2000 } else { 400 },
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&empties.prop_flat_map(boards::<K::Shape>), |board| {
            kernel.enter(|| match self {
                Self::Moves => check_moves(kernel, board),
                Self::LastFive => check_last_five(kernel, board),
                Self::Stability => check_unflippable(&naive(board), &indices(kernel.stable_discs(board)), -1),
            });
            Ok(())
        });
        outcome.unwrap();
    }
}

struct ByReplies;

impl<G: Geometry> Order<G, 3> for ByReplies {
    fn sets<S: Sets<G::Bits>>(&self, discs: S, replies: S) -> [S; 3] {
        [replies, discs, replies.first()]
    }

    fn weights(&self) -> &[i32; 3] {
        &[7, -3, 100]
    }
}

fn check_moves<K: Kernel>(kernel: K, board: Board<K::Shape>) {
    let mut moves = kernel.moves(board);
    assert_eq!(indices(moves), naive(board).moves());
    assert_eq!(kernel.stable_discs(board), outflank::kernel::Portable::<K::Shape>::default().stable_discs(board));
    for square in board.empty().indices() {
        let mut expected = naive(board).flips(square as usize);
        expected.sort();
        assert_eq!(indices(kernel.flips(board, square)), expected);
    }
    while moves.any() {
        let taken: Squares<K> = ChildBatch::<K::Shape>::take(&mut moves);
        let mut batch = ChildBatch::default();
        let keys = kernel.expand(board, taken, &ByReplies, &mut batch);
        let count = taken.count() as usize;
        assert!(keys.0[count..].iter().all(|&key| key == u16::MAX));
        let key = |lane: usize| {
            32768 + 7 * batch.replies[lane].count() - 3 * batch.other[lane].count()
                + 100 * u32::from(batch.replies[lane].any())
        };
        assert!((0..count).all(|lane| u32::from(keys.0[lane]) == key(lane)));
        assert_eq!(Some(kernel.least(keys)), (0..count).min_by_key(|&lane| key(lane)));
        for (lane, square) in indices(taken).into_iter().enumerate() {
            let child = naive(board).play(square);
            assert_eq!((naive(batch.board(lane)), indices(batch.replies[lane])), (child.clone(), child.moves()));
        }
    }
}

fn check_last_five<K: Kernel>(kernel: K, board: Board<K::Shape>) {
    if board.empties() == 5 && board.moves().any() {
        let margin = naive(board).solve();
        assert!(kernel.last_five(board, board.moves(), margin - 2) && !kernel.last_five(board, board.moves(), margin));
    }
}

/// The `stable` squares keep their `colour` whoever plays, in whatever order.
fn check_unflippable(board: &Naive, stable: &[usize], colour: i8) {
    assert!(stable.iter().all(|&index| board.cells[index] == colour));
    for (board, colour) in [(board.clone(), colour), (board.pass(), -colour)] {
        board.moves().into_iter().for_each(|index| check_unflippable(&board.play(index), stable, -colour));
    }
}

fn on_every_kernel_and_size(check: Check) {
    KernelChoice::available().for_each(|kernel| kernel.run(Size::Eight, check));
    [Size::Six, Size::Ten].into_iter().for_each(|size| KernelChoice::best().run(size, check));
}

#[test]
fn moves_and_flips_are_right() {
    on_every_kernel_and_size(Check::Moves);
}

#[test]
fn the_last_five_squares_are_solved_exactly() {
    on_every_kernel_and_size(Check::LastFive);
}

#[test]
fn stable_discs_never_flip() {
    on_every_kernel_and_size(Check::Stability);
}

#[test]
fn every_kernel_visits_the_same_nodes() {
    let outcomes = |kernel| {
        let mut searcher = Searcher::new(kernel);
        let game = positions::random_game(Size::Eight, 3);
        [(10, Limits::depth(7)), (30, Limits { nodes: Some(20_000), ..Limits::default() }), (44, Limits::default())]
            .map(|(ply, limits)| {
                let report = searcher.search(&game[ply], &Request::new(limits), &Control::new(), &mut |_| {});
                (report.nodes, report.lines)
            })
    };
    let expected = outcomes(KernelChoice::best());
    for kernel in KernelChoice::available() {
        assert_eq!(outcomes(kernel), expected, "{kernel}");
    }
}

#[test]
fn a_kernel_that_this_cpu_lacks_is_refused_with_those_that_it_has() {
    assert_eq!("Portable".parse::<KernelChoice>().unwrap().name(), "portable");
    assert!("mmx".parse::<KernelChoice>().unwrap_err().to_string().ends_with("portable"));
}
