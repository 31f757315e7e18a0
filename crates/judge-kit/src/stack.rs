//! A stack that only the memory limit bounds, on judges that give the main thread 8 MiB.

use std::{hint::black_box, thread};

/// The most stack to ask for. It is only address space until it is used.
pub(crate) const STACK_BYTES: usize = 1920 << 20;

/// Runs `work` on a thread with nearly 2 GiB of stack.
///
/// Where address space is capped, the stack takes at most half of it: 120 MiB under a cap of 256.
/// Under a tighter cap, or if no thread is to be had, `work` runs on this thread.
///
/// ```
/// fn depth(left: u32) -> u32 {
///     if left == 0 { 0 } else { 1 + std::hint::black_box(depth(left - 1)) }
/// }
/// assert_eq!(judge_kit::with_deep_stack(|| depth(3_000_000)), 3_000_000);
/// ```
pub fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    let fits = |bytes: &usize| black_box(&mut Vec::<u8>::new()).try_reserve(2 * bytes).is_ok();
    let Some(bytes) = (0..5).map(|halvings| STACK_BYTES >> halvings).find(fits) else {
        return work();
    };
    if bytes < 128 << 20 {
        // glibc needs 128 MiB free to make a thread's heap. This one's is made now, and reused.
        let _ = thread::Builder::new().spawn(|| black_box(Box::new(0))).map(|first| first.join());
    }
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(bytes).spawn_scoped(scope, &work) {
            Ok(deep) => deep.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}
