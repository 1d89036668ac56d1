//! A scene as an SVG file, written by plotters.

use super::red_green_blue;
use crate::geometry::{Point, point};
use crate::scene::{Align, Ink, Paint, Primitive, Scene, Tile};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT: &str = "system-ui, sans-serif";
/// plotters only has whole coordinates, so the picture is drawn this many times too large.
const SCALE: f64 = 8.0;
/// Its SVG backend divides every font size by 1.24.
const FONT_SIZE: f64 = 1.24 * SCALE * Scene::FONT_SIZE;

#[derive(Debug, thiserror::Error)]
#[error("the drawing backend failed")]
pub struct BackendFailed;

pub fn svg(scene: &Scene, palette: &[u32]) -> Result<String, BackendFailed> {
    let [width, height] = [scene.width, scene.height].map(|length| length as u32);
    let [large_width, large_height] = [width, height].map(|length| length * SCALE as u32);
    let mut drawn = String::new();
    {
        let mut backend = SVGBackend::with_string(&mut drawn, (large_width, large_height));
        let far_corner = pixel(&point(scene.width + 1.0, scene.height + 1.0));
        backend
            .draw_rect((0, 0), far_corner, &colour(palette, Ink::PAPER.solid()), true)
            .or(Err(BackendFailed))?;
        scene.primitives.iter().try_for_each(|shape| draw(&mut backend, shape, palette))?;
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

fn pixel(place: &Point) -> (i32, i32) {
    ((place.x * SCALE).round() as i32, (place.y * SCALE).round() as i32)
}

fn colour(palette: &[u32], paint: Paint) -> RGBAColor {
    let [red, green, blue] = red_green_blue(palette, paint.ink);
    RGBAColor(red, green, blue, paint.opacity)
}

fn draw(backend: &mut SVGBackend, shape: &Primitive, palette: &[u32]) -> Result<(), BackendFailed> {
    let whole = |length: f64| (length * SCALE).round() as u32;
    let stroke = |paint: Paint, width: f64| colour(palette, paint).stroke_width(whole(width).max(1));
    match shape {
        Primitive::Wash(wash) => {
            return wash.bands().iter().try_for_each(|band| draw(backend, band, palette));
        }
        Primitive::Surface(tiles) => {
            return tiles.iter().flat_map(Tile::fills).try_for_each(|fill| draw(backend, &fill, palette));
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
            let font = FontDesc::new(FONT.into(), FONT_SIZE, FontStyle::Normal).transform(turn);
            let style = font.color(&colour(palette, ink.solid())).pos(Pos::new(side, VPos::Center));
            backend.draw_text(text, &style, pixel(at))
        }
    }
    .or(Err(BackendFailed))
}
