use super::{Expr, MAX_DEPTH, Value};
use crate::defs::Defs;

fn outcome(text: &str) -> String {
    match Expr::compile(text, &Defs::default()) {
        Ok(expr) => Value(expr.combine(&[])).to_string(),
        Err(error) => format!("{:?} {error}", error.span),
    }
}

#[test]
fn operators_bind_as_on_paper() {
    for (text, value) in [
        ("1 + 2 * 3", "7"),
        ("(1 + 2) * 3", "9"),
        ("10 - 4 - 3", "3"),
        ("7 / 2", "3.5"),
        ("8/4/2", "1"),
        ("-2 * -3 - -1", "7"),
        ("-0", "0"),
        ("1_000 + .5 + 1e2", "1100.5"),
        ("1 or 0 and 0", "1"),
        ("not 1 == 2", "1"),
        ("not 0 and 0", "0"),
        ("1 <= 1 and 2 >= 2 and 1 != 2 and 1 < 2 and 2 > 1", "1"),
        ("abs(1 - 4) + min(5, 2, 9) * max(1, 10)", "23"),
    ] {
        assert_eq!(outcome(text), value, "{text}");
    }
}

#[test]
fn nothing_that_depends_on_zero_over_zero_is_true() {
    for text in ["0/0 != 1", "not 0/0 > 1", "max(0/0, 1)", "1 and 0/0"] {
        assert_eq!(outcome(text), "undefined", "{text}");
    }
    assert_eq!([outcome("1 or 0/0"), outcome("0 and 0/0"), outcome("1/0")], ["1", "0", "inf"]);
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, error) in [
        ("", "0..0 expected a number or a measure, but the expression ends here"),
        ("(1 + 2", "6..6 expected `)`, but the expression ends here"),
        ("1 2", "2..3 expected an operator, found `2`"),
        ("1 ≥ 2", "2..5 expected an operator, found `≥`"),
        ("tick = 3", "5..6 write `==` in place of `=`"),
        ("1 && 2", "2..3 write `and` in place of `&&`"),
        ("1 < 2 < 3", "6..7 comparisons don't chain; join them with `and`"),
        ("1.2.3", "0..5 `1.2.3` is not a number"),
        ("stock(a,)", "8..9 expected a name, found `)`"),
        ("hals > 1", "0..4 unknown measure `hals`; did you mean `hauls`?"),
        ("time(a)", "0..7 write `time(station, state)`"),
        ("jobs(wrok)", "5..9 unknown phase `wrok`; did you mean `work`?"),
    ] {
        assert_eq!(outcome(text), error, "{text}");
    }
}

#[test]
fn depth_is_limited_and_length_is_not() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(outcome(&nested(MAX_DEPTH)), "1");
    for text in [nested(MAX_DEPTH + 1), "-".repeat(100_000), "not ".repeat(100_000), "abs(".repeat(100_000)] {
        assert!(outcome(&text).ends_with("the limit is 64 deep"));
    }
    assert_eq!(outcome(&vec!["1"; 100_000].join("+")), "100000");
}
