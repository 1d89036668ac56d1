//! Whether a column says who somebody is, by its name or by its cells.

use super::cell::Cell;
use super::column::Column;
use super::vocabulary::{MULTITUDES, NO, Words, YES, words_of};

/// These also begin longer words, such as _elevnummer_ and _ученика_.
const PEOPLE: Words = Words(
    "pupil student child patient customer client employee teacher tutor coach friend player runner athlete user member participant \
    respondent person passenger candidate applicant elev studerende studie barn kunde medarbejder lærer spiller løber \
    bruger medlem deltager ученик ученица учащи студент пациент клиент сотрудник учитель игрок участник респондент",
);
const NAMES: Words = Words("name names navn navne имя");
/// With a word for a name, these do not make it the name of a thing.
const BEFORE_A_NAME: Words = Words(
    "first last full given family middle sur fore nick your what is please enter write the and of s for efter fulde \
    fuldt kalde dit hvad er skriv og på ваше твоё твое полное",
);
const ALWAYS_PERSONAL: Words = Words(
    "surname initials gamertag alias bib startnr startnummer ник никнейм login unilogin cpr ssn passport initialer hedder fornavn efternavn фамилия отчество фио зовут \
    логин снилс инн паспорт",
);
const WHO: Words = Words("who hvem кто id uid");
const ADDRESSES: Words = Words("address adresse адрес");
const NUMBERS: Words = Words("id no nr number nummer code kode номер код");
/// These also name a make of phone, or the hours spent on one.
const PHONES: Words = Words("phone tel mobil cell contact tlf kontakt тел контакт");

/// Common in English, Danish and Russian.
const GIVEN_NAMES: Words = Words(
    "adam agnes ahmed albert alberte alex alexander alfred ali alice alma amalie amelia anders andreas andrew ann \
    anna anne anton arthur asger asta astrid august ava ben benjamin bo bob camilla carl caroline cecilie charlie \
    charlotte chloe chris christian clara daniel david dave elias elizabeth ella ellen emil emilie emily emma erik \
    esther ethan eva fatima frederik freja frida george grace gustav hannah hans harry helle henrik henry ida \
    isabella jack jacob jakob james jane jens jesper jessica joe john jonas josefine joseph julia julie karen karl \
    karla kasper kate katrine kirsten lars lasse laura leo liam lily line lisa liva louise luca lucas lucy lærke mads \
    magnus maja malthe marcus maria marie mark martin mary mathias mathilde matthew max mette mia michael mike mikkel \
    mohammed morten nanna niels nikolaj noah nora ole oliver olivia oscar paul per peter rasmus robert sam sara sarah \
    sebastian signe simon sofia sofie sophia sophie susan søren thomas tobias tom valdemar victor victoria viggo \
    william zoe александр александра алексей алина алиса анастасия андрей анна аня артём артем вася вера виктор \
    виктория владимир даниил дарья даша дима дмитрий евгений егор екатерина елена елизавета иван игорь илья ирина \
    катя кирилл коля ксения максим марина мария маша миша михаил настя наталья никита николай олег ольга оля павел \
    петя пётр петр полина роман саша светлана сергей софия софья татьяна юлия",
);
const TITLES: Words = Words("mr mrs ms miss dr hr fru frk");
const SURNAME_ENDINGS: [&str; 9] = ["sen", "son", "gaard", "ов", "ова", "ев", "ева", "ин", "ина"];

pub fn identifies_people(column: &Column) -> bool {
    let survey = &column.survey;
    let is_yes_or_no = survey.labels.iter().any(|label| YES.has(label) || NO.has(label));
    let is_flag =
        survey.distinct <= 2 && (is_yes_or_no || survey.labels.iter().all(|label| label.len() == 1));
    !is_flag && (holds_names(column) || holds_contacts(column) || is_named_after_people(column))
}

