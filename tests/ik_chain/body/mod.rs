//! The articulation and the body solver, judged by forward kinematics in f64.

mod articulation;
mod conflicts;
mod cutting;
mod goals;
mod model;
mod poses;
mod properties;
mod refusals;
mod tracking;

use sinew::ik::BodyOptions;

fn options<'a>(change: impl FnOnce(&mut BodyOptions<'a>)) -> BodyOptions<'a> {
    let mut options = BodyOptions::default();
    change(&mut options);
    options
}

/// For a goal that is far from the pose that the search starts in.
fn thorough() -> BodyOptions<'static> {
    options(|options| (options.max_iterations, options.restarts) = (500, true))
}
