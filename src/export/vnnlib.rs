//! The claim that one point's box is on its own side, as VNN-LIB 1.0. The file describes a counter-example, so a
//! verifier confirms the claim by answering "unsat".

use crate::data::{Dataset, Task};
use crate::math::round_significant;
use crate::model::Norm;
use crate::model::head::sign;
use crate::train::{Run, Snapshot};

/// `None` without upright boxes, or without such a point.
pub fn claim(
    run: &Run,
    shown: &Snapshot,
    data: &Dataset,
    row: usize,
    epsilon: Option<f64>,
) -> Option<String> {
    let shapes = &run.separation()?.shapes;
    let margin = shown.margin.as_ref()?;
    let (x, class) = data.classified().nth(row)?;
    let axes = shapes.axes_of(class);
    if shapes.norm != Norm::Max || !axes.is_upright() {
        return None;
    }
    let epsilon = epsilon.unwrap_or(margin.shown);
    let outputs = run.setup.spec.head.size();

    let mut lines = vec![
        format!("; The box of size {} round point {}.", round_significant(epsilon, 7), row + 1),
        "; \"unsat\" means that all of it gets that point's class.".into(),
    ];
    lines.extend((0..x.len()).map(|i| format!("(declare-const X_{i} Real)")));
    lines.extend((0..outputs).map(|j| format!("(declare-const Y_{j} Real)")));
    for (i, (&x, length)) in x.iter().zip(axes.lengths()).enumerate() {
        let (low, high) = data.image.map_or((f64::NEG_INFINITY, f64::INFINITY), |image| image.limits(x));
        lines.push(format!("(assert (>= X_{i} {}))", real(low.max(x - epsilon * length))));
        lines.push(format!("(assert (<= X_{i} {}))", real(high.min(x + epsilon * length))));
    }
    if data.task() == Task::Two {
        lines.push(format!("(assert ({} Y_0 0.0))", if sign(class) > 0.0 { "<=" } else { ">=" }));
    } else {
        let rivals = (0..outputs).filter(|&rival| rival != class.0);
        let cases: Vec<String> = rivals.map(|rival| format!("(and (>= Y_{rival} Y_{}))", class.0)).collect();
        lines.push(format!("(assert (or {}))", cases.join(" ")));
    }
    Some(lines.join("\n") + "\n")
}

/// With a point and no exponent, which every verifier reads.
fn real(value: f64) -> String {
    if value.fract() == 0.0 { format!("{value:.1}") } else { value.to_string() }
}
