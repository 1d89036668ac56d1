//! The ROC curve, in percent, with the area under it.

use super::{Ink, Scene, Subject};
use crate::geometry::{Point, Rect, point};

pub fn draw(scene: &mut Scene, subject: Subject, curve: &[[f64; 2]], at: [f64; 2]) {
    let frame =
        scene.linear_axes(Rect::new((-3.0, 103.0), (-5.0, 105.0)), [subject.label(0), subject.label(1)]);
    let place = |[x, y]: [f64; 2]| frame.to_screen(point(100.0 * x, 100.0 * y));
    let corners: Vec<Point> = curve.iter().copied().map(place).collect();
    scene.fill([corners.as_slice(), &[place([1.0, 0.0])]].concat(), Ink::POSITIVE.faded(0.1));
    // A model that guesses lies on the diagonal.
    scene.dashed(&[place([0.0, 0.0]), place([1.0, 1.0])], Ink::MUTED.solid(), 1.0, Some((4.0, 5.0)));
    scene.path(&corners, Ink::POSITIVE.solid(), 2.0);
    scene.disc(place(at), 7.0, Ink::PAPER.solid());
    scene.disc(place(at), 5.0, Ink::TEXT.solid());
}
