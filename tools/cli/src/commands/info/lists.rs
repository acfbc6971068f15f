//! A table for each kind of thing that an asset holds. Each is read as a program would read it, so
//! that a section which cannot be used is refused here too.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use sinew::ErrorKind;
use sinew::anim::Event;
use sinew::asset::{Asset, Item, format};
use sinew::math::{Angle, FloatEdge};
use sinew::skeleton::{JointKind, JointMotion, JointValue};

use super::table::{printable, table};

pub fn all(asset: &Asset<'_>) -> Result<Vec<Vec<String>>> {
    let lists = [joints, meshes, textures, morph_targets, clips, chains, actuators, shows];
    lists.iter().map(|list| list(asset)).collect()
}

/// A table with a row for each item, after its name.
fn list(
    asset: &Asset<'_>,
    kind: Item,
    heading: &[&str],
    mut cells: impl FnMut(usize) -> Result<Vec<String>>,
) -> Result<Vec<String>> {
    let row = |index| {
        let name = asset.name(kind, index)?;
        let cells = cells(index).with_context(|| format!("{} {name:?}", kind.noun()))?;
        Ok([printable(name)].into_iter().chain(cells).collect())
    };
    let rows = (0..asset.count(kind)?).map(row).collect::<Result<Vec<_>>>()?;
    Ok(table(&[&[kind.noun()], heading].concat(), &rows))
}

/// The size of an item's sections with these tags.
fn bytes(asset: &Asset<'_>, tags: &[u32], item: usize) -> String {
    let entries = asset.table().unwrap_or_default().iter();
    let own = entries.filter(|entry| tags.contains(&entry.tag) && entry.item as usize == item);
    own.map(|entry| 4 * u64::from(entry.word_count)).sum::<u64>().to_string()
}

/// What an asset may lack.
fn optional<T>(found: sinew::Result<T>) -> Result<Option<T>> {
    match found {
        Err(error) if error.kind() == ErrorKind::Absent => Ok(None),
        found => Ok(Some(found?)),
    }
}

fn joints(asset: &Asset<'_>) -> Result<Vec<String>> {
    let Some(rig) = optional(asset.rig())? else { return Ok(Vec::new()) };
    let (articulation, unit) = (optional(asset.articulation())?, asset.units_per_meter()?.to_f64());
    let has_links = asset.count(Item::Link)? > 0;
    let name = |joint: u16| asset.name(Item::Joint, joint.into()).map(printable);
    let mut heading = vec!["index", "parent"];
    heading.extend(has_links.then_some("link").into_iter().chain(articulation.map(|_| "motion")));
    list(asset, Item::Joint, &heading, |index| {
        let parent = rig.parent(index as u16).map_or(Ok("-".into()), name)?;
        let mut cells = vec![index.to_string(), parent];
        if has_links {
            cells.push(printable(asset.name(Item::Link, index)?));
        }
        if let Some(articulation) = articulation {
            let mut text =
                motion(articulation.motions().get(index).context("it is not in the rig")?, unit);
            let values = articulation.value_range(index as u16).unwrap_or_default();
            for row in
                articulation.couplings().iter().filter(|row| values.contains(&row.follower.into()))
            {
                let leader = articulation.joint_of_value(row.leader.into()).unwrap_or_default();
                text += &format!("; follows {}", name(leader)?);
            }
            cells.push(text);
        }
        Ok(cells)
    })
}

fn motion(motion: &JointMotion, units_per_meter: f64) -> String {
    let degrees = |angle: Angle| (angle.to_f64().to_degrees() * 10.0).round() / 10.0 + 0.0;
    let metres = |value: JointValue| value.to_length().to_f64() / units_per_meter;
    let (min, max) = (motion.min.to_angle(), motion.max.to_angle());
    let range = format!("{}° to {}°", degrees(min), degrees(max));
    match motion.kind() {
        JointKind::Fixed => "fixed".into(),
        JointKind::Hinge if (min, max) == (Angle::MIN, Angle::MAX) => "hinge, no limits".into(),
        JointKind::Hinge => format!("hinge, {range}"),
        JointKind::Slide => {
            format!("slide, {:.4} to {:.4} m", metres(motion.min), metres(motion.max))
        }
        JointKind::Ball => format!("ball, cone {}°, twist {range}", degrees(motion.cone)),
        JointKind::Floating => "floating".into(),
        _ => "free".into(),
    }
}

