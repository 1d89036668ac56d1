//! When two names are one pupil's. Stored work depends on every digit of [`plain_name`] and [`hash`].

/// Of the letters of a name, this share stays as it is when its spelling is corrected.
const SPELLING: f64 = 0.75;

/// Without differences in case, spacing or commas. The name must be in Unicode's form NFKC, which every platform can
/// give, and whose tables would be a large part of the core.
pub fn plain_name(name: &str) -> String {
    let lower = name.to_lowercase();
    let parts = lower.split(|sign: char| sign.is_whitespace() || [',', '\u{feff}'].contains(&sign));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The words of a plain name in sorted order, since some write the family name first.
pub(super) fn words_of(plain: &str) -> Vec<&str> {
    let mut words: Vec<&str> = plain.split_whitespace().collect();
    words.sort_unstable();
    words
}

/// Whether one plain name can be a correction of the other: it has more words, or is spelt nearly alike.
pub(super) fn are_alike(one: &str, other: &str) -> bool {
    let is_within =
        |part: &str, whole: &str| words_of(part).iter().all(|word| words_of(whole).contains(word));
    is_within(one, other) || is_within(other, one) || strsim::normalized_levenshtein(one, other) >= SPELLING
}

/// 32-bit FNV-1a.
pub fn hash(text: &str) -> u32 {
    text.bytes().fold(2_166_136_261, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
}
