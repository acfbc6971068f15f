//! Cutting a surface into charts that lie flat, with little stretch and no overlap.
//!
//! Nearly flat regions are grown and projected, and any that overlaps itself is split. From there
//! on every chart is sound, and stays so: neighbours are sewn together and relaxed only where the
//! result is checked to be.

mod grow;
mod overlap;
mod patch;
mod sew;

use super::charts::Charts;

pub(super) const fn scratch_words(vertices: u64, triangles: u64) -> u64 {
    let (growing, sewing) =
        (grow::scratch_words(triangles), sew::scratch_words(vertices, triangles));
    // Splitting needs less than growing.
    if growing > sewing { growing } else { sewing }
}

/// Puts each sound triangle in a chart, and leaves the totals up to date.
pub(super) fn cut(charts: &mut Charts<'_>, scratch: &mut [u32]) {
    grow::grow_and_project(charts, scratch);
    overlap::split_overlapping(charts, scratch);
    charts.tally();
    sew::sew_and_relax(charts, scratch);
}
