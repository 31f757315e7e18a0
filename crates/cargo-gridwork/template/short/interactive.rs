use judge_kit::prelude::*;

fn play(judge: &mut Talk) -> Result<(), String> {
    let count: usize = judge.read()?;
    let reply = judge.ask(format!("? {count}"))?.to_owned();
    judge.say(format!("! {reply}"));
    Ok(())
}

fn main() {
    interactive!(play).run()
}
