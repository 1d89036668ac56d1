//! The values that a slider, or a drag on a number, can give a setting.

use super::Describer;
use super::fields::Input;
use crate::experiment::Session;
use crate::experiment::settings::{Setting, Type};
use crate::math::round_significant;
use crate::scene::timeline;
use crate::train::settings::Epsilon;
use crate::train::{Notice, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

/// A rate's dial reaches so many powers of ten to each side.
const POWERS: i32 = 2;
const STOPS_PER_POWER: i32 = 40;
/// An even dial has at most so many stops to each side.
const REACH: i32 = 100;
const SIZE_STOPS: i32 = 150;
/// The dial for ε reaches past the ceiling, so that pupils can see what goes wrong there.
const CEILINGS: f64 = 1.5;
const LEAST_WEIGHT_LIMIT: f64 = 5.0;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Dial {
    /// Round values, rising.
    pub stops: Vec<f64>,
    /// The one that is nearest to the `value`.
    pub stop: usize,
    /// Left out while it is still being searched for.
    pub value: Option<f64>,
    /// What the stops lie round. Asking with it again keeps them from shifting under a finger.
    pub around: f64,
}

impl Describer<'_> {
    /// For `iteration`, or one of the picked model's keys. `None` unless it is one number. `end` is the same experiment at
    /// the end of its training, once that has been reached.
    pub fn dial(&self, key: &str, around: Option<f64>, end: Option<&Session>) -> Option<Dial> {
        if key == "neighbourhood.epsilon" {
            return self.size_dial(around, end);
        }
        if key == "iteration" {
            let stops = timeline::spread(self.session.iterations(), 2 * REACH as usize);
            let shown = self.session.iteration as f64;
            return Some(Dial::new(stops.into_iter().map(|stop| stop as f64).collect(), shown, 0.0));
        }
        let Input::Number { in_force: Some(value), .. } =
            self.fields().into_iter().find(|field| field.key == key)?.input
        else {
            return None;
        };
        let values = Setting::all_for(self.model()?.kind).find(|setting| setting.key == key)?.values;
        let holds_value = |&around: &f64| {
            let stops = stops(values, around);
            stops.first().zip(stops.last()).is_some_and(|(&low, &high)| (low..=high).contains(&value))
        };
        let around = around.filter(holds_value).unwrap_or(value);
        Some(Dial::new(stops(values, around), value, around)).filter(|dial| dial.stops.len() > 1)
    }

    /// Its stops lie from 0 to `around`. Where the largest ε is asked for, its value is the one that was found.
    fn size_dial(&self, around: Option<f64>, end: Option<&Session>) -> Option<Dial> {
        let fixed = match self.spec.as_ref()?.neighbourhood()?.epsilon {
            Epsilon::Fixed(size) => Some(size),
            Epsilon::Max => None,
        };
        let at_end = end.and_then(|end| end.model(self.picked));
        let margin = if self.view.round.is_some() { self.shown() } else { at_end }
            .and_then(|(_, own)| own.margin.as_ref());
        let found = margin.map(|own| if own.shown > 0.0 { own.shown } else { own.ceiling / 2.0 });
        let value = fixed.or(found.filter(|&size| size > 0.0));

        let mut longest = around.unwrap_or(1.0);
        if let Some((run, Snapshot { margin: Some(margin), .. })) = self.shown() {
            // Where the classes overlap, the ceiling is far below any size of interest.
            let overlaps = run
                .log
                .notices
                .iter()
                .any(|own| matches!(own, Notice::NoSeparation { .. } | Notice::CeilingZero { .. }));
            let usual = if overlaps { 2.0 * margin.shown } else { CEILINGS * margin.ceiling };
            if fixed.is_none() || margin.shown > 1.01 * longest || margin.shown <= usual {
                longest = Some(usual.max(margin.shown))
                    .filter(|&size| size > 0.0 && size.is_finite())
                    .unwrap_or(1.0);
            }
        }
        let stops = (0..=SIZE_STOPS)
            .map(|stop| round_significant(longest * f64::from(stop) / f64::from(SIZE_STOPS), 3));
        Some(Dial { value, ..Dial::new(stops.collect(), value.unwrap_or(longest / CEILINGS), longest) })
    }
}

impl Dial {
    /// It runs from −`around` to `around`. That is a round number, which only grows when the weight passes it.
    pub fn of_weight(weight: f64, around: Option<f64>) -> Self {
        let wanted = (1.2 * weight.abs()).max(LEAST_WEIGHT_LIMIT);
        let power = libm::exp10(libm::log10(wanted).floor());
        let round =
            [1.0, 2.5, 5.0, 10.0].map(|factor| factor * power).into_iter().find(|&limit| limit >= wanted);
        let limit = around.filter(|&limit| weight.abs() <= limit).or(round).unwrap_or(LEAST_WEIGHT_LIMIT);
        Self::new(even(0.0, limit / f64::from(REACH), -f64::MAX, f64::MAX), weight, limit)
    }

    fn new(stops: Vec<f64>, value: f64, around: f64) -> Self {
        let distance = |stop: &usize| (stops[*stop] - value).abs();
        let stop = (0..stops.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        Self { stops, stop, value: Some(value), around }
    }
}

fn stops(values: Type, around: f64) -> Vec<f64> {
    // The unit of the second digit.
    let step = if around == 0.0 { 0.01 } else { libm::exp10(libm::log10(around.abs()).floor() - 1.0) };
    match values {
        Type::Rate if around <= 0.0 => vec![],
        Type::Rate => logarithmic(around),
        Type::Whole(low, high) => even(around, step.max(1.0), low as f64, high as f64),
        Type::Number(low, high) if high <= 1.0 => even(around, 0.01, low, high),
        Type::Number(low, high) => even(around, step, low, high),
        _ => even(around, step, f64::MIN, f64::MAX),
    }
}

fn logarithmic(around: f64) -> Vec<f64> {
    let middle = libm::log10(around).round();
    let at =
        |stop: i32| round_significant(libm::exp10(middle + f64::from(stop) / f64::from(STOPS_PER_POWER)), 2);
    let mut stops: Vec<f64> = (-POWERS * STOPS_PER_POWER..=POWERS * STOPS_PER_POWER).map(at).collect();
    stops.dedup();
    stops
}

fn even(around: f64, step: f64, low: f64, high: f64) -> Vec<f64> {
    let at = |stop: i32| round_significant(((around / step).round() + f64::from(stop)) * step, 6);
    (-REACH..=REACH).map(at).filter(|stop| (low..=high).contains(stop)).collect()
}
