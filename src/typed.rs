//! Numbers as pupils type them: with a decimal comma or point, as fractions, and with powers of ten.

const TIMES: [char; 6] = ['*', '·', '⋅', '×', 'x', '∙'];
const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];
/// Phones offer these under the digits.
const FRACTION_SIGNS: [(char, &str); 9] = [
    ('½', " 1/2"),
    ('⅓', " 1/3"),
    ('⅔', " 2/3"),
    ('¼', " 1/4"),
    ('¾', " 3/4"),
    ('⅛', " 1/8"),
    ('⅜', " 3/8"),
    ('⅝', " 5/8"),
    ('⅞', " 7/8"),
];

/// Takes a single mark for the decimal one.
pub fn number(text: &str) -> Option<f64> {
    let spelt =
        FRACTION_SIGNS.iter().fold(text.to_string(), |text, &(sign, spelt)| text.replace(sign, spelt));
    match spelt.split_once(['/', '⁄', '÷']) {
        Some((above, below)) => fraction(above, below),
        None => with_power(&plain(text)),
    }
}

/// Perhaps after a whole number, as in −1 1/2.
fn fraction(above: &str, below: &str) -> Option<f64> {
    let part = |text: &str| with_power(unbracketed(&plain(text)));
    let below = part(below).filter(|&below| below != 0.0)?;
    let mixed = above.trim().rsplit_once(char::is_whitespace).and_then(|(whole, rest)| {
        let rest = Some(rest)
            .filter(|rest| !rest.starts_with('0'))?
            .parse::<u32>()
            .ok()
            .map(f64::from)
            .filter(|&rest| rest < below)?;
        let size = f64::from(plain(whole).parse::<i32>().ok()?).abs() + rest / below;
        Some(if plain(whole).starts_with('-') { -size } else { size })
    });
    mixed.or(part(above).map(|above| above / below))
}

/// As in 1,23·10^4, 10⁻³ and 2 × 10^(−5).
fn with_power(text: &str) -> Option<f64> {
    let decimal = |text: &str| with_decimal_mark(text).or_else(|| with_thousands(text));
    let Some(start) = text.find(|sign| sign == '^' || SUPERSCRIPTS.contains(&sign)) else {
        return decimal(text);
    };
    let (front, power) = text.split_at(start);
    let lowered = |sign: char| {
        SUPERSCRIPTS
            .iter()
            .zip("0123456789-".chars())
            .find(|pair| *pair.0 == sign)
            .map_or(sign, |pair| pair.1)
    };
    let power: String = power.strip_prefix('^').unwrap_or(power).chars().map(lowered).collect();
    let power: i32 = unbracketed(&power).parse().ok()?;
    let factor = match front.strip_suffix("10")? {
        "" | "+" => 1.0,
        "-" => -1.0,
        factor => decimal(factor.strip_suffix(TIMES)?)?,
    };
    // Read as one number, it has no more rounding than if it were written out.
    format!("{factor}e{power}").parse().ok()
}

fn unbracketed(text: &str) -> &str {
    text.strip_prefix(['(', '{']).and_then(|inner| inner.strip_suffix([')', '}'])).unwrap_or(text)
}

/// What the text can mean: nothing, one number, or two if it is like 12,250 and that is not the page's decimal mark.
pub fn readings(text: &str, has_decimal_comma: bool) -> Vec<f64> {
    let other_mark = if has_decimal_comma { '.' } else { ',' };
    let text = plain(text);
    let as_thousands = with_thousands(&text).filter(|_| text.contains(other_mark));
    let mut readings: Vec<f64> = number(&text).into_iter().chain(as_thousands).collect();
    readings.dedup();
    readings
}

/// In a whole number, a mark before three digits can only group thousands.
pub fn whole_number(text: &str) -> Option<f64> {
    with_thousands(&plain(text))
        .or_else(|| number(text))
        .filter(|value| *value >= 0.0 && value.floor() == *value)
}

fn plain(text: &str) -> String {
    text.replace(char::is_whitespace, "").replace(['−', '–'], "-")
}

fn with_decimal_mark(text: &str) -> Option<f64> {
    // Rust would also read "inf" and "NaN".
    let has_digits = text.contains(|sign: char| sign.is_ascii_digit());
    text.replacen(',', ".", 1).parse().ok().filter(|_| has_digits)
}

/// Groups of three, and then perhaps decimals after the other mark.
fn with_thousands(text: &str) -> Option<f64> {
    let mark = text.chars().find(|sign| ['.', ','].contains(sign))?;
    let (whole, decimals) = text.split_once(if mark == '.' { ',' } else { '.' }).unwrap_or((text, ""));
    let are_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.strip_prefix(['+', '-']).unwrap_or(whole).split(mark);
    let first = groups.next()?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && are_digits(first)
        && groups.all(|group| group.len() == 3 && are_digits(group))
        && are_digits(decimals);
    format!("{}.{decimals}", whole.replace(mark, "")).parse().ok().filter(|_| is_grouped)
}
