//! One neuron of a network, mapped over the whole plot.

use super::{DataPlot, Shown};
use crate::scene::Ink;
use crate::scene::diagram::neuron_maps;
use crate::scene::field::Grid;

const CELLS_ACROSS: f64 = 64.0;

impl DataPlot<'_> {
    pub(super) fn neuron_map(&mut self, Shown { run, snapshot, .. }: Shown, [column, row]: [usize; 2]) {
        if run.network().is_none() {
            return;
        }
        let grid = Grid::new(self.frame.area, self.frame.area.width() / CELLS_ACROSS);
        let maps = neuron_maps(&self.plane, &run.setup, &snapshot.scaled, self.frame, grid);
        let Some(map) = maps.get(column).and_then(|maps| maps.get(row)) else { return };
        self.scene.wash_by_sign(grid, map.iter().copied(), 0.4);
        // A ReLU is exactly 0 on one whole side of its line.
        for ring in grid.rings(map, 1e-9) {
            self.scene.dashed(&ring, Ink::TEXT.solid(), 1.5, Some((5.0, 5.0)));
        }
    }
}
