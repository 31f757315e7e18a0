use super::Warning;

/// How a scanner reads, and what it has had to assume.
#[derive(Clone, Default)]
pub(crate) struct Mode {
    pub(crate) strict: bool,
    /// Whether titles and separators are refused, as they are in what a program writes.
    pub(crate) no_repairs: bool,
    pub(crate) trailing_spaces: bool,
    /// Whether the input has shown that it uses no thousands separators.
    pub(crate) has_plain_separators: bool,
    pub(crate) case: Option<usize>,
    pub(crate) warnings: Vec<Warning>,
}
