//! The files that a class has handed in for one assignment: which are marked, and which need a remark.

use crate::words::{Words, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// What tells one hand-in from another.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "PaperHead")]
pub struct Paper {
    pub file: String,
    pub id: String,
    /// The name, as [`super::plain_name`] gives it.
    pub pupil: String,
    pub saved_at: u64,
    pub edition: String,
}

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "SortedPapers")]
pub struct Sorted {
    /// Their places in the pile.
    pub marked: Vec<usize>,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Remark {
    pub file: String,
    pub text: String,
}

/// Of one pupil's files the latest is marked. Anything doubtful is marked too, and remarked on.
pub fn sort_out(words: &dyn Words, edition: &str, pile: &[Paper]) -> Sorted {
    let mut order: Vec<usize> = (0..pile.len()).collect();
    order.sort_by_key(|&index| (Reverse(pile[index].saved_at), pile[index].file.len()));
    let mut sorted = Sorted::default();
    for index in order {
        let paper = &pile[index];
        let marked = |is_it: &dyn Fn(&Paper) -> bool| {
            sorted.marked.iter().map(|&other| &pile[other]).rfind(|other| is_it(other))
        };
        let about = |key: &str, other: &Paper| say!(words, key, file = &*other.file);
        let texts = match marked(&|other| (&other.id, &other.pupil) == (&paper.id, &paper.pupil)) {
            Some(later) => vec![about(
                if later.saved_at == paper.saved_at { "file.duplicate" } else { "file.older" },
                later,
            )],
            None => {
                let namesake =
                    marked(&|other| other.pupil == paper.pupil).map(|other| about("file.sameName", other));
                let twin = marked(&|other| other.id == paper.id).map(|other| about("file.copied", other));
                sorted.marked.push(index);
                namesake
                    .into_iter()
                    .chain(twin)
                    .chain((paper.edition != edition).then(|| words.say("file.otherEdition")))
                    .collect()
            }
        };
        sorted.remarks.extend(texts.into_iter().map(|text| Remark { file: paper.file.clone(), text }));
    }
    sorted
}
