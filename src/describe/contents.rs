//! What a link or a file tells whoever gets it.

use super::notices::distinct;
use crate::experiment::{Names, ONE_HOT};
use crate::train::Model;
use crate::words::{Words, say};

/// Each column with its labels, as in "Sex (boy, girl)". A picture's pixels count as one.
pub fn carried_columns(words: &dyn Words, names: &Names, is_picture: bool) -> Vec<String> {
    let mut columns: Vec<(String, Vec<String>)> = Vec::new();
    let mut add = |name: &str, labels: Vec<String>| match columns.iter_mut().find(|(own, _)| own == name) {
        Some((_, earlier)) => earlier.extend(labels),
        None => columns.push((name.into(), labels)),
    };
    let features = if is_picture {
        vec![words.say("contents.pixels")]
    } else {
        names.features.clone().unwrap_or_default()
    };
    for feature in &features {
        match feature.split_once(ONE_HOT) {
            Some((name, label)) => add(name, vec![label.into()]),
            None => add(feature, vec![]),
        }
    }
    if let Some(target) = &names.target {
        add(
            target,
            names
                .positive
                .iter()
                .chain(&names.negative)
                .chain(names.classes.iter().flatten())
                .cloned()
                .collect(),
        );
    }
    for reading in names.columns.iter().flatten() {
        let name = reading.name.as_ref().unwrap_or(&reading.column);
        let Some((_, labels)) = columns.iter_mut().find(|(own, _)| own == name) else { continue };
        let missing = reading.missing.as_ref().filter(|codes| !codes.is_empty());
        labels.extend(reading.order.iter().flatten().chain(&reading.blank).cloned());
        labels.extend(missing.map(|codes| say!(words, "contents.missing", codes = codes.join(", "))));
        labels.extend(
            (*name != reading.column).then(|| say!(words, "contents.inFile", column = &*reading.column)),
        );
    }
    let text = |(name, labels): (String, Vec<String>)| {
        if labels.is_empty() { name } else { format!("{name} ({})", distinct(labels).join(", ")) }
    };
    columns.into_iter().map(text).collect()
}

/// With the settings that most often tell two pieces of saved work apart.
pub fn models_in_brief(words: &dyn Words, models: &[Model]) -> String {
    let brief = |model: &Model| {
        let layers = model.hidden.iter().flatten().map(usize::to_string).collect::<Vec<_>>().join(" + ");
        let settings = [
            Some(layers).filter(|text| !text.is_empty()),
            model.learning_rate.map(|rate| format!("η = {}", words.short(rate))),
            model.neighbourhood.as_ref().map(|own| words.name("shape", &own.shape.unwrap_or_default())),
        ];
        let (kind, settings) =
            (words.name("kind", &model.kind), Vec::from_iter(settings.into_iter().flatten()));
        if settings.is_empty() { kind } else { format!("{kind} ({})", settings.join(", ")) }
    };
    distinct(models.iter().map(brief).collect::<Vec<_>>()).join("; ")
}
