//! Zooming and panning a plot.

use super::Layout;
use super::layout::tidy;
use crate::data::{Dataset, Target};
use crate::geometry::{Point, point};
use schemars::JsonSchema;
use serde::Deserialize;

/// A key or a button pans by this share of the plot.
const PAN_SHARE: f64 = 0.2;
/// Further in, neighbouring numbers on an axis would look alike.
const SMALLEST_SHARE: f64 = 1e-9;
const SPANS: std::ops::Range<f64> = 1e-60..1e30;
/// How many points are looked at to find their median.
const SAMPLE: usize = 101;
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

/// Places are pixels.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Zoom {
    /// Magnifies by `factor`, and moves what is at `from` to `to`. Either is by default the middle.
    Move {
        from: Option<Point>,
        to: Option<Point>,
        factor: f64,
    },
    Pan {
        right: f64,
        up: f64,
    },
}

impl Layout {
    /// Left, right, bottom and top. `None` where the axes could no longer be read.
    pub fn zoomed(&self, zoom: Zoom) -> Option<[f64; 4]> {
        let area = self.frame.area;
        let middle = area.centre();
        let (from, to, factor) = match zoom {
            Zoom::Move { from, to, factor } => (from.unwrap_or(middle), to.unwrap_or(middle), factor),
            Zoom::Pan { right, up } => {
                (middle.moved(right * PAN_SHARE * area.width(), -up * PAN_SHARE * area.height()), middle, 1.0)
            }
        };
        let [held, target] = [from, to].map(|pixel| self.frame.to_world(pixel));
        let [left, right, bottom, top] = self.bounds();
        let [left, right] = [left, right].map(|edge| tidy(held.x + (edge - target.x) / factor));
        let [bottom, top] = [bottom, top].map(|edge| tidy(held.y + (edge - target.y) / factor));
        let is_readable =
            |low: f64, high: f64| SPANS.contains(&(high - low)) && high - low > SMALLEST_SHARE * high.abs();
        (is_readable(left, right) && is_readable(bottom, top)).then_some([left, right, bottom, top])
    }

    /// The pixel to zoom in on: the picked point's, or else the median of the points. With one far point, the middle
    /// of the plot would be empty.
    pub fn focus(&self, data: &Dataset, answers: &[Target], picked: Option<usize>) -> Option<Point> {
        // Even steps could fall in with a rhythm in the rows.
        let sample = (0..SAMPLE).map(|i| ((i as f64 * GOLDEN_SECTION).fract() * data.len() as f64) as usize);
        let rows = picked.map_or(sample.collect(), |row| vec![row]);
        let places: Vec<Point> =
            rows.into_iter().filter_map(|row| self.place_of(data, answers, row)).collect();
        let median = |along: fn(&Point) -> f64| {
            let mut values: Vec<f64> = places.iter().map(along).collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied()
        };
        Some(self.frame.to_screen(point(median(|place| place.x)?, median(|place| place.y)?)))
    }
}
