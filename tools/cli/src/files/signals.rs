//! Putting off Ctrl-C and its like while temporary files exist.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::{c_int, sighandler_t};

#[cfg(unix)]
const FATAL: &[c_int] = &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGXFSZ];
#[cfg(not(unix))]
const FATAL: &[c_int] = &[libc::SIGINT, libc::SIGTERM];

const NONE: c_int = 0;
static PENDING: AtomicI32 = AtomicI32::new(NONE);
/// Handlers belong to the whole process, so only one thread may swap them at a time.
static SWAPPING: Mutex<()> = Mutex::new(());

/// While it lives, a fatal signal waits. It takes effect when this is dropped.
pub struct Deferred {
    previous: Vec<(c_int, sighandler_t)>,
    _swapping: MutexGuard<'static, ()>,
}

extern "C" fn keep(signal: c_int) {
    PENDING.store(signal, Ordering::SeqCst);
}

fn set_handler(signal: c_int, handler: sighandler_t) -> sighandler_t {
    // SAFETY: the handler is `keep`, which only stores to an atomic, or the one that it replaced.
    unsafe { libc::signal(signal, handler) }
}

impl Deferred {
    pub fn begin() -> Self {
        let _swapping = SWAPPING.lock().unwrap_or_else(PoisonError::into_inner);
        let defer = |&signal: &c_int| {
            let previous = set_handler(signal, keep as extern "C" fn(c_int) as sighandler_t);
            // Under `nohup`, a hang-up must go on meaning nothing.
            if previous == libc::SIG_IGN {
                set_handler(signal, previous);
            }
            (signal, previous)
        };
        Self { previous: FATAL.iter().map(defer).collect(), _swapping }
    }

    pub fn is_pending(&self) -> bool {
        PENDING.load(Ordering::SeqCst) != NONE
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        for &(signal, handler) in &self.previous {
            set_handler(signal, handler);
        }
        let signal = PENDING.swap(NONE, Ordering::SeqCst);
        if signal != NONE {
            // SAFETY: it has no preconditions.
            unsafe { libc::raise(signal) };
        }
    }
}
