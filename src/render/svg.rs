//! A scene as an SVG file, written by plotters.

use super::red_green_blue;
use crate::geometry::Point;
use crate::scene::{Align, Ink, Paint, Primitive, Scene, Tile};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT: &str = "system-ui, sans-serif";
/// plotters only has whole coordinates, so the picture is drawn this many times too large.
const SCALE: f64 = 8.0;
/// The same for a sketch, whose shorter numbers make a smaller file.
const SKETCH_SCALE: f64 = 2.0;
/// The SVG backend divides every font size by 1.24.
const FONT_SIZE: f64 = 1.24 * Scene::FONT_SIZE;

#[derive(Debug, thiserror::Error)]
#[error("the drawing backend failed")]
pub struct BackendFailed;

pub fn svg(scene: &Scene, palette: &[u32]) -> Result<String, BackendFailed> {
    let scale = if scene.is_sketch { SKETCH_SCALE } else { SCALE };
    let [width, height] = [scene.width, scene.height].map(|length| length as u32);
    let [large_width, large_height] = [width, height].map(|length| length * scale as u32);
    let mut drawn = String::new();
    {
        let mut backend = SVGBackend::with_string(&mut drawn, (large_width, large_height));
        let far_corner = ((large_width + scale as u32) as i32, (large_height + scale as u32) as i32);
        backend
            .draw_rect((0, 0), far_corner, &colour(palette, Ink::PAPER.solid()), true)
            .or(Err(BackendFailed))?;
        scene.primitives.iter().try_for_each(|shape| draw(&mut backend, shape, palette, scale))?;
        backend.present().or(Err(BackendFailed))?;
    }
    // XML has no way to write control characters.
    drawn.retain(|letter| letter >= ' ' || letter == '\n');
    // The outer element gives the picture its true size.
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {large_width} {large_height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{drawn}</svg>\n"
    ))
}

fn colour(palette: &[u32], paint: Paint) -> RGBAColor {
    let [red, green, blue] = red_green_blue(palette, paint.ink);
    RGBAColor(red, green, blue, paint.opacity)
}

fn draw(
    backend: &mut SVGBackend,
    shape: &Primitive,
    palette: &[u32],
    scale: f64,
) -> Result<(), BackendFailed> {
    let pixel = |place: &Point| ((place.x * scale).round() as i32, (place.y * scale).round() as i32);
    let whole = |length: f64| (length * scale).round() as u32;
    let stroke = |paint: Paint, width: f64| colour(palette, paint).stroke_width(whole(width).max(1));
    match shape {
        Primitive::Wash(wash) => {
            return wash.bands().iter().try_for_each(|band| draw(backend, band, palette, scale));
        }
        Primitive::Surface(tiles) => {
            return tiles
                .iter()
                .flat_map(Tile::fills)
                .try_for_each(|fill| draw(backend, &fill, palette, scale));
        }
        Primitive::Fill { points, paint } => {
            backend.fill_polygon(points.iter().map(pixel), &colour(palette, *paint))
        }
        Primitive::Path { points, paint, width } => {
            backend.draw_path(points.iter().map(pixel), &stroke(*paint, *width))
        }
        Primitive::Circle { centre, radius, paint, width } => {
            backend.draw_circle(pixel(centre), whole(*radius), &stroke(*paint, *width), *width == 0.0)
        }
        Primitive::Text { text, at, ink, align } => {
            let (side, turn) = match align {
                Align::Start => (HPos::Left, FontTransform::None),
                Align::Middle => (HPos::Center, FontTransform::None),
                Align::End => (HPos::Right, FontTransform::None),
                Align::Upright => (HPos::Center, FontTransform::Rotate270),
            };
            let font = FontDesc::new(FONT.into(), scale * FONT_SIZE, FontStyle::Normal).transform(turn);
            let style = font.color(&colour(palette, ink.solid())).pos(Pos::new(side, VPos::Center));
            backend.draw_text(text, &style, pixel(at))
        }
    }
    .or(Err(BackendFailed))
}
