//! Makes a bundle no less readable than a judge's limit on its size demands.

use anyhow::{Result, bail};
use gridwork_judge::parallel;
use itertools::Itertools;

use super::{
    gather::{Gathered, Gatherer},
    print::Printed,
};
use crate::show;

/// The smallest limit on a source that a well-known judge has.
const USUAL_LIMIT: usize = 50_000;

/// The first of these that stays within `limit` together with its heading, and its code: the bundle
/// that was asked for, a slim one, and one whose libraries have lost their spacing.
pub(super) fn fit(
    gatherer: &Gatherer<'_>,
    is_slim: bool,
    limit: Option<usize>,
    heading_bytes: impl Fn(&Gathered) -> usize,
) -> Result<(Gathered, String)> {
    let excess = |gathered: &Gathered, code: &str| {
        let bytes = heading_bytes(gathered) + code.len();
        let limit = limit.filter(|&limit| bytes > limit)?;
        Some(format!("{bytes} bytes, but source-limit-bytes is {limit}"))
    };
    // Gathering keeps one core busy, so a slim bundle that may be needed is made on another.
    let kinds = if !is_slim && limit.is_some() { vec![false, true] } else { vec![is_slim] };
    let mut made = parallel::map(&kinds, |&is_slim| {
        gatherer.gather(is_slim).map(|gathered| (Printed::new(&gathered.pruned), gathered))
    });

    let (mut printed, mut gathered) = made.remove(0)?;
    if let (Some(excess), Some(slim)) = (excess(&gathered, &printed.spaced()), made.pop()) {
        match slim {
            Ok(slim) => {
                show::note(format!("note: a full bundle has {excess}, so this one is slim"));
                (printed, gathered) = slim;
            }
            Err(error) => show::note(format!("note: the bundle cannot be made slim: {error:#}")),
        }
    }
    for warning in gathered.warnings.iter().unique() {
        show::note(format!("warning: {warning}"));
    }

    let mut code = printed.spaced();
    if let Some(spaced) = excess(&gathered, &code) {
        code = printed.compacted();
        if let Some(excess) = excess(&gathered, &code) {
            bail!("the bundle has {excess}");
        }
        show::note(format!("note: the bundle has {spaced}, so its libraries lose their spacing"));
    }
    if limit.is_none() && heading_bytes(&gathered) + code.len() > USUAL_LIMIT {
        show::note(format!(
            "warning: some judges take only {USUAL_LIMIT} bytes; set source-limit-bytes under \
             [package.metadata.problem], and the bundle is made to fit"
        ));
    }
    Ok((gathered, code))
}
