//! Typed formulas: how they are read, written and differentiated.

use crate::english::English;
use crate::support::*;
use neuron_lab::describe::{FormulaReading, read_field};
use neuron_lab::formula::{Dialect, Fault, Formula, Program, in_local_marks, in_stored_marks, read};
use proptest::prelude::*;

fn at(formula: &Formula, x: f64, y: f64) -> f64 {
    formula.value(&|letter| if letter == 'x' { x } else { y })
}

fn plain(formula: &Formula) -> String {
    formula.written(Dialect::Plain(&|number| number.to_string(), ','))
}

#[test]
fn formulas_are_read_as_pupils_write_them() {
    let (x, y, e) = (3.0, -2.0, std::f64::consts::E);
    for (text, expected) in [
        ("2x", 6.0),
        ("3xy", -18.0),
        ("-x^2", -9.0),
        ("2^3^2", 512.0),
        ("0.5(x - y)²", 12.5),
        ("|y - x|", 5.0),
        ("|x||y|", 6.0),
        ("||y| - x|", 1.0),
        ("e^-y", e * e),
        ("√(x + 1)", 2.0),
        ("x − 1·y × 2", 7.0),
        ("(x + 1)(x - 1)", 8.0),
        ("f(x, y) = x / y", -1.5),
        ("X + Y", 1.0),
        ("max(x, y) + min(x, y)", 1.0),
        ("if(x <= 3, 1, 2) + if(x < 3, 10, 20)", 21.0),
        ("ln(exp(x)) + sqrt(4) + abs(y)", 7.0),
        ("sin(x)^2 + cos(x)^2", 1.0),
        ("2sigmoid(2x) - tanh(x)", 1.0),
        ("cos(pi)", -1.0),
        ("sin²x + cos^2(x)", 1.0),
        ("tan(π/4)", 1.0),
    ] {
        let formula = read(text, "xy", false).unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"));
        assert!((at(&formula, x, y) - expected).abs() < 1e-12, "{text}");
    }
}

#[test]
fn a_field_follows_the_pages_decimal_mark() {
    let (local, stored) = ("max(0,5; x)", "max(0.5, x)");
    assert_eq!(at(&read(local, "x", true).unwrap(), 0.0, 0.0), 0.5);
    assert_eq!(in_stored_marks(local, true), stored);
    assert_eq!(in_local_marks(stored, true), local);
}

#[test]
fn a_mistake_is_pointed_at() {
    for (text, wrong, said) in [
        ("2x + ", "", "is missing"),
        ("3(x + 1", "(", "never closed"),
        ("x + 1)", ")", "cannot stand here"),
        ("x + q", "q", "is not known"),
        ("x2", "2", "a product or a power"),
        ("alert(1)", "alert", "is not known"),
    ] {
        let FormulaReading::Bad { parts, message } = read_field(&English, text, "xy") else {
            panic!("{text}")
        };
        assert_eq!((parts.concat().as_str(), parts[1].as_str()), (text, wrong));
        assert!(message.contains(said), "{text}: {message}");
    }
}

#[test]
fn length_and_nesting_are_limited() {
    let fault = |text: String| read(&text, "x", false).err().map(|mistake| mistake.fault);
    assert_eq!(fault("x+".repeat(149) + "x"), None);
    assert_eq!(fault("x+".repeat(1_000_000)), Some(Fault::TooLong));
    assert_eq!(fault("(".repeat(18) + "x" + &")".repeat(18)), None);
    assert_eq!(fault("(".repeat(100) + "x" + &")".repeat(100)), Some(Fault::TooDeep));
    assert_eq!(fault("x^".repeat(100) + "x"), Some(Fault::TooDeep));
}

