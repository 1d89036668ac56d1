//! A lesson as an assignment: its text and figures become pages to read, between its own questions.

use super::{Asked, Question};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A part of a lesson. Figures go by their names.
#[derive(Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum Block {
    Text { text: String },
    Figure { name: String, caption: String },
    Prediction { question: Question },
    Challenge { question: Question, figure: String },
}

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "AssignedLesson")]
pub struct Lesson {
    pub title: String,
    /// Their names, in the order that the questions count them.
    pub figures: Vec<String>,
    pub questions: Vec<Question>,
    /// Paragraphs that are not yet on a page.
    #[serde(skip)]
    unread: Vec<String>,
}

impl Lesson {
    pub fn new(blocks: Vec<Block>) -> Self {
        let mut lesson = Self::default();
        blocks.into_iter().for_each(|block| lesson.add(block));
        lesson.add_reading(None);
        lesson
    }

    fn add(&mut self, block: Block) {
        match block {
            Block::Text { text } => match text.strip_prefix("# ") {
                Some(headed) => {
                    let (title, rest) = headed.split_once('\n').unwrap_or((headed, ""));
                    self.title = title.into();
                    self.unread.push(rest.into());
                }
                None => self.unread.push(text),
            },
            Block::Figure { name, caption } => {
                self.unread.push(caption);
                let figure = self.index_of(name);
                self.add_reading(Some(figure));
            }
            Block::Prediction { question } => self.ask(question),
            Block::Challenge { question, figure } => {
                let figure = Some(self.index_of(figure));
                self.ask(Question { figure, ..question });
            }
        }
    }

    fn index_of(&mut self, figure: String) -> usize {
        self.figures.iter().position(|name| *name == figure).unwrap_or_else(|| {
            self.figures.push(figure);
            self.figures.len() - 1
        })
    }

    /// Whatever comes after a prediction may give its answer away.
    fn last_prediction(&self) -> Option<String> {
        let found = self.questions.iter().rfind(|question| matches!(question.asked, Asked::Choice { .. }));
        found.map(|question| question.id.clone())
    }

    fn ask(&mut self, question: Question) {
        self.add_reading(None);
        self.questions.push(Question { follows: self.last_prediction(), ..question });
    }

    fn add_reading(&mut self, figure: Option<usize>) {
        let text = without_links(std::mem::take(&mut self.unread).join("\n\n").trim());
        if !text.is_empty() || figure.is_some() {
            let (id, follows) = (format!("page-{}", self.questions.len()), self.last_prediction());
            self.questions.push(Question {
                id,
                text,
                figure,
                points: 0.0,
                follows,
                free_figure: None,
                asked: Asked::Read,
            });
        }
    }
}

/// The rest of the course is not there to be linked to, so `[words](page:…)` becomes its words.
fn without_links(text: &str) -> String {
    let Some((before, after)) = text.split_once("](page:") else { return text.into() };
    let (start, words) = before.rsplit_once('[').unwrap_or((before, ""));
    format!("{start}{words}{}", without_links(after.split_once(')').map_or("", |(_, rest)| rest)))
}
