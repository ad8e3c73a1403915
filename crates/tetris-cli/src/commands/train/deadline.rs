//! Ending work that `--time` has no room for.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use tetris_sim::Monitor;

/// Does `work`, stopping `monitor` if that takes longer than `limit`. Also says whether it did.
pub(super) fn within<T>(
    limit: Option<Duration>,
    monitor: &Monitor,
    work: impl FnOnce() -> T,
) -> (T, bool) {
    let (done, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let timer = scope.spawn(move || {
            let waited = finished.recv_timeout(limit.unwrap_or(Duration::MAX));
            let is_late = waited == Err(RecvTimeoutError::Timeout);
            if is_late {
                monitor.stop();
            }
            is_late
        });
        let result = work();
        drop(done);
        (result, timer.join().unwrap_or(false))
    })
}
