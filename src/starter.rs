//! The starter is a small WebAssembly program that brings the course's first figure to life, while the whole
//! program is still on its way. It is this library with the feature `starter`: single neurons, and the data plot.

use std::pin::Pin;

/// Stands before work that the starter lacks, so that the compiler drops that work from it. If the starter gets
/// here it stops, and the page carries on with the whole program. In every other build this does nothing.
#[inline(always)]
pub fn leaves_this_out() {
    if cfg!(all(feature = "starter", target_arch = "wasm32")) {
        unreachable!("this needs the whole program");
    }
}

/// The same for work that can pause. The compiler only drops that if it is called through a box.
#[inline(always)]
pub fn lacks<'a, T>(work: impl Future<Output = T> + 'a) -> Pin<Box<dyn Future<Output = T> + 'a>> {
    leaves_this_out();
    Box::pin(work)
}
