//! Lets long computations pause, so that a page never freezes.
//!
//! Long work is an ordinary `async fn` that calls [`spend`] as it goes. A [`Job`] runs it a slice
//! at a time; [`finish`] runs it to the end. Pausing never changes a result.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Work between pauses, counted roughly in multiplications: well under a millisecond.
const SLICE: usize = 200_000;

#[derive(Clone, Copy)]
struct Status {
    progress: f64,
    /// The stretch of the whole job that the running part stands for: its start and length.
    stretch: (f64, f64),
    stopping: bool,
}

const FRESH: Status = Status { progress: 0.0, stretch: (0.0, 1.0), stopping: false };

thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
    static STATUS: Cell<Status> = const { Cell::new(FRESH) };
}

/// An `async fn` is compiled anew in each crate that awaits it, and with that crate's settings. Work that is handed out
/// behind a pointer is compiled once, here.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Counts `cost` multiplications of work, and pauses if the slice is used up.
#[inline(always)]
pub fn spend(cost: usize) -> impl Future<Output = ()> {
    SPENT.set(SPENT.get().saturating_add(cost));
    poll_fn(|_| if SPENT.get() < SLICE { Poll::Ready(()) } else { Poll::Pending })
}

/// Says how much of the running part is done.
pub fn report(done: usize, total: usize) {
    let status = STATUS.get();
    let (start, length) = status.stretch;
    let progress = start + length * done as f64 / total.max(1) as f64;
    STATUS.set(Status { progress: progress.max(status.progress), ..status });
}

/// Takes the progress bar back to the start of the running part, for a second attempt.
pub fn restart() {
    STATUS.set(Status { progress: STATUS.get().stretch.0, ..STATUS.get() });
}

/// Runs `work` as part `index` of `count` equal parts of the progress bar.
pub async fn part<T>(index: usize, count: usize, work: impl Future<Output = T>) -> T {
    let whole = STATUS.get().stretch;
    let length = whole.1 / count as f64;
    STATUS.set(Status { stretch: (whole.0 + index as f64 * length, length), ..STATUS.get() });
    let result = work.await;
    STATUS.set(Status { stretch: whole, ..STATUS.get() });
    result
}

/// Runs `work` without letting it move the progress bar.
pub async fn unreported<T>(work: impl Future<Output = T>) -> T {
    part(0, usize::MAX, work).await
}

/// Whether the user has asked the job to wind up with what it has.
pub fn stopping() -> bool {
    STATUS.get().stopping
}

/// Runs `work`, but abandons it at its next pause once the user has asked the job to wind up.
pub async fn unless_stopped<T>(work: impl Future<Output = T>) -> Option<T> {
    with_grace(0, work).await
}

/// The same for work that is worth a short wait, about a quarter of a second.
pub async fn unless_stopped_for_long<T>(work: impl Future<Output = T>) -> Option<T> {
    with_grace(400, work).await
}

async fn with_grace<T>(mut slices: usize, work: impl Future<Output = T>) -> Option<T> {
    let mut work = pin!(work);
    poll_fn(|context| {
        if stopping() {
            let Some(left) = slices.checked_sub(1) else { return Poll::Ready(None) };
            slices = left;
        }
        work.as_mut().poll(context).map(Some)
    })
    .await
}

/// A computation that is run a slice at a time. Dropping it cancels it.
pub struct Job<'a, T> {
    work: Work<'a, T>,
    status: Status,
}

impl<'a, T> Job<'a, T> {
    pub fn new(work: impl Future<Output = T> + 'a) -> Self {
        Self { work: Box::pin(work), status: FRESH }
    }

    /// Runs one slice. Once this has returned the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        SPENT.set(0);
        let outer = STATUS.replace(self.status);
        let poll = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        self.status = STATUS.replace(outer);
        match poll {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Runs slices until the result is ready or `time_is_up`.
    pub fn advance_until(&mut self, time_is_up: impl Fn() -> bool) -> Option<T> {
        loop {
            let result = self.advance();
            if result.is_some() || time_is_up() {
                return result;
            }
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.status.progress
    }

    /// Asks the work to wind up with what it has.
    pub fn stop(&mut self) {
        self.status.stopping = true;
    }
}

/// Runs `work` to the end without pausing.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut job = Job::new(work);
    loop {
        if let Some(result) = job.advance() {
            return result;
        }
    }
}
