//! A glTF's clips as sections, with their morph curves and their events.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use sinew::asset::{Item, format};

use super::EventFlag;
use super::container::Sections;
use crate::commands::info::{printable, table};
use crate::curves::Spline;
use crate::limits::CLIPS;
use crate::model::animation::{Animated, Animation, Event, MorphWeight, clip_names, find_clip};
use crate::model::{Document, Scale};
use crate::{compress, curves};

/// The last digit of a duration as it is printed, by which an event may pass the end.
const TIME_SLACK: f64 = 0.001;

/// Adds the events of the command line to their clips.
pub fn add_events(document: &Document, clips: &mut [Animation], flags: &[EventFlag]) -> Result<()> {
    let names = clip_names(document);
    for EventFlag { clip, name, time } in flags {
        let wanted = &names[find_clip(&names, clip).context("--event")?];
        let clip = clips.iter_mut().find(|clip| clip.name == *wanted);
        let clip = clip.with_context(|| format!("--event: no --clip names {wanted:?}"))?;
        ensure!(
            *time <= clip.duration + TIME_SLACK,
            "--event: {name:?} is at {time} s, and clip {wanted:?} ends at {:.3} s",
            clip.duration
        );
        clip.events.push(Event { name: name.clone(), time: *time });
    }
    Ok(())
}

/// Adds every clip, and returns a table of their sizes and errors.
pub fn add(
    sections: &mut Sections,
    animated: &Animated,
    unit: Scale,
    tolerance: f64,
    notes: &mut Vec<String>,
) -> Result<Vec<String>> {
    let clips = &animated.clips;
    CLIPS.check(clips.len()).context("choose some with `--clip`")?;
    let events = clips.iter().flat_map(|clip| &clip.events).map(|event| &*event.name);
    let event_names = Vec::from_iter(BTreeSet::from_iter(events));
    let stored = |clip: &Animation| {
        Stored::new(animated, clip, &event_names, unit, tolerance)
            .with_context(|| format!("clip {:?}", clip.name))
    };
    let stored: Vec<Result<Stored>> = clips.par_iter().map(stored).collect();

    let mut rows = Vec::new();
    for (index, (clip, stored)) in clips.iter().zip(stored).enumerate() {
        let Stored { transforms, curves, events, error } = stored?;
        let bytes = 4 * (transforms.len() + curves.len());
        rows.push(vec![
            printable(&clip.name),
            format!("{:.3}", clip.duration),
            bytes.to_string(),
            format!("{:.3}", error * 1000.0),
        ]);
        if error > tolerance {
            notes.push(format!(
                "clip {:?} is off by {:.3} mm, past the tolerance: {}",
                clip.name,
                error * 1000.0,
                why_missed(animated.rig.reach(std::slice::from_ref(clip)), unit, tolerance)
            ));
        }
        sections.add(format::CLIP, index, transforms)?;
        sections.add(format::CURVES, index, curves)?;
        sections.add(format::EVENTS, index, events)?;
    }
    if clips.iter().any(|clip| clip.morphs.is_empty()) {
        let at_rest = morph_curves(&animated.morphs, &Animation::default())?;
        sections.add(format::CURVES, format::OTHER_CLIPS, at_rest)?;
    }
    if clips.iter().any(|clip| clip.events.is_empty()) {
        sections.add(format::EVENTS, format::OTHER_CLIPS, curves::write_events(0.0, [])?)?;
    }
    sections.add_names(Item::Clip, &Vec::from_iter(clips.iter().map(|clip| &clip.name)))?;
    sections.add_names(Item::Event, &event_names)?;
    Ok(table(&["clip", "seconds", "bytes", "error (mm)"], &rows))
}

/// Why a clip cannot keep to the tolerance, on a rig whose bones reach this many metres.
fn why_missed(reach: f64, unit: Scale, tolerance: f64) -> String {
    /// In any unit, rotations and times are rounded by about this fraction of the reach.
    const FINEST_FRACTION: f64 = 4e-6;
    if tolerance < FINEST_FRACTION * reach {
        format!(
            "that is too fine for a rig whose bones reach {reach:.1} m; raise --tolerance, as to 0.1 for a model in centimetres"
        )
    } else {
        format!(
            "the numbers are too coarse at {} units in a metre (--scale), or for a joint that it shrinks far below its size at rest",
            unit.0
        )
    }
}

/// A clip's sections.
struct Stored {
    transforms: Vec<u32>,
    curves: Vec<u32>,
    events: Vec<u32>,
    /// In the units of the file's scene.
    error: f64,
}

impl Stored {
    fn new(
        animated: &Animated,
        clip: &Animation,
        event_names: &[&str],
        unit: Scale,
        tolerance: f64,
    ) -> Result<Self> {
        let compressed = compress::clip(&animated.rig, clip, unit, tolerance)?;
        let numbered = |event: &Event| {
            (event.time, event_names.partition_point(|&name| name < &*event.name) as u32)
        };
        Ok(Self {
            transforms: compressed.words,
            curves: match clip.morphs.is_empty() {
                true => Vec::new(),
                false => morph_curves(&animated.morphs, clip)?,
            },
            events: match clip.events.is_empty() {
                true => Vec::new(),
                false => curves::write_events(clip.duration, clip.events.iter().map(numbered))?,
            },
            error: compressed.error,
        })
    }
}

/// A curve for each morph target. One that the clip does not move stays at rest.
fn morph_curves(morphs: &[MorphWeight], clip: &Animation) -> Result<Vec<u32>> {
    let tracks: HashMap<_, _> =
        clip.morphs.iter().map(|curve| ((curve.node, curve.target), &curve.track)).collect();
    let spline = |morph: &MorphWeight| match tracks.get(&(morph.node, morph.target)) {
        Some(track) => Spline::from_track(track),
        None => Spline::constant(morph.rest),
    };
    let splines = Vec::from_iter(morphs.iter().map(spline));
    curves::write(clip.duration, &splines, curves::WEIGHT_TOLERANCE)
}
