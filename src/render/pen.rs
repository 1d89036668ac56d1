//! Draws a scene's shapes on any of plotters' backends, so that the screen and a saved file agree.

use super::red_green_blue;
use crate::geometry::Point;
use crate::scene::{Align, Ink, Paint, Primitive, Scene, Tile};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The course ships the first.
pub const FONT: &str = "Neuron Lab Text, system-ui, sans-serif";
/// plotters only has whole coordinates, so a plot is drawn this many times too large, and shown smaller.
pub const FINENESS: f64 = 8.0;

#[derive(Debug, thiserror::Error)]
#[error("the drawing backend failed")]
pub struct BackendFailed;

pub struct Pen<'a, Backend> {
    pub backend: Backend,
    /// 0xRRGGBB for each ink.
    pub palette: &'a [u32],
    /// A list of families, as CSS writes it.
    pub font: &'a str,
    /// The backend's units to each of the plot's pixels.
    pub fineness: f64,
    /// What the backend divides a font's size by.
    pub font_divisor: f64,
}

impl<Backend: DrawingBackend> Pen<'_, Backend> {
    /// Covers the whole plot, and a pixel more against rounding.
    pub fn lay_paper(&mut self, scene: &Scene) -> Result<(), BackendFailed> {
        let far_corner = [scene.width, scene.height].map(|length| (self.fineness * (length + 1.0)) as i32);
        let paper = colour(self.palette, Ink::PAPER.solid());
        self.backend.draw_rect((0, 0), far_corner.into(), &paper, true).or(Err(BackendFailed))
    }

    pub fn draw(&mut self, shape: &Primitive) -> Result<(), BackendFailed> {
        let Self { palette, fineness, .. } = *self;
        let pixel =
            |place: &Point| ((place.x * fineness).round() as i32, (place.y * fineness).round() as i32);
        let whole = |length: f64| (length * fineness).round() as u32;
        let stroke = |paint: Paint, width: f64| colour(palette, paint).stroke_width(whole(width).max(1));
        match shape {
            Primitive::Wash(wash) => return wash.bands().iter().try_for_each(|band| self.draw(band)),
            Primitive::Surface(tiles) => {
                return tiles.iter().flat_map(Tile::fills).try_for_each(|fill| self.draw(&fill));
            }
            Primitive::Fill { points, paint } => {
                self.backend.fill_polygon(points.iter().map(pixel), &colour(palette, *paint))
            }
            Primitive::Path { points, paint, width } => {
                self.backend.draw_path(points.iter().map(pixel), &stroke(*paint, *width))
            }
            Primitive::Circle { centre, radius, paint, width } => self.backend.draw_circle(
                pixel(centre),
                whole(*radius),
                &stroke(*paint, *width),
                *width == 0.0,
            ),
            Primitive::Text { text, at, ink, align } => {
                let (side, turn) = match align {
                    Align::Start => (HPos::Left, FontTransform::None),
                    Align::Middle => (HPos::Center, FontTransform::None),
                    Align::End => (HPos::Right, FontTransform::None),
                    Align::Upright => (HPos::Center, FontTransform::Rotate270),
                };
                let size = fineness * (self.font_divisor * Scene::FONT_SIZE);
                let font = FontDesc::new(self.font.into(), size, FontStyle::Normal).transform(turn);
                let style = font.color(&colour(palette, ink.solid())).pos(Pos::new(side, VPos::Center));
                self.backend.draw_text(text, &style, pixel(at))
            }
        }
        .or(Err(BackendFailed))
    }
}

fn colour(palette: &[u32], paint: Paint) -> RGBAColor {
    let [red, green, blue] = red_green_blue(palette, paint.ink);
    RGBAColor(red, green, blue, paint.opacity)
}
