//! The few kinds of shape that every plot is made of.

use super::Wash;
use crate::data::Class;
use crate::geometry::{Point, Rect, point, unit_circle};
use crate::math::round_significant;
use crate::words::superscript;
use std::ops::Range;

/// A number is written with a power of ten if it is asked for with so many decimals, or is so large.
pub(super) const WITH_EXPONENT: usize = 7;
pub(super) const HUGE: f64 = 1e7;

/// A place in the page's palette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(pub usize);

impl Ink {
    pub const PAPER: Self = Self(0);
    pub const TEXT: Self = Self(1);
    pub const MUTED: Self = Self(2);
    pub const RULE: Self = Self(3);
    pub const POSITIVE: Self = Self(4);
    pub const NEGATIVE: Self = Self(5);
    pub const WARNING: Self = Self(6);
    /// For the signs of weights and activations, which keep their colours when the classes get others.
    const PLUS: Self = Self(24);
    const MINUS: Self = Self(25);

    /// There are ten colours. The second ten classes get them in another order than their shapes.
    pub fn of_class(Class(index): Class) -> Self {
        match (index + 3 * (index / 10)) % 10 {
            0 => Self::POSITIVE,
            1 => Self::NEGATIVE,
            later => Self(Self::series(0).0 + SERIES_DASHES.len() + later - 2),
        }
    }

    pub fn of_sign(value: f64) -> Self {
        if value > 0.0 { Self::PLUS } else { Self::MINUS }
    }

    /// Of the class on this side of a boundary.
    pub fn of_side(score: f64) -> Self {
        if score > 0.0 { Self::POSITIVE } else { Self::NEGATIVE }
    }

    /// The colour of the nth model or curve.
    pub fn series(index: usize) -> Self {
        Self(7 + index % SERIES_DASHES.len())
    }

    pub fn faded(self, opacity: f64) -> Paint {
        Paint { ink: self, opacity }
    }

