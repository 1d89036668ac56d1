//! A scene as lists of numbers, which `www/views/strokes.ts` draws on a canvas.
//!
//! A call from WebAssembly to the canvas costs more than most strokes do, so a whole list crosses at once.

use super::Picture;
use crate::geometry::Point;
use crate::scene::{Ink, Paint, Primitive, Scene, Tile};

/// A canvas takes several microseconds for any shape, however small. More tiles than this go as a picture.
const MANY_TILES: usize = 100;

/// What a stroke's values are.
#[derive(Clone, Copy)]
enum Kind {
    /// x and y of each corner.
    Path,
    Fill,
    /// x, y and the radius.
    Circle,
    /// x, y and the alignment, for the next of the texts.
    Text,
    /// Left, top, width and height, for the next of the pictures.
    Picture,
}

#[derive(Default)]
pub struct Strokes {
    /// Whether they are likely to be the same next time.
    pub is_steady: bool,
    /// For each stroke: its kind, ink, opacity and width, how many values follow, and those values.
    pub numbers: Vec<f32>,
    pub texts: Vec<String>,
    pub pictures: Vec<Picture>,
}

impl Strokes {
    /// The scene in layers, from the back to the front. `scale` is the canvas's pixels to each of the plot's.
    pub fn layers(scene: &Scene, palette: &[u32], scale: f64) -> Vec<Self> {
        let layer = |shapes: &[Primitive], is_steady: bool| {
            let mut strokes = Self { is_steady, ..Self::default() };
            shapes.iter().for_each(|shape| strokes.add_shape(shape, palette, scale));
            strokes
        };
        let mut layers = Vec::new();
        let mut done = 0;
        for steady in &scene.steady {
            if done < steady.start {
                layers.push(layer(&scene.primitives[done..steady.start], false));
            }
            layers.push(layer(&scene.primitives[steady.clone()], true));
            done = steady.end;
        }
        layers.push(layer(&scene.primitives[done..], false));
        layers
    }

    fn add_shape(&mut self, shape: &Primitive, palette: &[u32], scale: f64) {
        match shape {
            Primitive::Path { points, paint, width } => {
                self.add(Kind::Path, *paint, *width, coordinates(points))
            }
            Primitive::Fill { points, paint } => self.add(Kind::Fill, *paint, 0.0, coordinates(points)),
            Primitive::Circle { centre, radius, paint, width } => {
                self.add(Kind::Circle, *paint, *width, [centre.x, centre.y, *radius]);
            }
            Primitive::Text { text, at, ink, align } => {
                self.add(Kind::Text, ink.solid(), 0.0, [at.x, at.y, f64::from(*align as u8)]);
                self.texts.push(text.clone());
            }
            Primitive::Wash(wash) => self.add_picture(Picture::of_wash(wash, palette)),
            Primitive::Surface(tiles) if tiles.len() > MANY_TILES => {
                self.add_picture(Picture::of_surface(tiles, palette, scale));
            }
            Primitive::Surface(tiles) => {
                tiles.iter().flat_map(Tile::fills).for_each(|fill| self.add_shape(&fill, palette, scale));
            }
        }
    }

    fn add_picture(&mut self, picture: Picture) {
        let area = picture.area;
        self.add(
            Kind::Picture,
            Ink::PAPER.solid(),
            0.0,
            [area.min.x, area.min.y, area.width(), area.height()],
        );
        self.pictures.push(picture);
    }

    fn add(&mut self, kind: Kind, paint: Paint, width: f64, values: impl IntoIterator<Item = f64>) {
        self.numbers.extend([
            f32::from(kind as u8),
            paint.ink.0 as f32,
            paint.opacity as f32,
            width as f32,
            0.0,
        ]);
        let first = self.numbers.len();
        self.numbers.extend(values.into_iter().map(|value| value as f32));
        self.numbers[first - 1] = (self.numbers.len() - first) as f32;
    }
}

fn coordinates(points: &[Point]) -> impl Iterator<Item = f64> {
    points.iter().flat_map(|point| [point.x, point.y])
}