fn meshes(asset: &Asset<'_>) -> Result<Vec<String>> {
    let Some(mesh) = optional(asset.mesh())? else { return Ok(Vec::new()) };
    let heading = ["vertices", "triangles", "parts", "moved by"];
    let mut lines = list(asset, Item::Mesh, &heading, |index| {
        let submesh = mesh.submeshes[index];
        let influences = submesh.vertices().flat_map(|vertex| mesh.influences.of(vertex));
        let joints = BTreeSet::from_iter(influences.map(|influence| influence.joint));
        let moved_by = match joints.first().filter(|_| joints.len() == 1) {
            Some(&only) => printable(asset.name(Item::Joint, only.into())?),
            None => format!("{} joints", joints.len()),
        };
        let counts = [submesh.vertex_count, submesh.triangle_count, submesh.part_count];
        Ok(counts.iter().map(u32::to_string).chain([moved_by]).collect())
    })?;
    lines.push(format!(
        "in all: {} vertices, {} triangles, {} bytes",
        mesh.positions.len(),
        mesh.triangles.len(),
        bytes(asset, &[format::INVERSE_BINDS, format::MESH, format::PREPARED_MESH], 0)
    ));
    Ok(lines)
}

fn textures(asset: &Asset<'_>) -> Result<Vec<String>> {
    list(asset, Item::Texture, &["width", "height", "bytes"], |index| {
        let image = asset.texture(index)?;
        let size = bytes(asset, &[format::TEXTURE], index);
        Ok(vec![image.width().to_string(), image.height().to_string(), size])
    })
}

fn morph_targets(asset: &Asset<'_>) -> Result<Vec<String>> {
    let weights = asset.morph_weights()?;
    list(asset, Item::MorphTarget, &["index", "at rest"], |index| {
        let weight = weights.get(index).context("it has no weight")?;
        Ok(vec![index.to_string(), format!("{weight:.3}")])
    })
}

fn clips(asset: &Asset<'_>) -> Result<Vec<String>> {
    list(asset, Item::Clip, &["seconds", "bytes", "events"], |index| {
        asset.curves(index)?;
        let size = bytes(asset, &[format::CLIP, format::CURVES], index);
        Ok(vec![
            seconds(asset.clip(index)?.duration_us()),
            size,
            events(asset, asset.events(index)?.all())?,
        ])
    })
}

fn chains(asset: &Asset<'_>) -> Result<Vec<String>> {
    list(asset, Item::Chain, &["bytes", "moving joints"], |index| {
        let sources = asset.chain(index)?.sources();
        let name = |&joint: &u32| asset.name(Item::Joint, joint as usize).map(printable);
        let moving = sources[..sources.len() - 1].iter().map(name);
        let names = moving.collect::<sinew::Result<Vec<_>>>()?.join(", ");
        Ok(vec![bytes(asset, &[format::CHAIN], index), names])
    })
}

fn actuators(asset: &Asset<'_>) -> Result<Vec<String>> {
    let Some(rig) = optional(asset.actuators())? else { return Ok(Vec::new()) };
    list(asset, Item::Actuator, &["index", "channel"], |index| {
        let channel = rig.channel(index).context("it is not among the actuators")?;
        Ok(vec![index.to_string(), channel.to_string()])
    })
}

fn shows(asset: &Asset<'_>) -> Result<Vec<String>> {
    let Some(shows) = optional(asset.shows())? else { return Ok(Vec::new()) };
    list(asset, Item::Show, &["index", "seconds", "bytes", "cues"], |index| {
        let show = shows.get(index).context("it is not among the shows")?;
        let (size, cues) = (4 * show.word_count(), events(asset, show.cues())?);
        Ok(vec![index.to_string(), seconds(show.duration_us()), size.to_string(), cues])
    })
}

fn seconds(time_us: i64) -> String {
    format!("{:.3}", time_us as f64 / 1e6)
}

/// The first few, each as `NAME@SECONDS`.
fn events(asset: &Asset<'_>, events: &[Event]) -> Result<String> {
    const SHOWN: usize = 6;
    let mut words = Vec::new();
    for event in events.iter().take(SHOWN) {
        let name = printable(asset.name(Item::Event, event.name_index as usize)?);
        words.push(format!("{name}@{}", seconds(event.time_us.into())));
    }
    let others = events.len().checked_sub(SHOWN).filter(|&others| others > 0);
    words.extend(others.map(|others| format!("and {others} more")));
    Ok(if words.is_empty() { "-".into() } else { words.join(", ") })
}
