//! Colours for the texels that no triangle covers, but which filtering reads.

use core::ops::Range;

use crate::atlas::Layout;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{Band, Rect};

/// The texels of a joint's tile and chart.
fn texels(map: &Band<'_>, layout: Layout, joint: u16) -> Result<[Rect; 2]> {
    let Rect { width, height, .. } = map.picture();
    Ok([layout.tile(joint)?, layout.chart(joint)?].map(|area| area.texels(width, height)))
}

fn check_tiles(map: &Band<'_>, layout: Layout, mut joints: Range<u16>) -> Result<()> {
    joints.try_for_each(|joint| {
        let [tile, _] = texels(map, layout, joint)?;
        let inside = tile.intersection(map.bounds()) == tile;
        ensure(inside, ErrorKind::OutOfRange.at(&c"tile of joint", joint.into()))
    })
}

fn copy(map: &mut Band<'_>, (from_x, from_y): (u32, u32), x: u32, y: u32) {
    if let Some(color) = map.get(from_x, from_y) {
        map.set(x, y, color);
    }
}

/// Fills the gutters of `joints` from their charts, wrapping u and clamping v, so that bilinear
/// sampling shows no seam and no neighbour. Each of their tiles must lie in the band.
///
/// # Errors
/// `NoTile`, or `OutOfRange` for a tile that leaves the band, with the joint's index.
pub fn fill_gutters(layout: Layout, joints: Range<u16>, map: &mut Band<'_>) -> Result<()> {
    check_tiles(map, layout, joints.clone())?;
    for joint in joints {
        let [tile, chart] = texels(map, layout, joint)?;
        // In Q16.16 texels, as the period need not be whole.
        let area = layout.chart(joint)?;
        let [left, period] = [area.u, area.width].map(|u| (u * map.picture().width) as i32);
        if chart.is_empty() {
            continue;
        }
        for x in (tile.x..chart.x).chain(chart.right()..tile.right()) {
            let past_left = ((x << 16 | 0x8000) as i32 - left).checked_rem_euclid(period);
            let from = ((left + past_left.unwrap_or(0)) >> 16) as u32;
            let from = from.max(chart.x).min(chart.right() - 1);
            (chart.y..chart.bottom()).for_each(|y| copy(map, (from, y), x, y));
        }
        for y in (tile.y..chart.y).chain(chart.bottom()..tile.bottom()) {
            let from = y.max(chart.y).min(chart.bottom() - 1);
            (tile.x..tile.right()).for_each(|x| copy(map, (x, from), x, y));
        }
    }
    Ok(())
}

/// Gives each texel in the charts of `joints` that no transfer wrote the colour of the nearest one
/// that it did, so that filtering shows no background where a joint's surface ends.
///
/// `written` is what [`transfer_texture`](super::transfer_texture) left for this band, and is used
/// up. Each of the tiles must lie in the band.
///
/// # Errors
/// `LengthMismatch`; otherwise as for [`fill_gutters`].
pub fn pad_charts(
    layout: Layout,
    joints: Range<u16>,
    written: &mut [u16],
    map: &mut Band<'_>,
) -> Result<()> {
    super::transfer::check_written(map, written)?;
    check_tiles(map, layout, joints.clone())?;
    let band = map.bounds();
    let place = |x: u32, y: u32| (y - band.y) as usize * band.width as usize + x as usize;
    for joint in joints {
        let [_, chart] = texels(map, layout, joint)?;
        let (columns, rows) = (chart.x..chart.right(), chart.y..chart.bottom());
        // From here on a word is a nearness, which falls by 1 with each step from a written texel.
        for y in rows.clone() {
            let row = written.get_mut(place(chart.x, y)..place(chart.right(), y));
            row.into_iter().flatten().filter(|word| **word > 0).for_each(|word| *word = u16::MAX);
        }
        let mut spread = |from: (u32, u32), x: u32, y: u32| {
            let offered =
                written.get(place(from.0, from.1)).map_or(0, |near| near.saturating_sub(1));
            if let Some(near) = written.get_mut(place(x, y)).filter(|near| **near < offered) {
                *near = offered;
                copy(map, from, x, y);
            }
        };
        // A city-block distance transform: both ways along the rows, then along the columns.
        let (gaps_across, gaps_down) = (chart.x + 1..chart.right(), chart.y + 1..chart.bottom());
        for y in rows {
            gaps_across.clone().for_each(|x| spread((x - 1, y), x, y));
            gaps_across.clone().rev().for_each(|x| spread((x, y), x - 1, y));
        }
        for y in gaps_down.clone() {
            columns.clone().for_each(|x| spread((x, y - 1), x, y));
        }
        for y in gaps_down.rev() {
            columns.clone().for_each(|x| spread((x, y), x, y - 1));
        }
    }
    Ok(())
}
