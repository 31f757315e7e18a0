//! Each user's gain by second, as two bar charts on one scale.

use itertools::Itertools;
use judge_kit::render::{Colour, Mark};
use wireless_charge::{Schedule, Turn, User};

pub(super) const WIDTH: f64 = 400.0;

/// The room between the two charts.
const GAP: f64 = 40.0;

pub(super) fn gains(schedule: &Schedule, height: f64) -> Mark {
    let seconds = schedule.seconds();
    let halves = seconds.iter().flat_map(|second| second.turns).map(|turn| turn.halves);
    let peak = halves.max().unwrap_or(0).div_ceil(2).max(1);
    let tick = round_step(peak, 4);
    let bar = WIDTH / seconds.len() as f64;
    let top = peak.next_multiple_of(tick);
    let plot = (height - GAP) / 2.0;
    let label = |at: (f64, f64), words: String| Mark::text(at, 11.0, words).fill(Colour::GREY);

    let mut marks = Vec::new();
    for (user, base) in [(User::A, plot), (User::B, height)] {
        let y = |gain: f64| base - plot * gain / top as f64;
        let title = format!("{user}'s gain; the number in a bar is the charger");
        marks.push(Mark::text((0.0, base - plot - 11.0), 12.0, title).set("text-anchor", "start"));
        for gain in (0..=top / tick).map(|step| step * tick) {
            let level = y(gain as f64);
            let words = if top < 1_000_000 { gain.to_string() } else { format!("{gain:.1e}") };
            marks.push(Mark::line([(0.0, level), (WIDTH, level)]).stroke(Colour::RULE, 1.0));
            marks.push(label((-6.0, level), words).set("text-anchor", "end"));
        }
        let turns = seconds.iter().map(|second| second.turns[user as usize]);
        let mut left = 0.0;
        for (length, (charger, halves)) in
            turns.map(|Turn { charger, halves, .. }| (charger, halves)).dedup_with_count()
        {
            let width = length as f64 * bar;
            let level = y(halves as f64 / 2.0);
            if let Some(index) = charger {
                let edge = f64::min(0.5, width / 8.0);
                marks.push(
                    Mark::rect((left + edge, level), width - 2.0 * edge, base - level)
                        .fill(colour(user)),
                );
                if width >= 9.0 && base - level >= 14.0 {
                    marks.push(
                        label((left + width / 2.0, base - 8.0), (index + 1).to_string())
                            .fill(Colour::PAPER),
                    );
                }
            }
            left += width;
        }
        marks.push(Mark::line([(0.0, base), (WIDTH, base)]).stroke(Colour::GREY, 1.0));
    }
    for second in (0..seconds.len()).step_by(round_step(seconds.len() as u64, 6) as usize) {
        marks.push(label(((second as f64 + 0.5) * bar, height + 11.0), second.to_string()));
    }
    marks.push(label((WIDTH / 2.0, height + 28.0), "second".to_owned()));
    Mark::group(marks)
}

pub(super) fn colour(user: User) -> Colour {
    if user == User::A { Colour::BLUE } else { Colour::ORANGE }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in at most `steps`.
fn round_step(span: u64, steps: u64) -> u64 {
    let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.find(|&step| span.div_ceil(step) <= steps).unwrap_or(span)
}
