//! A record on a board that is turned or mirrored.

use std::collections::HashMap;

use super::{Node, NodeId, Record, Tree, sgf};
use crate::rules::Symmetry;

impl Record {
    /// The same game with every move, variation and drawing moved to its image. Comments stay as they were written.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let (tree, size) = (self.tree(), self.game.start().size());
        let mut image = Tree::new(self.game.start().transformed(symmetry));
        let mut images = HashMap::new();
        for id in tree.walk(NodeId::START) {
            let Node { note, mark, comment, result, properties, origin, .. } = &tree[id];
            let play = |(parent, played)| image.play(images[&parent], symmetry.turn(played, size));
            let new = origin.map_or(Ok(NodeId::START), play).expect("the image of a legal move is legal");
            let moved = |(name, value): &(String, String)| (name.clone(), sgf::moved(name, value, symmetry, size));
            let node = &mut image[new];
            (node.note, node.mark, node.result) = (*note, *mark, *result);
            (node.comment, node.properties) = (comment.clone(), properties.iter().map(moved).collect());
            images.insert(id, new);
        }
        image.set_end(images[&tree.end()]);
        let move_scores = self.move_scores.iter().map(|&(played, score)| (symmetry.turn(played, size), score));
        let mut record = Self { move_scores: move_scores.collect(), ..self.clone() };
        record.set_moves(image);
        record
    }
}
