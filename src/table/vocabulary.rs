//! The words, in English, Danish and Russian, that give away what a column or a cell is.

/// Lower-case words with spaces between them.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    pub fn has(self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.split(' ').any(|word| word == text)
    }

    pub fn occur_in(self, text: &str) -> bool {
        words_of(text).iter().any(|word| self.has(word))
    }

    pub fn end(self, text: &str) -> bool {
        words_of(text).last().is_some_and(|word| self.has(word))
    }

    /// Whether a word of the text is one of these, or ends in one, as _kontantpris_ does.
    pub fn end_a_word_in(self, text: &str) -> bool {
        words_of(text).iter().any(|word| self.0.split(' ').any(|own| word.ends_with(own)))
    }

    /// What is left of a lower-case word for each of these that it begins with.
    pub fn rests_of(self, word: &str) -> impl Iterator<Item = &str> {
        self.0.split(' ').filter_map(move |own| word.strip_prefix(own))
    }
}

/// In lower case. `SalePrice` and `sale_price` are two words each.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for sign in text.chars() {
        if previous.is_lowercase() && sign.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if sign.is_alphanumeric() { sign } else { ' ' });
        previous = sign;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// A column's name without the unit after it, as in `Price (kr.)`, `Price, $` or `price_in_eur`.
pub fn without_unit(name: &str) -> String {
    let mut words = words_of(name.split(['(', '[', ',']).next().unwrap_or(name));
    while words.len() > 1 && words.last().is_some_and(|last| UNITS.has(last) || Words("in i в").has(last)) {
        words.pop();
    }
    words.join(" ")
}

pub const OUTCOMES: Words = Words(
    "target label outcome result species survived passed diagnosis churn admitted approved mål resultat udfald art \
    overlevede bestået diagnose цель метка результат исход вид выжил сдал диагноз",
);
/// These may also name the school class that a pupil is in.
pub const CLASSES: Words = Words("class klasse kategori класс");
/// What is often predicted, and as often a feature.
pub const AMOUNTS: Words =
    Words("value cost charges salary sales grade mark score quality værdi løn karakter зарплата оценка балл");
/// Danish joins these to other words, as in _eksamenskarakter_.
pub const JOINED_AMOUNTS: Words = Words("karakter værdi månedsløn årsløn timeløn");
/// Of two amounts, the one with such a word came later.
pub const FINAL: Words = Words("final exam endelig итоговая итоговый");
/// What a table of things is usually about. These count as the end of a longer word too.
pub const PRICES: Words = Words("price pris husleje цена стоимость");
/// These make a price one of many: per square metre, or in an earlier year.
pub const SIDE_PRICES: Words = Words("per pr за m2 m² kvm kvadratmeterpris original previous tidligere");
/// With two answers, these are what a price may lead to.
pub const EVENTS: Words = Words(
    "bought buy purchased purchase sold clicked returned subscribed booked accepted satisfied købt købte solgt \
    tilfreds купил куплен покупка продан продано",
);
/// These name another column's values in a different unit.
pub const CONVERSIONS: Words = Words("eur euro usd dkk kr gbp sek nok rub руб percent pct procent процент");
/// What describes a person, and is seldom predicted.
pub const BACKGROUND: Words = Words("sex gender køn пол");
/// What a form ends with, after the questions that it is about.
pub const AFTERTHOUGHTS: Words = Words(
    "comment comments remarks notes consent kommentar kommentarer bemærkning samtykke комментарий примечание согласие",
);

pub const YES: Words =
    Words("yes y true positive pass passed ja j sand sandt positiv bestået да истина сдал +");
pub const NO: Words = Words("no n not non false negative fail failed nej ikke falsk negativ нет не ложь");
/// With the Cyrillic х.
pub const TICKS: Words = Words("x х × v ✓ ✔ ☑ √ * 1");

/// These name an identifier, unless it has a few labels as a kind of thing does.
pub const IDENTIFIERS: Words = Words("id ids unnamed name navn løbenummer");
/// These name an identifier only where its values hardly repeat: as the last word, or as the whole name.
pub const SERIALS: Words = Words("no nr number nummer code kode ticket index email номер код");
pub const COUNTERS: Words = Words("# n° no. nr. row række rownames date dato timestamp tidsstempel дата");
/// What may well run 1, 2, 3, … and still be a measurement.
pub const AXES: Words =
    Words("x t year age day days week month hours time år alder dag uge måned timer tid год возраст день");

/// What may well be measured in millions.
pub const MULTITUDES: Words = Words(
    "population inhabitants gdp revenue income volume total count views users subscriptions timestamp epoch befolkning indbyggere \
    folketal antal bnp omsætning население численность ввп выручка",
);

pub const HEDGES: Words =
    Words("~ < > ≈ ca ca. cirka about approx approx. around over under omkring около примерно");
pub const UNITS: Words = Words(
    "% ° °c °f mm cm m km g mg kg t l ml dl s ms sec min h kr kr. dkk eur usd $ € m2 m² kwh km/h km/t m/s years hours \
    days år timer dage stk yes/no ja/nej 0/1 мм см м км г кг л с мин ч лет руб руб. шт да/нет",
);
/// What statistics programs write under a column's name.
pub const TYPES: Words = Words("continuous discrete string numeric nominal categorical meta ignore");
