//! A scene as something to show: an SVG file, or a list of strokes for a canvas.

mod picture;
mod strokes;
mod svg;

pub use picture::Picture;
pub use strokes::Strokes;
pub use svg::{BackendFailed, svg};

use crate::scene::Ink;

/// `palette` holds 0xRRGGBB for each ink.
fn red_green_blue(palette: &[u32], ink: Ink) -> [u8; 3] {
    let [_, red, green, blue] = palette.get(ink.0).copied().unwrap_or(0).to_be_bytes();
    [red, green, blue]
}
