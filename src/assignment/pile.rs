//! The files that a class has handed in for one assignment: a row for each pupil, and remarks on what is doubtful.

use super::identity::are_alike;
use super::notebook::source_of;
use super::{Answer, Asked, Assignment, HandIn, Question, Typed, hash};
use crate::words::{Words, first_of, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MOST_NAMED_FILES: usize = 6;

/// Where the teacher has joined or parted rows: for each of their [`Row::sheets`], a label that only its own row has.
pub type Labels = BTreeMap<String, String>;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "ClassRow")]
pub struct Row {
    /// Their places in the pile, the latest first.
    pub files: Vec<usize>,
    pub sheets: Vec<String>,
    /// By the id of their question.
    pub answers: BTreeMap<String, Counted>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "CountedAnswer")]
pub struct Counted {
    /// The one that holds it.
    pub file: usize,
    /// What decides its numbers.
    pub numbers: String,
    /// What the teacher's own points are stored under. They belong to this answer, and not to one that comes later.
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Remark {
    pub file: String,
    pub text: String,
}

fn sheet_of(file: &HandIn) -> String {
    format!("{} {}", file.id, file.pupil)
}

pub fn rows(assignment: &Assignment, pile: &[HandIn], labels: &Labels) -> Vec<Row> {
    let row = |mut files: Vec<usize>| {
        files.sort_by_key(|&file| (Reverse(pile[file].saved_at), &pile[file].id));
        let own: Vec<&HandIn> = files.iter().map(|&file| &pile[file]).collect();
        let counted = |question: &Question| {
            let source = source_of(question, &own).unwrap_or(0);
            let print = |file: &HandIn| fingerprint(question, file.answers.get(&question.id));
            let holders = own.iter().filter(|file| print(file) == print(own[source]));
            let keys = holders.map(|file| format!("{} {} {}", sheet_of(file), question.id, print(file)));
            let numbers = own[source].numbers_for(&question.id).into();
            (question.id.clone(), Counted { file: files[source], numbers, keys: keys.collect() })
        };
        let answers = assignment.questions.iter().map(counted).collect();
        Row { sheets: crate::describe::distinct(own.iter().map(|file| sheet_of(file))), files, answers }
    };
    pupils(pile, labels).into_iter().map(row).collect()
}

/// The files, pupil by pupil.
fn pupils(pile: &[HandIn], labels: &Labels) -> Vec<Vec<usize>> {
    let label: Vec<Option<&String>> = pile.iter().map(|file| labels.get(&sheet_of(file))).collect();
    let mut order: Vec<usize> = (0..pile.len()).collect();
    order.sort_by_cached_key(|&file| sheet_of(&pile[file]));
    let pairs = order.iter().enumerate().flat_map(|(i, &a)| order[..i].iter().map(move |&b| (a, b)));
    let mut ties: Vec<(usize, usize)> = pairs
        .filter(|&(a, b)| (label[a].is_some() && label[a] == label[b]) || pile[a].is_same_pupil(&pile[b]))
        .collect();
    // Where a new file could go to two rows that were parted, its sheet counts for more than its name.
    ties.sort_by_key(|&(a, b)| pile[a].id != pile[b].id);

    let mut group: Vec<usize> = (0..pile.len()).collect();
    for (a, b) in ties {
        let [from, to] = [group[a], group[b]];
        let label_of =
            |own: usize| (0..pile.len()).filter(|&file| group[file] == own).find_map(|file| label[file]);
        if label_of(from).zip(label_of(to)).is_none_or(|(one, other)| one == other) {
            group.iter_mut().filter(|own| **own == from).for_each(|own| *own = to);
        }
    }
    let mut pupils: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    group.into_iter().enumerate().for_each(|(file, own)| pupils.entry(own).or_default().push(file));
    pupils.into_values().collect()
}

/// Stored points depend on every letter of it.
fn fingerprint(question: &Question, answer: Option<&Answer>) -> String {
    let Some(answer) = answer else { return "undefined".into() };
    match &answer.value {
        Some(Typed::Field(text)) if !text.is_empty() && !matches!(question.asked, Asked::Choice { .. }) => {
            hash(text).to_string()
        }
        _ => answer.changed_at.to_string(),
    }
}

/// What the teacher should know about the files, whose `names` these are. The weightiest come first.
pub fn remarks(
    words: &dyn Words,
    assignment: &Assignment,
    (pile, names): (&[HandIn], &[String]),
    rows: &[Row],
    labels: &Labels,
) -> Vec<Remark> {
    let mut found: Vec<(usize, usize, String)> = Vec::new();
    for row in rows {
        let (latest, own) = (row.files[0], &pile[row.files[0]]);
        let is_decided = row.sheets.iter().all(|sheet| labels.contains_key(sheet));
        let is_twin = |other: &&Row| other.files[0] != latest && pile[other.files[0]].id == own.id;
        let worked = assignment.questions.iter().filter(|question| assignment.moves_points_of(question));
        let borrowed = worked
            .map(|question| &row.answers[&question.id].numbers)
            .find(|name| !are_alike(name, &own.pupil));
        let revision = own.assignment.revision;
        let texts = [
            (revision > assignment.revision).then(|| words.say("file.newerRevision")),
            (rows.iter().find(is_twin).filter(|_| !is_decided))
                .map(|twin| say!(words, "file.copied", file = &*names[twin.files[0]])),
            borrowed.map(|name| say!(words, "file.otherNumbers", name = &**name)),
            (row.sheets.len() > 1 && !is_decided).then(|| words.say("file.joined")),
            (revision < assignment.revision).then(|| words.say("file.earlierRevision")),
        ];
        found
            .extend(texts.into_iter().enumerate().filter_map(|(weight, text)| Some((weight, latest, text?))));
    }
    found.sort_by_key(|&(weight, file, _)| (weight, &names[file]));
    found.into_iter().map(|(_, file, text)| Remark { file: names[file].clone(), text }).collect()
}

/// Equal remarks as one, which names the first of their files.
pub fn grouped(remarks: &[Remark]) -> Vec<Remark> {
    let about = |text: String| {
        let files: Vec<String> =
            remarks.iter().filter(|own| own.text == text).map(|own| own.file.clone()).collect();
        let count =
            if files.len() > MOST_NAMED_FILES { format!(" ({})", files.len()) } else { String::new() };
        Remark { file: first_of(MOST_NAMED_FILES, files).join(", ") + &count, text }
    };
    crate::describe::distinct(remarks.iter().map(|own| own.text.clone())).into_iter().map(about).collect()
}
