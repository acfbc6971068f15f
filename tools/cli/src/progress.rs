//! Progress bars, which show only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar of `steps` on standard error, cleared when it is dropped.
pub fn bar(label: &'static str, steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%").expect("the template is valid");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
