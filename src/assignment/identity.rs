//! When two names are one pupil's, and two assignments one edition. Stored work depends on every digit of these.

use serde_json::{Value, json};

/// Without differences in case, spacing or commas. The name must be in Unicode's form NFKC, which every platform can
/// give, and whose tables would be a large part of the core.
pub fn plain_name(name: &str) -> String {
    let lower = name.to_lowercase();
    let parts = lower.split(|sign: char| sign.is_whitespace() || [',', '\u{feff}'].contains(&sign));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// 32-bit FNV-1a.
pub fn hash(text: &str) -> u32 {
    text.bytes().fold(2_166_136_261, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
}

/// Changes with anything that can change a right answer, but not with the wording.
pub fn edition(assignment: &Value) -> String {
    let each = |list: &str| assignment[list].as_array().into_iter().flatten();
    let unworded = |question: &Value| {
        let mut question = question.as_object().cloned().unwrap_or_default();
        question.extend([
            ("text".into(), json!("")),
            ("explanation".into(), json!("")),
            ("points".into(), json!(0)),
        ]);
        Value::Object(question)
    };
    let figures: Value = each("figures").map(|figure| json!([figure["data"], figure["models"]])).collect();
    let mut left = hash(&canonical(&json!([
        figures,
        each("questions").map(unworded).collect::<Value>(),
        assignment["ownNumbers"]
    ])));
    let mut digits = Vec::new();
    while digits.is_empty() || left > 0 {
        digits.extend(char::from_digit(left % 36, 36));
        left /= 36;
    }
    digits.into_iter().rev().collect()
}

/// JSON with its keys sorted, and its numbers as JavaScript writes them.
fn canonical(value: &Value) -> String {
    match value {
        Value::Array(list) => format!("[{}]", list.iter().map(canonical).collect::<Vec<_>>().join(",")),
        Value::Object(parts) => {
            let entries = parts.iter().map(|(key, inner)| format!("{}:{}", json!(key), canonical(inner)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
        }
        Value::Number(number) => match number.as_f64().unwrap_or_default() + 0.0 {
            large if large.abs() >= 1e21 => format!("{large:e}").replace('e', "e+"),
            small if small.abs() < 1e-6 && small != 0.0 => format!("{small:e}"),
            usual => usual.to_string(),
        },
        other => other.to_string(),
    }
}
