//! A coordinate system on the screen, with its grid, numbers and titles.

use super::primitives::{HUGE, WITH_EXPONENT};
use super::{Align, Ink, Scene};
use crate::geometry::{Point, Rect, point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const LINE_HEIGHT: f64 = 14.0;

/// Maps the rectangle `world` onto the pixels `area`, with y upwards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Frame {
    pub area: Rect,
    pub world: Rect,
}

impl Frame {
    pub fn to_screen(self, p: Point) -> Point {
        let Self { area, world } = self;
        point(
            area.min.x + (p.x - world.min.x) / world.width() * area.width(),
            area.max.y - (p.y - world.min.y) / world.height() * area.height(),
        )
    }

    pub fn to_world(self, p: Point) -> Point {
        let Self { area, world } = self;
        point(
            world.min.x + (p.x - area.min.x) / area.width() * world.width(),
            world.min.y + (area.max.y - p.y) / area.height() * world.height(),
        )
    }

    pub(super) fn all_to_screen(self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|p| self.to_screen(p)).collect()
    }

    /// A round step of a few pixels along each axis.
    pub(super) fn snap(self) -> [f64; 2] {
        let Self { area, world } = self;
        [world.width() / area.width(), world.height() / area.height()].map(|pixel| round_step(1.5 * pixel))
    }

    /// Widens one axis until a unit is equally long on both, so that distances look true.
    pub(super) fn true_to_scale(self) -> Self {
        let Self { area, world } = self;
        let unit = (world.width() / area.width()).max(world.height() / area.height());
        let (dx, dy) = (unit * area.width() - world.width(), unit * area.height() - world.height());
        Self { area, world: world.grown(0.5 * dx, 0.5 * dy) }
    }
}

/// A finite, non-empty range that covers `low..high` with `margin` of its length to spare.
pub fn padded((low, high): (f64, f64), margin: f64) -> (f64, f64) {
    if low > high || !(high - low).is_finite() {
        return (-1.0, 1.0);
    }
    let size = low.abs().max(high.abs());
    let room =
        if high - low > (1e-12 * size).max(1e-200) { margin * (high - low) } else { (0.1 * size).max(1.0) };
    (low - room, high + room)
}

/// The rectangle that a view gives as left, right, bottom and top.
pub fn zoomed([left, right, bottom, top]: [f64; 4]) -> Rect {
    Rect::new(padded((left, right), 0.0), padded((bottom, top), 0.0))
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `rough`.
pub fn round_step(rough: f64) -> f64 {
    let power = power_of_ten(libm::floor(libm::log10(rough)));
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0)
}

pub fn power_of_ten(exponent: f64) -> f64 {
    crate::math::round_significant(libm::exp(exponent * std::f64::consts::LN_10), 1)
}

/// Places along an axis, with what is written there.
pub type Ticks = Vec<(f64, String)>;

pub struct Axis<'a> {
    pub title: &'a str,
    pub ticks: Ticks,
}

impl Scene {
    /// Round numbers at least `spacing` pixels apart, on an axis `pixels` long.
    pub(super) fn ticks(&self, (low, high): (f64, f64), pixels: f64, spacing: f64) -> Ticks {
        let step = round_step((high - low) * (spacing / pixels).min(0.4));
        let decimals = match low.abs().max(high.abs()) < HUGE {
            true => (-libm::floor(libm::log10(step * 1.01))).max(0.0) as usize,
            false => WITH_EXPONENT,
        };
        let values =
            (0..60).map(|i| ((low / step).ceil() + f64::from(i)) * step).take_while(|&value| value <= high);
        values.map(|value| (value, self.number(value, decimals))).collect()
    }

    /// The room inside the margins, with `left` pixels for the vertical axis's numbers.
    pub(super) fn plot_area(&self, left: f64) -> Rect {
        let [below, beside] = self.title_lines.map(|lines| LINE_HEIGHT * lines as f64);
        let left = (left + beside + 10.0).min(0.5 * self.width);
        Rect::new((left, self.width - 10.0), (8.0, self.height - 24.0 - below))
    }

