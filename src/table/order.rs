//! The order that answers on a scale have by their wording.

use super::number::Number;
use super::vocabulary::words_of;

/// Each scale from its lowest answer to its highest. Wordings of the same answer have a comma between them.
const SCALES: [&str; 16] = [
    "strongly disagree,completely disagree,totally disagree|disagree|somewhat disagree,slightly disagree,partly disagree|neutral,neither,neither nor,neither agree nor disagree,neither disagree nor agree,undecided|somewhat agree,slightly agree,partly agree|agree|strongly agree,completely agree,totally agree",
    "never|almost never,very rarely|rarely,seldom|sometimes,occasionally|often,frequently|very often,usually,almost always|always",
    "none|very low|low,small|medium,moderate|high,large|very high",
    "very poor,very bad|poor,bad|fair,average,ok,neutral|good|very good|excellent",
    "very dissatisfied|dissatisfied|somewhat dissatisfied|neutral,neither,neither satisfied nor dissatisfied|somewhat satisfied|satisfied|very satisfied",
    "helt uenig,stærkt uenig|meget uenig|uenig|delvist uenig,delvis uenig,overvejende uenig,lidt uenig|neutral,hverken eller,både og,hverken enig eller uenig,hverken uenig eller enig|delvist enig,delvis enig,overvejende enig,lidt enig|enig|meget enig|helt enig,stærkt enig",
    "aldrig|næsten aldrig|sjældent|nogle gange,af og til,en gang imellem|ofte,tit|meget ofte,meget tit,næsten altid|altid",
    "ingen|meget lav|lav,lille|middel,mellem|høj,stor|meget høj",
    "meget utilfreds|utilfreds|neutral,hverken eller,både og,hverken tilfreds eller utilfreds|tilfreds|meget tilfreds",
    "slet ikke|i meget lav grad|i lav grad,i mindre grad,i ringe grad|i nogen grad,hverken eller|i høj grad|i meget høj grad",
    "meget dårlig,meget dårligt|dårlig,dårligt|hverken eller,middel,nogenlunde|god,godt|meget god,meget godt",
    "полностью не согласен,совершенно не согласен|не согласен|скорее не согласен|нейтрально,ни да ни нет|скорее согласен|согласен|полностью согласен",
    "никогда|редко|иногда|часто|очень часто|всегда",
    "очень низкий|низкий|средний|высокий|очень высокий",
    "очень плохо|плохо|удовлетворительно,средне,нормально|хорошо|очень хорошо|отлично",
    "нет|скорее нет|скорее да|да",
];
/// These have no place on a scale.
const NO_ANSWERS: &str = "don t know,dont know,do not know,not sure,no opinion,not applicable,prefer not to say,no answer,\
    ved ikke,ved ikke ikke relevant,ikke relevant,ønsker ikke at svare,uoplyst,не знаю,затрудняюсь ответить,нет ответа";

pub fn is_no_answer(label: &str) -> bool {
    let label = plain(label);
    NO_ANSWERS.split(',').any(|wording| wording == label)
}

/// `Hverken/eller` and `hverken-eller.` are the same wording.
fn plain(label: &str) -> String {
    words_of(label).join(" ")
}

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
            let label = plain(label);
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
