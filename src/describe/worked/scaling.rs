//! How a point's features become the inputs that training sees.

use super::{Block, text};
use crate::data::Scale;
use crate::describe::names::in_formula;
use crate::describe::{Describer, paragraph};
use crate::train::Setup;
use crate::words::say;

const MOST_UNFOLDED: usize = 4;

impl Describer<'_> {
    /// `None` without scaling.
    pub(super) fn scaling(&self, setup: &Setup, row: usize) -> Option<Block> {
        if !setup.spec.is_scaled() || row >= setup.points.len() {
            return None;
        }
        if setup.preparation.decorrelation.is_some() {
            return Some(Block::note(self.say("scaling.decorrelated")));
        }
        let scaling = &setup.preparation.scaling;
        let (x, scaled) = (setup.points.x(row), setup.inputs.x(row));
        let line = |(i, name): (usize, String)| {
            let (mean, spread) = (scaling.means[i], scaling.spreads[i]);
            let own = x.get(i).copied().unwrap_or(mean + scaled[i] * spread);
            text(match Some(scaled[i].abs()) == scaling.cap {
                true => {
                    let uncapped = self.z_score(own, mean, spread, (own - mean) / spread);
                    format!("{}: {uncapped} → {}", in_formula(&name), self.written(scaled[i]))
                }
                false => format!("{}: {}", in_formula(&name), self.z_score(own, mean, spread, scaled[i])),
            })
        };
        let target = setup.target_scaling.as_ref().zip(setup.points.target(row).number()).map(|(own, t)| {
            text(format!(
                "t: {}",
                self.z_score(t, own.means[0], own.spreads[0], (t - own.means[0]) / own.spreads[0])
            ))
        });
        let how = match setup.spec.scale {
            Scale::Shared(_) => "scaling.pixels",
            Scale::Robust | Scale::Capped => "scaling.robust",
            _ => "scaling.about",
        };
        Some(Block::Scaling {
            title: say!(self.words, "scaling.title", number = row + 1),
            note: paragraph([
                Some(self.say(how)),
                scaling.cap.map(|cap| say!(self.words, "scaling.capped", cap = cap)),
                self.say_if(target.is_some(), "scaling.target"),
            ]),
            lines: self.input_names().into_iter().enumerate().map(line).chain(target).collect(),
            is_open: scaled.len() <= MOST_UNFOLDED,
        })
    }

    /// "(own − mean) / spread = scaled"
    fn z_score(&self, own: f64, mean: f64, spread: f64, scaled: f64) -> String {
        let line = self.working(scaled, 1.0, &|n| (n(own) - n(mean)) / n(spread));
        format!("({} − {}) / {} = {}", line.number(own), line.factor(mean), line.factor(spread), line.result)
    }
}
