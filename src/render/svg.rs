//! A scene as an SVG file, written by plotters.

use super::{BackendFailed, FINENESS, FONT, Pen};
use crate::scene::Scene;
use plotters::prelude::*;

/// A sketch's shorter numbers make a smaller file.
const SKETCH_FINENESS: f64 = 2.0;

pub fn svg(scene: &Scene, palette: &[u32]) -> Result<String, BackendFailed> {
    let fineness = if scene.is_sketch { SKETCH_FINENESS } else { FINENESS };
    let [width, height] = [scene.width, scene.height].map(|length| length as u32);
    let [large_width, large_height] = [width, height].map(|length| length * fineness as u32);
    let mut drawn = String::new();
    {
        let backend = SVGBackend::with_string(&mut drawn, (large_width, large_height));
        let mut pen = Pen { backend, palette, font: FONT, fineness, font_divisor: 1.24 };
        pen.lay_paper(scene)?;
        scene.primitives.iter().try_for_each(|shape| pen.draw(shape))?;
        pen.backend.present().or(Err(BackendFailed))?;
    }
    // XML has no way to write control characters.
    drawn.retain(|letter| letter >= ' ' || letter == '\n');
    // The outer element gives the picture its true size.
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {large_width} {large_height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{drawn}</svg>\n"
    ))
}
