//! The two primitives that reach a canvas as pixels.

use crate::drawing::*;
use crate::support::*;
use neuron_lab::geometry::{Point, Rect, point};
use neuron_lab::render::Picture;
use neuron_lab::scene::{Ink, Primitive, Tile};
use serde_json::json;

/// White paper, and pure blue and red for the two classes.
const PALETTE: [u32; 6] = [0xff_ffff, 0, 0, 0, 0x00_00ff, 0xff_0000];

fn pixel_at(picture: &Picture, at: Point) -> [u8; 4] {
    let Picture { area, columns, pixels } = picture;
    let column = (at.x - area.min.x) / area.width() * *columns as f64;
    let row = (at.y - area.min.y) / area.height() * (pixels.len() / columns) as f64;
    pixels[row as usize * columns + column as usize]
}

#[test]
fn a_nearer_tile_hides_a_farther_one_and_an_edge_covers_its_share_of_a_pixel() {
    let tile = |across, paint| Tile { points: Rect::new(across, (10.0, 20.0)).corners(), paint };
    let tiles = [tile((10.0, 20.0), Ink::POSITIVE.solid()), tile((15.0, 30.25), Ink::NEGATIVE.faded(0.25))];
    for (scale, edge) in [(1.0, 63), (2.0, 127), (3.0, 127)] {
        let picture = Picture::of_surface(&tiles, &PALETTE, scale);
        assert_eq!(pixel_at(&picture, point(12.1, 15.1)), [0, 0, 255, 255]);
        // A quarter of red on white paper, with no trace of the blue.
        assert_eq!(pixel_at(&picture, point(17.1, 15.1)), [255, 191, 191, 255]);
        assert_eq!(pixel_at(&picture, point(30.1, 15.1)), [255, 191, 191, edge]);
        assert_eq!(pixel_at(&picture, point(17.1, 20.1))[3], 0);
    }
}

#[test]
fn a_washs_pixels_have_the_sigmoids_shade_at_their_place() {
    let model = json!({ "kind": "sigmoid", "startWeights": [0, 3, 1], "maxIterations": 0, "scale": false });
    let (scene, layout) = draw(&train(json!(dataset("xor")), model), DATA, json!({}));
    let frame = layout.unwrap().frame;
    let Some(Primitive::Wash(wash)) = scene.primitives.iter().find(|own| matches!(own, Primitive::Wash(_)))
    else {
        panic!("no wash")
    };
    let picture = Picture::of_wash(wash, &PALETTE);
    for (x, y) in [(0.45, 0.4), (0.2, -0.1), (-0.3, 0.2), (-0.5, -0.45)] {
        let z: f64 = 3.0 * x + y;
        let [red, _, blue, opacity] = pixel_at(&picture, frame.to_screen(point(x, y)));
        assert_eq!([red, blue], if z > 0.0 { [0, 255] } else { [255, 0] });
        // 2σ(z) − 1 = tanh(z/2)
        assert_close(&[f64::from(opacity)], &[255.0 * (0.06 + 0.17 * libm::tanh(0.5 * z).abs())], 0.04);
    }
}

#[test]
fn the_axes_and_a_crowd_of_points_are_the_same_layers_at_every_iteration() {
    let session = train(json!(dataset("moons")), json!({ "kind": "network", "maxIterations": 50 }));
    let [early, late] =
        [1, 50].map(|iteration| draw(&neuron_lab::finish(session.clone().at(iteration)), DATA, json!({})).0);
    let compared =
        early.layers().into_iter().zip(late.layers()).map(|((a, is_steady), (b, _))| (is_steady, a == b));
    assert_eq!(compared.take(3).collect::<Vec<_>>(), [(true, true), (false, false), (true, true)]);
}
