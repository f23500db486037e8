//! The squares that each square of the 8x8 board looks along.

/// One square's rays, without the square itself, by axis in the order of `Geometry::AXES`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    /// Towards higher indices.
    pub up: [u64; 4],
    /// Towards lower indices.
    pub down: [u64; 4],
}

/// The rays of every square.
pub static RAYS: [Rays; 64] = {
    const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 1), (1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, axis) = (entry / 4, entry % 4);
        let (right, down) = STEPS[axis];
        rays[square].up[axis] = ray(square as i32, right, down);
        rays[square].down[axis] = ray(square as i32, -right, -down);
        entry += 1;
    }
    rays
};

const fn ray(square: i32, column_step: i32, row_step: i32) -> u64 {
    let (mut column, mut row, mut squares) = (square % 8 + column_step, square / 8 + row_step, 0);
    while column >= 0 && column < 8 && row >= 0 && row < 8 {
        squares |= 1 << (row * 8 + column);
        column += column_step;
        row += row_step;
    }
    squares
}
