//! The order that answers on a scale have by their wording.

use super::cell::folded;
use super::number::Number;

/// Each scale from its lowest answer to its highest. Wordings of the same answer have a comma between them.
const SCALES: [&str; 12] = [
    "strongly disagree|disagree|somewhat disagree|neutral,neither agree nor disagree,undecided|somewhat agree|agree|strongly agree",
    "never|rarely,seldom|sometimes|often|very often,usually|always",
    "none|very low|low,small|medium,moderate|high,large|very high",
    "very poor,very bad|poor,bad|fair,average,ok|good|very good|excellent",
    "very dissatisfied|dissatisfied|neutral|satisfied|very satisfied",
    "helt uenig,meget uenig|uenig|delvist uenig|neutral,hverken eller,hverken enig eller uenig|delvist enig|enig|helt enig,meget enig",
    "aldrig|sjældent|nogle gange,af og til|ofte|meget ofte|altid",
    "ingen|meget lav|lav,lille|middel,mellem|høj,stor|meget høj",
    "meget utilfreds|utilfreds|neutral,hverken eller|tilfreds|meget tilfreds",
    "полностью не согласен,совершенно не согласен|не согласен|скорее не согласен|нейтрально|скорее согласен|согласен|полностью согласен",
    "никогда|редко|иногда|часто|очень часто|всегда",
    "очень низкий|низкий|средний|высокий|очень высокий",
];

/// The labels from lowest to highest, if they are all on one scale or are all ranges such as `2.0-2.9`.
pub fn known_order(labels: &[String]) -> Option<Vec<String>> {
    let sorted_by = |rank: &dyn Fn(&str) -> Option<f64>| {
        let mut ranked: Vec<(f64, &String)> =
            labels.iter().map(|label| Some((rank(label)?, label))).collect::<Option<_>>()?;
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(ranked.into_iter().map(|(_, label)| label.clone()).collect())
    };
    let on_scale = |scale: &str| {
        sorted_by(&|label| {
            let label = folded(label);
            let step = scale.split('|').position(|step| step.split(',').any(|wording| wording == label))?;
            Some(step as f64)
        })
    };
    SCALES.into_iter().find_map(on_scale).or_else(|| sorted_by(&start_of_range))
}

/// Of `18–25`, `3+`, `<18` or a plain number.
fn start_of_range(label: &str) -> Option<f64> {
    let bare = label.trim_matches(['<', '>', '≤', '≥', '+', ' ']);
    let ends: Vec<Number> =
        bare.split(['-', '–']).map(|end| Number::parse(end.trim())).collect::<Option<_>>()?;
    let start = ends[0].smallest();
    (ends.len() <= 2).then_some(if label.starts_with(['<', '≤']) { start.next_down() } else { start })
}
