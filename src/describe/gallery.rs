//! Where the points are pictures: a page of them with the picked model's answers, and the weights as pictures.

use super::Describer;
use crate::data::{Target, Task};
use crate::words::say;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const PAGE: usize = 40;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Browsing {
    /// Whether the test pictures are shown. By default they are, unless a training picture is picked.
    pub test: Option<bool>,
    pub mistakes: bool,
    pub page: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Gallery {
    /// Left out where there are no test pictures.
    pub test: Option<bool>,
    pub tiles: Vec<GalleryTile>,
    /// They fill the page up, so that the slider below stays put while the mistakes come and go.
    pub blanks: usize,
    pub page: usize,
    pub pages: usize,
    pub summary: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GalleryTile {
    pub row: usize,
    pub title: String,
    pub answer: String,
    /// Given where the answer is wrong.
    pub target: Option<String>,
    pub is_picked: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct WeightPictures {
    /// Each neuron of the first layer: its name, a description, and its weight on each pixel as training sees it.
    pub neurons: Vec<(String, String, Vec<f64>)>,
    /// The size of a weight that gets the full colour.
    pub full: f64,
}

impl Describer<'_> {
    pub fn gallery(&self, browsing: &Browsing) -> Gallery {
        let (words, picked) = (self.words, self.experiment.picked_point(self.view));
        let has_test = !self.experiment.test().is_empty();
        let test = has_test && browsing.test.or(picked.map(|own| own.test)).unwrap_or(true);
        let points = if test { self.experiment.test() } else { self.data() };
        let given = self.shown().map(|(_, shown)| if test { &shown.test_answers } else { &shown.answers });
        // While new data is being trained on, the answers are still for the old.
        let answers = given.filter(|answers| answers.len() == points.len());
        let judged = answers.filter(|_| self.task() != Task::Number);
        let is_wrong = |row: usize| judged.is_some_and(|answers| answers[row] != points.target(row));
        let tile = |&row: &usize| {
            let target = self.target_text(points.target(row));
            let answer = answers.map(|answers| match answers[row] {
                Target::Number(number) => words.digits(number, 3),
                class => self.target_text(class),
            });
            let key = if answer.is_some() { "gallery.answered" } else { "gallery.picture" };
            let answer = answer.unwrap_or("…".into());
            GalleryTile {
                row,
                title: say!(words, key, number = row + 1, target = &*target, answer = &*answer),
                answer,
                target: is_wrong(row).then_some(target),
                is_picked: picked.is_some_and(|own| own.test == test && own.row == row),
            }
        };
        let rows: Vec<usize> = (0..points.len()).filter(|&row| !browsing.mistakes || is_wrong(row)).collect();
        let pages = rows.len().div_ceil(PAGE).max(1);
        let page = browsing.page.min(pages - 1);
        let tiles: Vec<GalleryTile> = rows.iter().skip(page * PAGE).take(PAGE).map(tile).collect();
        let wrong = (0..points.len()).filter(|&row| is_wrong(row)).count();
        let key = match judged {
            None => "gallery.count",
            Some(_) if test => "gallery.wrongInTest",
            Some(_) => "gallery.wrong",
        };
        let summary = say!(words, key, wrong = wrong, count = points.len());
        Gallery {
            test: has_test.then_some(test),
            blanks: PAGE.min(points.len()) - tiles.len(),
            tiles,
            page,
            pages,
            summary,
        }
    }

    pub fn weight_pictures(&self) -> Option<WeightPictures> {
        let scaled = &self.shown()?.1.scaled;
        let (first, pixels) = (scaled.architecture.layers[0], scaled.architecture.features);
        let rows = scaled.weights[first.matrix()].chunks(first.inputs).map(|row| &row[..pixels]);
        // All share one scale, so that a neuron which hardly matters looks pale. A few extreme weights are cut off.
        let mut sizes: Vec<f64> = rows.clone().flatten().map(|weight| weight.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        let full = sizes.get(sizes.len() * 995 / 1000).copied().filter(|&size| size > 0.0).unwrap_or(1.0);
        let classes =
            (scaled.architecture.hidden().is_empty() && self.has_many_classes()).then(|| self.class_names());
        let neuron = |(index, own): (usize, &[f64])| {
            let name = classes
                .as_ref()
                .and_then(|names| names.get(index).cloned())
                .unwrap_or((index + 1).to_string());
            let extreme =
                |pick: fn(f64, f64) -> f64| self.words.digits(own.iter().copied().fold(f64::NAN, pick), 2);
            let about = say!(
                self.words,
                "pictures.neuron",
                name = &*name,
                low = extreme(f64::min),
                high = extreme(f64::max)
            );
            (name, about, own.to_vec())
        };
        Some(WeightPictures { neurons: rows.enumerate().map(neuron).collect(), full })
    }
}
