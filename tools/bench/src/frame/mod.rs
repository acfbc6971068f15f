//! Rows for whole frames of real characters: two clips, a blend, forward kinematics, two legs, an aim,
//! the palette, and skinning with normals.

mod baked;
mod float;
mod from_c;

use std::hint::black_box;

use anyhow::{Result, ensure};
use sinew::CodePath;
use sinew::asset::Asset;
use sinew_cli::commands::bake::{self, Maps, Recipe};

use self::baked::{Baked, Cast};
use crate::bench::{Bench, Side, test_data, time};

/// The frames in one lap of both clips.
const FRAMES: usize = 64;

const CASTS: [Cast; 2] = [
    Cast {
        file: "mannequiny.glb",
        clips: ["idle", "run"],
        legs: [["thigh.l", "calf.l", "foot.l"], ["thigh.r", "calf.r", "foot.r"]],
        head: "head",
    },
    Cast {
        file: "Knight.glb",
        clips: ["Walking_A", "Running_A"],
        legs: [["upperleg.l", "lowerleg.l", "foot.l"], ["upperleg.r", "lowerleg.r", "foot.r"]],
        head: "head",
    },
];

struct Row {
    work: &'static str,
    /// The most that sinew's time over ozz-animation's is meant to be.
    target: Option<f64>,
    /// The baseline's time over ozz-animation 0.16's, measured in one process on the mannequiny.
    nearness: f64,
    ours: fn(&mut from_c::Frame<'_>, &from_c::Cue),
    theirs: fn(&mut float::Frame<'_>, &float::Cue),
}

const ROWS: [Row; 4] = [
    Row {
        work: "the frame",
        target: Some(0.8),
        nearness: 0.96,
        ours: |frame, cue| {
            frame.animate(cue);
            frame.palette();
            frame.skin();
        },
        theirs: |frame, cue| {
            frame.animate(cue);
            frame.palette();
            frame.skin();
        },
    },
    Row {
        work: "the frame without skinning",
        target: Some(1.2),
        nearness: 0.77,
        ours: |frame, cue| {
            frame.animate(cue);
            frame.skinning_matrices();
        },
        theirs: |frame, cue| {
            frame.animate(cue);
            frame.palette();
        },
    },
    Row {
        work: "forward kinematics and the palette",
        target: Some(1.2),
        nearness: 1.07,
        ours: |frame, _| {
            frame.forward_kinematics();
            frame.skinning_matrices();
        },
        theirs: |frame, _| {
            frame.forward_kinematics();
            frame.palette();
        },
    },
    Row {
        work: "a blend of two poses",
        target: None,
        nearness: 0.7,
        ours: |frame, _| frame.blend(),
        theirs: |frame, _| frame.blend(),
    },
];

pub fn run(bench: &mut Bench) -> Result<()> {
    for cast in &CASTS {
        let Some(path) = test_data(&format!("characters/{}", cast.file)) else {
            bench.not_measured(&format!("frames of {}", cast.file), "SINEW_TEST_DATA");
            continue;
        };
        let clips = cast.clips.map(String::from).into();
        let words = bake::load(&path, &Recipe { clips, maps: Maps::None, ..Recipe::default() })?;
        frames_of(bench, cast.file, &Baked::new(&Asset::from_words(&words)?, cast)?)?;
    }
    Ok(())
}

fn frames_of(bench: &mut Bench, name: &str, baked: &Baked<'_>) -> Result<()> {
    fastrand::seed(7);
    let character = baked.in_floats(FRAMES + 1)?;
    let (mut ours, mut theirs) = (from_c::Frame::new(baked)?, float::Frame::new(&character));
    let cues = (0..FRAMES).map(|frame| baked.cue(frame as f32 / FRAMES as f32));
    let their_cues = cues.collect::<Result<Vec<_>>>()?;
    let our_cues = their_cues.iter().map(|cue| ours.cue(cue)).collect::<Result<Vec<_>>>()?;

    let mut apart = 0.0_f32;
    for (our_cue, their_cue) in our_cues.iter().zip(&their_cues) {
        (ROWS[0].ours)(&mut ours, our_cue);
        (ROWS[0].theirs)(&mut theirs, their_cue);
        for (&vertex, [position, _]) in character.skin.order.iter().zip(&theirs.posed) {
            let distance = position.distance(ours.positions[vertex].into());
            ensure!(
                distance < 0.01,
                "{name}: the two frames put vertex {vertex} {distance} m apart"
            );
            apart = apart.max(distance);
        }
    }

    let accuracy = format!("the frames' vertices agree to {:.1} mm", 1e3 * apart);
    for Row { work, target, nearness, ours: our_work, theirs: their_work } in ROWS {
        let [our_cost, their_cost] = time([
            &mut || our_cues.iter().for_each(|cue| our_work(black_box(&mut ours), cue)),
            &mut || their_cues.iter().for_each(|cue| their_work(black_box(&mut theirs), cue)),
        ])
        .map(|lap| lap / FRAMES as f64);
        bench.compare(
            &format!("{name}, {work}"),
            "ns",
            Side::new(format!("sinew from C, {}", CodePath::detect()), our_cost, &accuracy),
            Side::new("glam", their_cost, format!("{nearness:.2} of ozz-animation's time")),
            target.map(|most| nearness / most),
        );
    }
    Ok(())
}
