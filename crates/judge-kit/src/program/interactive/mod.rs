//! The short form of a problem in which the solver and the judge take turns.

#[cfg(feature = "commands")]
mod commands;

use crate::Talk;

/// An [`Interactive`] program that runs `play`, named after the crate.
#[macro_export]
macro_rules! interactive {
    ($play:expr $(,)?) => {
        $crate::named!($crate::Interactive::new($play))
    };
}

/// A whole program that talks with the judge. Make it with [`interactive!`](crate::interactive!).
///
/// ```no_run
/// use judge_kit::prelude::*;
///
/// /// Guesses a number from 1 to 1000.
/// fn play(judge: &mut Talk) -> Result<(), String> {
///     let (mut low, mut high) = (1, 1000);
///     loop {
///         let guess = (low + high) / 2;
///         match judge.ask(guess)? {
///             "lower" => high = guess - 1,
///             "higher" => low = guess + 1,
///             _ => return Ok(()),
///         }
///     }
/// }
///
/// fn main() {
///     interactive!(play).run()
/// }
/// ```
///
/// With the feature `commands`, you can attach an interactor, a reference and a generator.
#[must_use]
#[allow(missing_debug_implementations)]
pub struct Interactive<F> {
    play: F,
    #[cfg(feature = "commands")]
    tools: commands::Tools,
}

impl<F: Fn(&mut Talk) -> Result<(), String>> Interactive<F> {
    #[doc(hidden)]
    pub fn new(play: F) -> Self {
        Self {
            play,
            #[cfg(feature = "commands")]
            tools: commands::Tools::default(),
        }
    }

    /// Runs `play`, and exits with status 1 if it returns an error.
    #[cfg(not(feature = "commands"))]
    pub fn run(self) {
        if let Err(reason) = crate::input::talk::converse(self.play) {
            eprintln!("error: {reason}");
            std::process::exit(1);
        }
    }
}
