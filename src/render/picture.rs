//! The two primitives that reach a canvas as pixels: a wash, and a surface of many tiles.

use super::red_green_blue;
use crate::geometry::{Point, Rect};
use crate::math::extent;
use crate::scene::{Ink, Paint, Primitive, Tile, Wash};
use ab_glyph_rasterizer::Rasterizer;

/// A wash's pixel is at most so many of the plot's across, and at most a third of a cell of its grid.
const COARSEST_WASH: f64 = 2.0;
/// Finer pixels than this many to each of the plot's would cost more than they show.
const FINEST_SURFACE: f64 = 2.0;

/// A canvas takes several microseconds for any shape, however small. More tiles than this go as a picture.
const MANY_TILES: usize = 100;

/// Red, green, blue and opacity.
type Pixel = [u8; 4];

pub struct Picture {
    /// What it is stretched over.
    pub area: Rect,
    pub columns: usize,
    /// Row by row.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// `None` for a shape that a canvas draws faster as it is.
    pub fn of(shape: &Primitive, palette: &[u32], scale: f64) -> Option<Self> {
        match shape {
            Primitive::Wash(wash) => Some(Self::of_wash(wash, palette)),
            Primitive::Surface(tiles) if tiles.len() > MANY_TILES => {
                Some(Self::of_surface(tiles, palette, scale))
            }
            _ => None,
        }
    }

    /// The colours of the wash's grid, with even steps between them.
    pub fn of_wash(wash: &Wash, palette: &[u32]) -> Self {
        let grid = wash.grid;
        let colour = |paint: &Paint| {
            let [red, green, blue] = red_green_blue(palette, paint.ink);
            u32::from_le_bytes([red, green, blue, (255.0 * paint.opacity + 0.5) as u8])
        };
        let colours: Vec<u32> = wash.paints.iter().map(colour).collect();
        let across = steps(grid.area.width(), grid.columns);
        let mut widened = Vec::with_capacity(grid.rows * across.len());
        for row in colours.chunks(grid.columns) {
            widened.extend(across.iter().map(|&(left, share)| mixed(row[left], row[left + 1], share)));
        }
        let rows: Vec<&[u32]> = widened.chunks(across.len()).collect();
        let down = steps(grid.area.height(), grid.rows);
        let mut pixels = Vec::with_capacity(across.len() * down.len());
        for (above, share) in down {
            let pairs = rows[above].iter().zip(rows[above + 1]);
            pixels.extend(pairs.map(|(&upper, &lower)| mixed(upper, lower, share).to_le_bytes()));
        }
        Self { area: grid.area, columns: across.len(), pixels }
    }

    /// `scale` is the canvas's pixels to each of the plot's.
    pub fn of_surface(tiles: &[Tile], palette: &[u32], scale: f64) -> Self {
        let scale = scale.min(FINEST_SURFACE);
        let whole = whole_pixels(tiles.iter().flat_map(|tile| &tile.points), scale);
        let columns = whole.width() as usize;
        let mut pixels = vec![[0; 4]; columns * whole.height() as usize];
        let mut rasterizer = Rasterizer::new(0, 0);
        for Tile { points, paint } in tiles {
            let own = whole_pixels(points.iter(), scale);
            let width = own.width() as usize;
            rasterizer.reset(width, own.height() as usize);
            let corner = |i: usize| {
                let Point { x, y } = points[i % points.len()];
                ab_glyph_rasterizer::point((scale * x - own.min.x) as f32, (scale * y - own.min.y) as f32)
            };
            (0..points.len()).for_each(|i| rasterizer.draw_line(corner(i), corner(i + 1)));

            let colour = on_paper(palette, *paint);
            let mut row_start =
                (own.min.y - whole.min.y) as usize * columns + (own.min.x - whole.min.x) as usize;
            let mut column = 0;
            rasterizer.for_each_pixel(|_, coverage| {
                cover(&mut pixels[row_start + column], colour, coverage);
                column += 1;
                if column == width {
                    (row_start, column) = (row_start + columns, 0);
                }
            });
        }
        let area =
            Rect::new((whole.min.x / scale, whole.max.x / scale), (whole.min.y / scale, whole.max.y / scale));
        Self { area, columns, pixels }
    }
}

/// For each pixel along one side of a wash: the place of the grid before it, and how many 256ths of the way to
/// the next it lies. The grid's first and last place are outside the wash.
fn steps(length: f64, places: usize) -> Vec<(usize, u32)> {
    let cells = places - 3;
    let count = ((length / COARSEST_WASH).ceil() as usize).max(3 * cells);
    let step = |pixel: usize| {
        let exact = 1.0 + cells as f64 * (pixel as f64 + 0.5) / count as f64;
        (exact as usize, (256.0 * exact.fract()) as u32)
    };
    (0..count).map(step).collect()
}

/// Each byte `share` 256ths of the way from one colour's to the other's. Two bytes are done at a time.
fn mixed(from: u32, to: u32, share: u32) -> u32 {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let two = |from: u32, to: u32| {
        let sums = (from & EVERY_OTHER) * (256 - share) + (to & EVERY_OTHER) * share;
        (sums + 0x0080_0080) >> 8 & EVERY_OTHER
    };
    two(from, to) | two(from >> 8, to >> 8) << 8
}

/// The rectangle of pixels that holds some corners, with one to spare on the right and below.
fn whole_pixels<'a>(corners: impl Iterator<Item = &'a Point> + Clone, scale: f64) -> Rect {
    let range = |(low, high): (f64, f64)| ((scale * low).floor(), (scale * high).floor() + 1.0);
    Rect::new(range(extent(corners.clone().map(|at| at.x))), range(extent(corners.map(|at| at.y))))
}

fn on_paper(palette: &[u32], paint: Paint) -> Pixel {
    let [paper, ink] = [Ink::PAPER, paint.ink].map(|ink| {
        let [red, green, blue] = red_green_blue(palette, ink);
        u32::from_le_bytes([red, green, blue, 255])
    });
    mixed(paper, ink, (256.0 * paint.opacity.clamp(0.0, 1.0)) as u32).to_le_bytes()
}

/// Paints a colour over a share of a pixel.
#[inline(always)]
fn cover(pixel: &mut Pixel, colour: Pixel, coverage: f32) {
    if coverage > 0.99 {
        *pixel = colour;
    } else if coverage > 0.01 {
        let opacity = 255.0 * coverage + (1.0 - coverage) * f32::from(pixel[3]);
        let share = (256.0 * 255.0 * coverage / opacity) as u32;
        *pixel = mixed(u32::from_le_bytes(*pixel), u32::from_le_bytes(colour), share.min(256)).to_le_bytes();
        pixel[3] = opacity as u8;
    }
}
