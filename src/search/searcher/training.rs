//! What the trainer needs of a searcher beyond ordinary searches.

use std::sync::Arc;

use super::{Model, Searcher};
use crate::eval::Network;
use crate::kernel::{Kernel, KernelTask};
use crate::rules::{Position, Score};
use crate::search::depth::Depth;
use crate::search::node::Node;
use crate::search::probcut::Confidence;
use crate::search::worker::Worker;
use crate::search::{Control, Request};

impl Searcher {
    /// Evaluates 8x8 positions with this network, or by hand without one, as the first round of training must.
    pub(crate) fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.model = Some(network.map_or(Model::default(), Model::trained));
        self.clear();
    }

    /// Whether the mover's margin exceeds `alpha`, and the nodes that it takes to find out from a cleared table.
    pub(crate) fn cost_of_proof(&mut self, position: &Position, alpha: i32) -> (bool, u64) {
        self.clear();
        self.unpack_network();
        self.kernel.run(position.size(), Proof { searcher: self, position, alpha: Score::from_discs(alpha) })
    }
}

struct Proof<'a> {
    searcher: &'a mut Searcher,
    position: &'a Position,
    alpha: Score,
}

impl KernelTask for Proof<'_> {
    type Output = (bool, u64);

    fn run<K: Kernel>(self, kernel: K) -> (bool, u64) {
        let (board, alpha, control) = (self.position.board(), self.alpha, Control::new());
        let Searcher { table, caches, model, .. } = self.searcher;
        let shared = Searcher::shared(table, model.as_ref(), 1, &Request::default(), &control, board.empties());
        let mut worker = Worker::new(kernel, &shared, 0, &mut caches[0]);
        let node = Node::new(board, board.moves(), Depth::to_end(board), Confidence::EXACT).with_null_window(alpha);
        (worker.search::<false>(&node).is_ok_and(|score| score > alpha), worker.total_nodes())
    }
}