/// Whether the cells are what people are called.
pub fn holds_names(column: &Column) -> bool {
    let labels = &column.survey.labels;
    if column.survey.texts <= column.survey.numbers {
        return false;
    }
    let count = |fits: fn(&str) -> bool| labels.iter().filter(|label| fits(label)).count();
    let has_given_name = |label: &str| label.split(' ').count() <= 4 && GIVEN_NAMES.occur_in(label);
    let has_surname = |label: &str| {
        let is_surname = |word: &str| SURNAME_ENDINGS.iter().any(|ending| word.ends_with(ending));
        label.split([' ', ',']).any(|word| word.starts_with(char::is_uppercase) && is_surname(word))
    };
    let has_title = |label: &str| matches!(&words_of(label)[..], [title, _, ..] if TITLES.has(title));
    // Such as "Pupil A" or "Elev 12".
    let is_pseudonym =
        |label: &str| matches!(&words_of(label)[..], [who, mark] if PEOPLE.has(who) && mark.len() <= 3);
    is_name_of_person(&words_of(&column.reading.column))
        || (count(has_given_name) > 1 && 3 * count(has_given_name) >= labels.len())
        || (labels.len() > 3 && 3 * count(has_surname) > 2 * labels.len())
        || count(is_pseudonym) == labels.len()
        || 2 * count(has_title) > labels.len()
}

/// Mail addresses, or phone and personal numbers.
pub fn holds_contacts(column: &Column) -> bool {
    let words = words_of(&column.reading.column);
    let is_phone_column = words.iter().any(|word| PHONES.rests_of(word).next().is_some())
        && !MULTITUDES.occur_in(&column.reading.column);
    let is_contact = |label: &&String| {
        let digits = label.chars().filter(char::is_ascii_digit).count();
        let is_dialled = label.chars().all(|sign| sign.is_ascii_digit() || "+-() ".contains(sign));
        let is_quantity = Cell::typed(label).number().is_some() && !label.starts_with('+');
        // 2026-03-02 is a date, and 1000-2000 a range.
        let is_span = (8..=9).contains(&digits) && label.contains('-');
        let is_mail = label.split_once('@').is_some_and(|(_, host)| host.contains('.'));
        let is_personal = digits >= 8 && !is_quantity && !is_span && !label.contains("000");
        is_mail || (is_dialled && (is_personal || (digits >= 6 && is_phone_column)))
    };
    2 * column.survey.labels.iter().filter(is_contact).count() > column.survey.labels.len()
}

fn is_named_after_people(column: &Column) -> bool {
    let words = words_of(&column.reading.column);
    let is_person = |word: &String| PEOPLE.rests_of(word).next().is_some();
    let is_numbered = |word: &String| PEOPLE.rests_of(word).any(|rest| NUMBERS.has(rest));
    let says_who = match &words[..] {
        [word] => PEOPLE.has(word) || WHO.has(word) || is_numbered(word),
        // "Student number" and "Номер ученика", but not "Number of students".
        [.., person, number] if is_person(person) => NUMBERS.has(number),
        [.., call, you] if call == "call" && you == "you" => true,
        [_, friend] if friend == "friend" => true,
        [number, person] => is_person(person) && !number.is_ascii() && NUMBERS.has(number),
        _ => false,
    };
    let is_address = column.survey.distinct > 2 && ADDRESSES.end(&column.reading.column);
    !column.survey.has_fractions
        && (says_who || is_address || words.iter().any(|word| is_always_personal(word)))
}

fn is_always_personal(word: &str) -> bool {
    ALWAYS_PERSONAL.rests_of(word).any(|rest| rest.is_empty() || NUMBERS.has(rest))
}

/// _Name_, _Your full name_ and _Elevnavn_ are, and _Species name_ is not.
fn is_name_of_person(words: &[String]) -> bool {
    let is_compound = |word: &String| {
        let rests = PEOPLE.rests_of(word).chain(BEFORE_A_NAME.rests_of(word));
        rests.map(|rest| rest.strip_prefix('s').unwrap_or(rest)).any(|rest| NAMES.has(rest))
    };
    let is_person = |word: &String| PEOPLE.rests_of(word).next().is_some();
    let is_unqualified = words.iter().all(|word| NAMES.has(word) || BEFORE_A_NAME.has(word));
    words.iter().any(is_compound)
        || (words.iter().any(|word| NAMES.has(word)) && (is_unqualified || words.iter().any(is_person)))
}