    pub fn solid(self) -> Paint {
        self.faded(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
    /// Centred, and reading upwards.
    Upright,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Primitive {
    Path {
        points: Vec<Point>,
        paint: Paint,
        width: f64,
    },
    Fill {
        points: Vec<Point>,
        paint: Paint,
    },
    /// The pieces of a surface, from the back to the front. Each is a fill on paper of its own, which hides
    /// whatever is under it.
    Surface(Vec<Tile>),
    /// Filled if `width` is 0.
    Circle {
        centre: Point,
        radius: f64,
        paint: Paint,
        width: f64,
    },
    Text {
        text: String,
        at: Point,
        ink: Ink,
        align: Align,
    },
    Wash(Wash),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub points: Vec<Point>,
    pub paint: Paint,
}

impl Tile {
    /// The same as plain shapes. They keep to the palette's colours, which a style sheet can adapt to its scheme.
    pub fn fills(&self) -> [Primitive; 2] {
        [Ink::PAPER.solid(), self.paint].map(|paint| Primitive::Fill { points: self.points.clone(), paint })
    }
}

/// The lengths of a dash and a gap.
pub type Dashes = Option<(f64, f64)>;

/// The nth model or curve differs from the others in pattern as well as colour.
pub fn series_dashes(index: usize) -> Dashes {
    SERIES_DASHES[index % SERIES_DASHES.len()]
}

const SERIES_DASHES: [Dashes; 8] = [
    None,
    Some((8.0, 6.0)),
    Some((1.0, 5.0)),
    Some((16.0, 6.0)),
    Some((4.0, 5.0)),
    Some((1.0, 11.0)),
    Some((26.0, 7.0)),
    Some((8.0, 14.0)),
];

#[derive(Clone, Debug)]
pub struct Scene {
    pub width: f64,
    pub height: f64,
    pub primitives: Vec<Primitive>,
    /// The runs of primitives that seldom change from one iteration to the next, in order. A canvas may keep them as pictures.
    pub steady: Vec<Range<usize>>,
    /// Whether the picture only stands in until the widget starts.
    pub is_sketch: bool,
    /// What is added is cut to this rectangle.
    pub(super) clip: Rect,
    /// The lines of the horizontal and of the vertical axis's title.
    pub(super) title_lines: [usize; 2],
    comma: bool,
}

impl Scene {
    pub const FONT_SIZE: f64 = 12.0;

    pub(super) fn new(width: f64, height: f64, comma: bool) -> Self {
        let (width, height) = (width.clamp(120.0, 8192.0), height.clamp(80.0, 8192.0));
        Self {
            width,
            height,
            primitives: vec![],
            steady: vec![],
            is_sketch: false,
            clip: Rect::new((0.0, width), (0.0, height)),
            title_lines: [1, 1],
            comma,
        }
    }

    /// The primitives in runs from the back to the front, each with whether it is [steady](Self::steady).
    pub fn layers(&self) -> Vec<(&[Primitive], bool)> {
        let mut layers = Vec::new();
        let mut done = 0;
        for steady in &self.steady {
            if done < steady.start {
                layers.push((&self.primitives[done..steady.start], false));
            }
            layers.push((&self.primitives[steady.clone()], true));
            done = steady.end;
        }
        layers.push((&self.primitives[done..], false));
        layers
    }

    /// An estimate, for the widest common system font. Measuring text would need a browser.
    pub(super) fn text_width(text: &str) -> f64 {
        0.64 * Self::FONT_SIZE * text.chars().count() as f64
    }

    /// `text`, cut to fit `room` pixels, with an ellipsis if it had to be.
    pub(super) fn shortened(text: &str, room: f64) -> String {
        if Self::text_width(text) <= room {
            return text.into();
        }
        let letters = (room / Self::text_width("x")) as usize;
        text.chars().take(letters.saturating_sub(1)).chain(['…']).collect()
    }

    /// `text` on one line, or broken between words onto two, to fit `room` pixels.
    pub(super) fn wrapped(text: &str, room: f64) -> Vec<String> {
        let fits = |line: &str| Self::text_width(line) <= room;
        let last_break = text.rmatch_indices(' ').map(|(at, _)| at).find(|&at| fits(&text[..at]));
        match last_break.filter(|_| !fits(text)) {
            Some(at) => vec![text[..at].into(), Self::shortened(&text[at + 1..], room)],
            None => vec![Self::shortened(text, room)],
        }
    }

    /// With a true minus sign, the reader's decimal mark, and an exponent where digits would crowd.
    pub(super) fn number(&self, value: f64, decimals: usize) -> String {
        if !value.is_finite() {
            return "∞".into();
        }
        let text = match value != 0.0 && (decimals >= WITH_EXPONENT || value.abs() >= HUGE) {
            true => with_power_of_ten(value),
            false => format!("{value:.*}", if decimals >= WITH_EXPONENT { 0 } else { decimals }),
        };
        let is_zero = !text.contains(|digit: char| ('1'..='9').contains(&digit));
        let mark = if self.comma { ',' } else { '.' };
        let signs = text.chars().filter(|&sign| sign != '-' || !is_zero);
        signs
            .map(|sign| {
                if sign == '-' {
                    '−'
                } else if sign == '.' {
                    mark
                } else {
                    sign
                }
            })
            .collect()
    }

    pub(super) fn path(&mut self, points: &[Point], paint: Paint, width: f64) {
        self.dashed(points, paint, width, None);
    }

    pub(super) fn dashed(&mut self, points: &[Point], paint: Paint, width: f64, dashes: Dashes) {
        for piece in self.clip.clip_path(points) {
            let path = |points: Vec<Point>| Primitive::Path { points, paint, width };
            match dashes {
                Some(dashes) => self.primitives.extend(cut_into_dashes(&piece, dashes).into_iter().map(path)),
                None => self.primitives.push(path(piece)),
            }
        }
    }

    pub(super) fn outline(&mut self, points: &[Point], paint: Paint, width: f64, dashes: Dashes) {
        self.dashed(&[points, &points[..1]].concat(), paint, width, dashes);
    }

    pub(super) fn fill(&mut self, points: Vec<Point>, paint: Paint) {
        let points = self.clip.clip_polygon(points);
        if points.len() > 2 && points.iter().all(|corner| corner.is_finite()) {
            self.primitives.push(Primitive::Fill { points, paint });
        }
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.ring(centre, radius, paint, 0.0);
    }

    pub(super) fn ring(&mut self, centre: Point, radius: f64, paint: Paint, width: f64) {
        if self.clip.grown(0.5, 0.5).contains(centre) {
            self.primitives.push(Primitive::Circle { centre, radius, paint, width });
        }
    }

    /// A shape given as offsets from `centre`. A whole circle is drawn as one, which is much quicker.
    pub(super) fn blob(
        &mut self,
        centre: Point,
        offsets: &[Point],
        (edge, width): (Paint, f64),
        tint: Option<Paint>,
    ) {
        let radius = offsets[0].distance(Point::default());
        let is_round =
            |offset: &Point| (offset.x * offset.x + offset.y * offset.y - radius * radius).abs() < 0.1;
        if offsets.len() > 8
            && offsets.iter().all(is_round)
            && self.clip.grown(-radius, -radius).contains(centre)
        {
            tint.into_iter().for_each(|tint| self.disc(centre, radius, tint));
            return self.ring(centre, radius, edge, width);
        }
        let corners: Vec<Point> = offsets.iter().map(|offset| centre.moved(offset.x, offset.y)).collect();
        self.outline(&corners, edge, width, None);
        tint.into_iter().for_each(|tint| self.fill(corners.clone(), tint));
    }

    pub(super) fn cross(&mut self, centre: Point, radius: f64, ink: Ink) {
        for (paint, width) in [(Ink::PAPER.solid(), 5.0), (ink.solid(), 2.0)] {
            for side in [radius, -radius] {
                self.path(&[centre.moved(-radius, -side), centre.moved(radius, side)], paint, width);
            }
        }
    }

    /// Text on a patch of paper, moved as little as it takes to lie inside the clip.
    pub(super) fn tag(&mut self, text: &str, at: Point) {
        let half = 0.5 * Self::text_width(text) + 4.0;
        let inside = self.clip.grown(-half - 1.0, -11.0);
        let at = point(at.x.min(inside.max.x).max(inside.min.x), at.y.min(inside.max.y).max(inside.min.y));
        let patch = Rect::around(at, half, 10.0).corners();
        self.fill(patch.clone(), Ink::PAPER.solid());
        self.outline(&patch, Ink::MUTED.solid(), 1.0, None);
        self.text(text, at.moved(0.0, 0.5), Ink::TEXT, Align::Middle);
    }

    /// With its name beyond its tip.
    pub(super) fn arrow(&mut self, from: Point, to: Point, name: &str) {
        let (neck, beyond) = (from.towards(to, 0.78), from.towards(to, 1.3));
        let (across, down) = (0.5 * (to.y - neck.y), 0.5 * (neck.x - to.x));
        if self.clip.contains(beyond) {
            self.path(&[from, neck], Ink::WARNING.solid(), 2.0);
            self.fill(vec![to, neck.moved(across, down), neck.moved(-across, -down)], Ink::WARNING.solid());
            self.text(name, beyond, Ink::TEXT, Align::Middle);
        }
    }

    /// Something to take hold of.
    pub(super) fn handle(&mut self, at: Point, ink: Ink) {
        let diamond: Vec<Point> = unit_circle(4).map(|u| at.moved(10.0 * u.x, 10.0 * u.y)).collect();
        self.fill(diamond.clone(), Ink::PAPER.solid());
        self.outline(&diamond, ink.solid(), 2.5, None);
    }

    /// Vertically centred on `at`. Text is not clipped, so that it can stand in the margins.
    pub(super) fn text(&mut self, text: &str, at: Point, ink: Ink, align: Align) {
        if at.is_finite() && !text.is_empty() {
            self.primitives.push(Primitive::Text { text: text.into(), at, ink, align });
        }
    }
}

/// As at school: 2·10¹², and 10⁻⁵.
fn with_power_of_ten(value: f64) -> String {
    let written = format!("{:e}", round_significant(value, 12));
    let (factor, exponent) = written.split_once('e').unwrap_or_default();
    let ten = if exponent.starts_with('-') { "10⁻" } else { "10" };
    let power = superscript(ten, exponent.trim_start_matches('-').parse().unwrap_or(0));
    if factor == "1" { power } else { format!("{factor}·{power}") }
}

fn cut_into_dashes(path: &[Point], (dash, gap): (f64, f64)) -> Vec<Vec<Point>> {
    let mut dashes = vec![vec![path[0]]];
    let mut drawing = true;
    let mut left = dash;
    for pair in path.windows(2) {
        let length = pair[0].distance(pair[1]);
        let mut done = 0.0;
        while done + left < length {
            done += left;
            let turn = pair[0].towards(pair[1], done / length);
            match dashes.last_mut() {
                Some(open) if drawing => open.push(turn),
                _ => dashes.push(vec![turn]),
            }
            (drawing, left) = (!drawing, if drawing { gap } else { dash });
        }
        left -= length - done;
        if let Some(open) = dashes.last_mut().filter(|_| drawing) {
            open.push(pair[1]);
        }
    }
    dashes
}
