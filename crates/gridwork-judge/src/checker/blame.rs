//! Whose fault a rejection is.
//!
//! testlib's statuses for a wrong output, 1 and 2, are also those of a runtime whose script is
//! missing or broken. So one rule holds for checkers and interactors: **a rejection counts only if
//! the solution's output can have caused it.** It cannot have, if a checker also rejects the
//! answer, if an interactor had not read any of it, or if the error is not one of bad data.

/// Parts of the errors that reading or asserting on bad data raises, in Python, Java and JavaScript.
const OF_BAD_DATA: &str = "Assertion Value Unicode Decode Format Mismatch EOF NoSuchElement NullPointer \
    Index Key Overflow ZeroDivision Arithmetic Pipe Runtime Illegal Answer Presentation";

/// The name and the text of the last error in `stderr` that is reported as `NameError: ...` is.
pub(super) fn uncaught_error(stderr: &str) -> Option<(&str, &str)> {
    stderr.lines().rev().find_map(|line| {
        let in_thread = line.strip_prefix("Exception in thread \"");
        let line = in_thread.and_then(|rest| rest.split_once("\" ")).map_or(line, |(_, rest)| rest);
        let (path, text) = line.split_once(':').unwrap_or((line, ""));
        let name = path.rsplit('.').next()?;
        // A bare `Error` or `Exception` is raised by hand.
        let kind = name.strip_suffix("Error").or(name.strip_suffix("Exception"))?;
        (!kind.is_empty() && !path.contains(' ')).then_some((kind, text))
    })
}

/// Whether `stderr` reports an error that no output can be blamed for.
pub(super) fn is_own_error(stderr: &str) -> bool {
    uncaught_error(stderr).is_some_and(|(kind, text)| {
        // What JavaScript says of a line that is not there.
        let is_missing = text.contains("Cannot read properties of undefined");
        !is_missing && !OF_BAD_DATA.split(' ').any(|part| kind.contains(part))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_errors_of_bad_data_are_blamed_on_the_output() {
        for (stderr, is_own) in [
            ("Traceback (most recent call last):\n  File \"c.py\"\nNameError: name 'x'", true),
            ("TypeError: can only concatenate str", true),
            ("  File \"c.py\", line 1\nIndentationError: unexpected indent", true),
            ("ValueError: x\n\nDuring handling of the above exception\n\nAttributeError: y", true),
            ("Exception in thread \"main\" java.io.FileNotFoundException: a\n    at C.main", true),
            ("ReferenceError: x is not defined\n    at c.js:1\n\nNode.js v20", true),
            ("ValueError: invalid literal for int() with base 10: 'NameError'", false),
            ("AssertionError", false),
            ("Exception: the sum is wrong", false),
            ("Exception in thread \"main\" java.util.InputMismatchException\n    at C.main", false),
            ("TypeError: Cannot read properties of undefined (reading 'split')", false),
            ("wrong answer expected 3, found NameError: x", false),
            ("Presentation Error", false),
        ] {
            assert_eq!(is_own_error(stderr), is_own, "{stderr}");
        }
    }
}