    /// The horizontal and the vertical axis's title, as lines that fit the scene.
    fn titles(&self, [x, y]: [&str; 2]) -> [Vec<String>; 2] {
        [Self::wrapped(x, self.width - 8.0), Self::wrapped(y, self.height - 8.0)]
    }

    /// Widens the margins where a title needs two lines.
    pub(super) fn make_room_for(&mut self, titles: [&str; 2]) {
        self.title_lines = self.titles(titles).map(|lines| lines.len());
    }

    /// A frame that leaves room for these numbers on its vertical axis.
    pub(super) fn frame(&self, world: Rect, ticks: &Ticks) -> Frame {
        let widest = ticks.iter().fold(0.0, |widest, (_, text)| Self::text_width(text).max(widest));
        Frame { area: self.plot_area(widest.max(20.0)), world }
    }

    /// Draws ordinary axes over `world`, and clips what follows to them.
    pub(super) fn linear_axes(&mut self, world: Rect, titles: [&str; 2]) -> Frame {
        let y = Axis {
            title: titles[1],
            ticks: self.ticks((world.min.y, world.max.y), self.height - 46.0, 34.0),
        };
        let frame = self.frame(world, &y.ticks);
        let x = Axis {
            title: titles[0],
            ticks: self.ticks((world.min.x, world.max.x), frame.area.width(), 48.0),
        };
        self.axes(frame, &x, &y);
        frame
    }

    /// The box alone, for a picture whose places have no numbers.
    pub(super) fn bare_axes(&mut self) -> Frame {
        let frame = Frame {
            area: self.plot_area(Self::text_width("−0.0")),
            world: Rect::new((0.0, 1.0), (0.0, 1.0)),
        };
        let bare = Axis { title: "", ticks: vec![] };
        self.axes(frame, &bare, &bare);
        frame
    }

    /// Draws the grid, numbers and titles, and clips what follows to the frame.
    pub(super) fn axes(&mut self, frame: Frame, x: &Axis, y: &Axis) {
        let area = frame.area;
        let line = |text: &str, value: f64| match value == 0.0 && text.contains('0') {
            true => Ink::MUTED.faded(0.45),
            false => Ink::RULE.faded(0.55),
        };
        let mut taken = f64::NEG_INFINITY;
        for (value, text) in &x.ticks {
            let at = frame.to_screen(point(*value, 0.0)).x;
            self.path(&[point(at, area.min.y), point(at, area.max.y)], line(text, *value), 1.0);
            let half = 0.5 * Self::text_width(text);
            let middle = at.min(self.width - half);
            if middle - half > taken + 6.0 {
                self.text(text, point(middle, area.max.y + 12.0), Ink::MUTED, Align::Middle);
                taken = middle + half;
            }
        }
        for (value, text) in &y.ticks {
            let at = frame.to_screen(point(0.0, *value)).y;
            self.path(&[point(area.min.x, at), point(area.max.x, at)], line(text, *value), 1.0);
            self.text(text, point(area.min.x - 6.0, at), Ink::MUTED, Align::End);
        }
        self.outline(&area.corners(), Ink::RULE.solid(), 1.0, None);
        let [below, beside] = self.titles([x.title, y.title]);
        for (i, line) in below.iter().enumerate() {
            let middle = area.centre().x.min(self.width - 0.5 * Self::text_width(line));
            let at = point(middle, area.max.y + 29.0 + LINE_HEIGHT * i as f64);
            self.text(line, at, Ink::TEXT, Align::Middle);
        }
        for (i, line) in beside.iter().enumerate() {
            let middle = area.centre().y.max(0.5 * Self::text_width(line));
            self.text(line, point(9.0 + LINE_HEIGHT * i as f64, middle), Ink::TEXT, Align::Upright);
        }
        self.clip = area;
    }
}
