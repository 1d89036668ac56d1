//! Brings a document of an earlier version up to the present one. No other code knows what those meant.

use super::Document;
use crate::train::settings::{Kind, Tolerance};

pub const VERSION: u32 = 2;

/// In version 1, this number of iterations was only an upper limit for a neuron, since saved work had inherited it
/// from the lessons' figures.
const LESSONS_LIMIT: usize = 50_000;

impl Document {
    pub fn migrate(&mut self) {
        if self.version == 1 {
            for model in self.models.iter_mut().filter(|model| model.kind != Kind::Network) {
                if model.max_iterations == Some(LESSONS_LIMIT) {
                    model.tolerance.get_or_insert(Tolerance::Auto);
                }
            }
        }
        self.version = VERSION;
    }
}
