//! The words, in English, Danish and Russian, that give away what a column or a cell is.

/// Lower-case words with spaces between them.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    pub fn has(self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.split(' ').any(|word| word == text)
    }

    pub fn occur_in(self, text: &str) -> bool {
        words_of(text).any(|word| self.has(word))
    }

    pub fn end(self, text: &str) -> bool {
        words_of(text).next_back().is_some_and(|word| self.has(word))
    }
}

fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub const OUTCOMES: Words = Words(
    "target label outcome result species survived passed diagnosis churn admitted approved mål resultat udfald art \
    overlevede bestået diagnose цель метка результат исход вид выжил сдал диагноз",
);
/// These may also name the school class that a pupil is in.
pub const CLASSES: Words = Words("class klasse kategori класс");
/// What is often predicted, and as often a feature.
pub const AMOUNTS: Words = Words(
    "price saleprice value cost charges salary sales grade mark quality pris salgspris værdi løn karakter цена \
    стоимость зарплата оценка",
);
/// What describes a person, and is seldom predicted.
pub const BACKGROUND: Words = Words("sex gender køn пол");

pub const YES: Words =
    Words("yes y true positive pass passed ja j sand sandt positiv bestået да истина сдал +");
pub const NO: Words = Words("no n not non false negative fail failed nej ikke falsk negativ нет не ложь");
/// With the Cyrillic х.
pub const TICKS: Words = Words("x х × v ✓ ✔ ☑ √ * 1");

pub const IDENTIFIERS: Words =
    Words("id ids unnamed name navn fornavn efternavn elevnummer elevnr løbenummer cpr имя фамилия фио");
/// These name an identifier only where its values hardly repeat: as the last word, or as the whole name.
pub const SERIALS: Words = Words("no nr number nummer code kode ticket index email номер код");
pub const COUNTERS: Words = Words(
    "# n° no. nr. row række rownames date dato timestamp tidsstempel elev student respondent participant phone \
    telefon дата ученик телефон",
);
/// What may well run 1, 2, 3, … and still be a measurement.
pub const AXES: Words =
    Words("x t year age day days week month hours time år alder dag uge måned timer tid год возраст день");

pub const HEDGES: Words =
    Words("~ < > ≈ ca ca. cirka about approx approx. around over under omkring около примерно");
pub const UNITS: Words = Words(
    "% ° °c °f mm cm m km g mg kg t l ml dl s ms sec min h kr kr. dkk eur usd $ € m2 m² kwh km/h km/t m/s years hours \
    days år timer dage stk yes/no ja/nej 0/1 мм см м км г кг л с мин ч лет руб руб. шт да/нет",
);
/// What statistics programs write under a column's name.
pub const TYPES: Words = Words("continuous discrete string numeric nominal categorical meta ignore");
