use judge_kit::cli::Flags;
use knights_fen::{Judge, KnightsFen};

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// Whose format, limit and wording apply
    #[arg(long, value_enum, default_value_t = JudgeName::Uva)]
    judge: JudgeName,
    /// Replace the judge's move limit; from 39 up, every board gets its exact distance
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum JudgeName {
    /// UVa and Kattis: up to 10 moves, answered in a sentence
    Uva,
    /// SCOI2005 on Luogu: up to 15 moves, answered with a number
    Scoi,
}

impl Rules {
    fn settings(&self) -> (Judge, usize) {
        let judge = match self.judge {
            JudgeName::Uva => Judge::Uva,
            JudgeName::Scoi => Judge::Scoi,
        };
        (judge, self.max_moves.unwrap_or(judge.max_moves()))
    }
}

impl Flags<KnightsFen> for Rules {
    fn problem(&self) -> KnightsFen {
        let (judge, max_moves) = self.settings();
        KnightsFen::with_max_moves(judge, max_moves)
    }

    fn expression(&self) -> String {
        let (judge, max_moves) = self.settings();
        format!(
            "knights_fen::KnightsFen::with_max_moves(knights_fen::Judge::{judge:?}, {max_moves})"
        )
    }
}
