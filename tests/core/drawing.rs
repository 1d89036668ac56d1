//! Drawing a plot, and reading it back.

use neuron_lab::Session;
use neuron_lab::experiment::View;
use neuron_lab::scene::{Ink, Layout, Plot, Primitive, Request, Scene, compose};
use serde_json::Value;

pub const DATA: Plot = Plot::Data { drag: None, neuron: None };
pub const LANDSCAPE: Plot = Plot::Landscape { reading: None };
pub const NETWORK: Plot = Plot::Network { part: None, caption: None };

pub fn request(plot: Plot) -> Request {
    let logarithmic = ["log".into(), "log from 10".into()];
    Request {
        plot,
        width: 600.0,
        height: 400.0,
        comma: true,
        labels: vec![],
        line_names: vec![],
        point: None,
        logarithmic,
        concealed: false,
        playing: false,
        sketch: false,
    }
}

pub fn draw(session: &Session, plot: Plot, view: Value) -> (Scene, Option<Layout>) {
    let view: View = serde_json::from_value(view).unwrap();
    compose(session, &view, &request(plot))
}

pub fn texts(scene: &Scene) -> Vec<&str> {
    scene
        .primitives
        .iter()
        .filter_map(|shape| if let Primitive::Text { text, .. } = shape { Some(text.as_str()) } else { None })
        .collect()
}

pub fn painted(scene: &Scene, ink: Ink) -> Vec<&Primitive> {
    let has_ink = |primitive: &&Primitive| match primitive {
        Primitive::Path { paint, .. } | Primitive::Fill { paint, .. } | Primitive::Circle { paint, .. } => {
            paint.ink == ink
        }
        Primitive::Surface(tiles) => tiles.iter().any(|tile| tile.paint.ink == ink),
        Primitive::Text { .. } | Primitive::Wash(_) => false,
    };
    scene.primitives.iter().filter(has_ink).collect()
}
