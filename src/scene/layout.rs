//! What the page needs to let the pupil point at the data plot, and what pointing there means.

use super::Frame;
use super::plane::{Plane, Vertical};
use crate::data::{Dataset, Target};
use crate::geometry::{Point, Rect, point};
use crate::math::round_significant;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Layout {
    pub frame: Frame,
    /// Left out where the plot shows answers against targets, so that points cannot be moved.
    pub plane: Option<Plane>,
    /// Of a line placed by hand, or of the start on the landscape.
    pub handles: Vec<Point>,
    /// A round step of a few pixels along each axis.
    pub snap: [f64; 2],
}

/// A point or a handle that a pointer has taken hold of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Grabbed {
    pub row: Option<usize>,
    pub handle: Option<usize>,
    /// The pixel of its centre.
    pub at: Point,
    /// The pixel of the marked place, if this is the point that is nearest to it and is not there yet.
    pub goal: Option<Point>,
}

/// A point that comes within so many pixels of the marked place snaps to it.
const MAGNET: f64 = 16.0;

/// Drops the stray last digits of 0.1 + 0.2.
pub(super) fn tidy(value: f64) -> f64 {
    if value.abs() < 1e-300 { 0.0 } else { round_significant(value, 13) }
}

impl Layout {
    /// Left, right, bottom and top, as a view gives them.
    pub fn bounds(&self) -> [f64; 4] {
        let Rect { min, max } = self.frame.world;
        [min.x, max.x, min.y, max.y]
    }

    /// The round place inside the plot that is nearest to a pixel, or the data plot's `mark` if that is close.
    pub fn place_at(&self, pixel: Point, mark: Option<[f64; 2]>) -> Point {
        let is_near =
            |&mark: &Point| self.plane.is_some() && self.frame.to_screen(mark).distance(pixel) < MAGNET;
        let Rect { min, max } = self.frame.area.grown(-2.0, -2.0);
        let Point { x, y } =
            self.frame.to_world(point(pixel.x.max(min.x).min(max.x), pixel.y.max(min.y).min(max.y)));
        let round = |value: f64, step: f64| tidy((value / step).round() * step);
        mark.map(|[x, y]| point(x, y))
            .filter(is_near)
            .unwrap_or(point(round(x, self.snap[0]), round(y, self.snap[1])))
    }

    /// So many round steps to the right of a place, and above it.
    pub fn nudged(&self, place: Point, right: f64, up: f64) -> Point {
        point(tidy(place.x + right * self.snap[0]), tidy(place.y + up * self.snap[1]))
    }

    /// The nearest point or handle within `reach` of a pixel.
    pub fn grabbed(
        &self,
        data: &Dataset,
        answers: &[Target],
        pixel: Point,
        reach: f64,
        mark: Option<[f64; 2]>,
    ) -> Option<Grabbed> {
        let at = |place: Point| self.frame.to_screen(place);
        let row = self.nearest(data, answers, pixel);
        let invited = self.invited(data, answers, mark).filter(|&(own, _)| Some(own) == row);
        let point = row.and_then(|row| self.place_of(data, answers, row)).map(|place| Grabbed {
            row,
            handle: None,
            at: at(place),
            goal: invited.map(|(_, to)| at(to)),
        });
        let handles = self.handles.iter().enumerate().map(|(index, &place)| Grabbed {
            row: None,
            handle: Some(index),
            at: at(place),
            goal: None,
        });
        let within_reach = handles
            .rev()
            .chain(point)
            .filter(|own| own.at.distance(pixel) <= reach && self.frame.area.contains(own.at));
        within_reach.min_by(|a, b| a.at.distance(pixel).total_cmp(&b.at.distance(pixel)))
    }

    /// While the marked place is empty: the row that is nearest to it, and the place.
    pub fn invited(
        &self,
        data: &Dataset,
        answers: &[Target],
        mark: Option<[f64; 2]>,
    ) -> Option<(usize, Point)> {
        let place = mark.filter(|_| self.plane.is_some()).map(|[x, y]| point(x, y))?;
        let row = self.nearest(data, answers, self.frame.to_screen(place))?;
        (self.place_of(data, answers, row) != Some(place)).then_some((row, place))
    }

    /// `None` if the layout was made for other data.
    fn plane_for(&self, data: &Dataset) -> Option<&Plane> {
        self.plane.as_ref().filter(|plane| plane.fits(data))
    }

    /// Where a point is drawn, in the plot's own units. `answers` are the picked model's.
    pub fn place_of(&self, data: &Dataset, answers: &[Target], row: usize) -> Option<Point> {
        let target = *data.targets().get(row)?;
        match &self.plane {
            Some(_) => Some(self.plane_for(data)?.project(data.x(row), target)),
            None => Some(point(target.number()?, answers.get(row)?.number()?)),
        }
    }

    /// The row that is drawn nearest to `pixel`, and the one on top where two are equally near.
    pub fn nearest(&self, data: &Dataset, answers: &[Target], pixel: Point) -> Option<usize> {
        let distance = |row: usize| {
            Some((row, self.frame.to_screen(self.place_of(data, answers, row)?).distance(pixel)))
        };
        (0..data.len()).rev().filter_map(distance).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(row, _)| row)
    }

    /// The rows that are drawn at the same place as `row`, which is among them.
    pub fn stack(&self, data: &Dataset, answers: &[Target], row: usize) -> Option<Vec<usize>> {
        let place = self.place_of(data, answers, row)?;
        Some((0..data.len()).filter(|&other| self.place_of(data, answers, other) == Some(place)).collect())
    }

    /// A row as it is after being moved to `place`.
    pub fn moved(&self, data: &Dataset, row: usize, place: Point) -> Option<Vec<f64>> {
        let target = *data.targets().get(row)?;
        self.row_at(data, data.x(row).to_vec(), target, place)
    }

    /// A new row at `place`, of the class that is `written` so. A number that the plot does not show is the mean.
    pub fn new_row(&self, data: &Dataset, written: Option<f64>, place: Point) -> Option<Vec<f64>> {
        let target = match (written.and_then(|written| data.task().read(written)), data.baseline()) {
            (Some(given), _) => given,
            (None, Target::Number(mean)) => Target::Number(round_significant(mean, 3)),
            (None, class) => class,
        };
        // The means have more digits than anyone would type.
        let held = self.plane_for(data)?.held.iter().map(|&mean| round_significant(mean, 13)).collect();
        self.row_at(data, held, target, place)
    }

    fn row_at(&self, data: &Dataset, mut x: Vec<f64>, target: Target, place: Point) -> Option<Vec<f64>> {
        let plane = self.plane_for(data)?;
        plane.move_to(&mut x, place);
        let target = if plane.up == Vertical::Target { Target::Number(place.y) } else { target };
        x.push(data.task().write(target));
        Some(x)
    }
}