#[test]
fn what_is_undefined_stays_so_inside_any_function() {
    for outer in ["sigmoid(A)", "tanh(A)", "abs(A)", "sign(A)", "ln(1 + e^A)", "max(0, A)", "if(A < 0, 1, 2)"]
    {
        let formula = read(&outer.replace('A', "ln(x)"), "x", false).unwrap().stabilised();
        assert!(Program::new(['x'], None, [&formula]).at([-1.0])[0].is_nan(), "{outer}");
    }
}

#[test]
fn derivatives_are_simple_enough_to_read() {
    for (text, expected) in [
        ("x^2 - 4x + 5", "2·x − 4"),
        ("(y - x)^2 / 2", "−(y − x)"),
        ("sin(3x)", "3·cos(3·x)"),
        ("1/2x^2", "x"),
        ("x ln x", "ln(x) + 1"),
    ] {
        assert_eq!(plain(&read(text, "xy", false).unwrap().derivative('x')), expected);
    }
}

#[test]
fn at_a_kink_the_slope_is_that_of_the_first_branch() {
    for (text, expected) in
        [("max(0, 1 - x)", 0.0), ("max(1 - x, 0)", -1.0), ("min(2x, 2)", 2.0), ("|x - 1|", 0.0)]
    {
        assert_eq!(at(&read(text, "x", false).unwrap().derivative('x'), 1.0, 0.0), expected, "{text}");
    }
}

/// Texts that are defined everywhere.
fn formula() -> impl Strategy<Value = String> {
    let leaves = prop::sample::select(vec!["x", "y", "x", "2", "0.5", "1", "0", "e"]).prop_map(String::from);
    let forms = vec![
        "A + B",
        "A - (B)",
        "-(A)",
        "(A)(B)",
        "(A) / (1 + (B)^2)",
        "(A)^3",
        "(2 + sin(A))^(cos(B))",
        "e^-tanh(A)",
        "ln(1 + e^(A))",
        "√(1 + (A)²)",
        "sigmoid(A)",
        "tan(sin(A))",
        "(1/2)(A)",
        "abs(A)",
        "max(A, B)",
        "min(A, B)",
        "if(x < y, A, B)",
    ];
    leaves.prop_recursive(3, 12, 2, move |inner| {
        (prop::sample::select(forms.clone()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn derivatives_agree_with_finite_differences(text in formula(), x in -1.5..1.5, y in -1.5..1.5) {
        let formula = read(&text, "xy", false).unwrap();
        let expected = slopes(&[x, y], |place| at(&formula, place[0], place[1]));
        for own in [formula.clone(), formula.stabilised()] {
            let [dx, dy] = ['x', 'y'].map(|letter| own.derivative(letter));
            assert_close(&[at(&dx, x, y), at(&dy, x, y)], &expected, 1e-5);
            assert_close(&Program::new(['x', 'y'], None, [&dx, &dy]).at([x, y]), &expected, 1e-5);
        }
    }

    #[test]
    fn what_is_printed_is_read_as_the_same(text in formula(), x in -1.5..1.5, y in -1.5..1.5) {
        let formula = read(&text, "xy", false).unwrap();
        prop_assert_eq!(&read(&plain(&formula), "xy", false).unwrap(), &formula);
        let slope = formula.derivative('x');
        if plain(&slope).chars().count() <= 300 && !plain(&slope).contains("sign") {
            assert_close(&[at(&read(&plain(&slope), "xy", false).unwrap(), x, y)], &[at(&slope, x, y)], 1e-9);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        text in "([-+*/^()|,;.=<>√²−·xyeπ0-9 ]|max\\(|if\\(|sin|ln|\\PC){0,40}",
        has_comma: bool,
    ) {
        match read(&text, "xy", has_comma) {
            Ok(formula) => {
                formula.derivative('x').typeset(&English);
                prop_assert_eq!(read(&in_stored_marks(&text, has_comma), "xy", false).unwrap(), formula);
            }
            Err(mistake) => prop_assert!(mistake.place.start <= mistake.place.end && mistake.place.end <= text.chars().count()),
        }
    }
}
