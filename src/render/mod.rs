//! A scene as something to show: shapes on one of plotters' backends, and pixels where shapes would be too many.

mod pen;
mod picture;
mod svg;

pub use pen::{BackendFailed, FINENESS, FONT, Pen};
pub use picture::Picture;
pub use svg::svg;

use crate::scene::Ink;

/// `palette` holds 0xRRGGBB for each ink.
fn red_green_blue(palette: &[u32], ink: Ink) -> [u8; 3] {
    let [_, red, green, blue] = palette.get(ink.0).copied().unwrap_or(0).to_be_bytes();
    [red, green, blue]
}
