//! Draws a scene on any plotters backend, so the canvas, SVG files and tests share one path.

use crate::geometry::{Point, point};
use crate::scene::{Align, Ink, Paint, Primitive, Scene, Wash};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT: &str = "system-ui, sans-serif";
/// plotters only has whole coordinates, so an SVG is drawn this many times too large.
const SVG_SCALE: f64 = 8.0;
/// Its SVG backend divides every font size by 1.24.
const SVG_FONT_SIZE: f64 = 1.24 * Scene::FONT_SIZE;

#[derive(Debug, thiserror::Error)]
#[error("the drawing backend failed")]
pub struct BackendFailed;

/// The colour of a paint. `palette` holds 0xRRGGBB per [`Ink`].
fn colour_in(palette: &[u32], paint: Paint) -> RGBAColor {
    let [_, red, green, blue] = palette.get(paint.ink.0).copied().unwrap_or(0).to_be_bytes();
    RGBAColor(red, green, blue, paint.opacity)
}

/// A wash as a picture with one pixel for each place of its grid: red, green, blue and opacity.
pub fn pixels(wash: &Wash, palette: &[u32]) -> Vec<u8> {
    let pixel = |&paint: &Paint| {
        let RGBAColor(red, green, blue, opacity) = colour_in(palette, paint);
        [red, green, blue, (255.0 * opacity + 0.5) as u8]
    };
    wash.paints.iter().flat_map(pixel).collect()
}

/// Draws with `scale` backend pixels to each of the scene's. plotters cannot stretch a picture, so washes are
/// left to `draw_wash`.
pub fn render(
    scene: &Scene,
    backend: &mut impl DrawingBackend,
    scale: f64,
    palette: &[u32],
    draw_wash: impl FnMut(&Wash),
) -> Result<(), BackendFailed> {
    render_with_font(scene, backend, scale, Scene::FONT_SIZE, palette, draw_wash)
}

fn render_with_font(
    scene: &Scene,
    backend: &mut impl DrawingBackend,
    scale: f64,
    font_size: f64,
    palette: &[u32],
    mut draw_wash: impl FnMut(&Wash),
) -> Result<(), BackendFailed> {
    let colour = |paint: Paint| colour_in(palette, paint);
    let whole = |length: f64| (length * scale).round() as u32;
    let pixel = |p: &Point| ((p.x * scale).round() as i32, (p.y * scale).round() as i32);
    let stroke = |paint: Paint, width: f64| colour(paint).stroke_width(whole(width).max(1));

    let paper = colour(Ink::PAPER.solid());
    backend
        .draw_rect((0, 0), pixel(&point(scene.width + 1.0, scene.height + 1.0)), &paper, true)
        .or(Err(BackendFailed))?;
    for shape in &scene.primitives {
        match shape {
            Primitive::Wash(wash) => {
                draw_wash(wash);
                Ok(())
            }
            Primitive::Path { points, paint, width } => {
                backend.draw_path(points.iter().map(pixel), &stroke(*paint, *width))
            }
            Primitive::Fill { points, paint } => {
                backend.fill_polygon(points.iter().map(pixel), &colour(*paint))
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
                let font = FontDesc::new(FONT.into(), font_size * scale, FontStyle::Normal).transform(turn);
                let style = font.color(&colour(ink.solid())).pos(Pos::new(side, VPos::Center));
                backend.draw_text(text, &style, pixel(at))
            }
        }
        .or(Err(BackendFailed))?;
    }
    backend.present().or(Err(BackendFailed))
}

pub fn svg(scene: &Scene, palette: &[u32]) -> Result<String, BackendFailed> {
    let (width, height) = (scene.width as u32, scene.height as u32);
    let large = (width * SVG_SCALE as u32, height * SVG_SCALE as u32);
    let as_shapes = |shape: &Primitive| match shape {
        Primitive::Wash(wash) => wash.bands(),
        other => vec![other.clone()],
    };
    let mut banded = scene.clone();
    banded.primitives = scene.primitives.iter().flat_map(as_shapes).collect();
    let mut drawn = String::new();
    render_with_font(
        &banded,
        &mut SVGBackend::with_string(&mut drawn, large),
        SVG_SCALE,
        SVG_FONT_SIZE,
        palette,
        |_| {},
    )?;
    // The outer element gives the picture its true size. XML has no way to write control characters.
    drawn.retain(|letter| letter >= ' ' || letter == '\n');
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {} {}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{drawn}</svg>\n",
        large.0, large.1
    ))
}
