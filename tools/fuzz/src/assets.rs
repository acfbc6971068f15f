//! Assets that are damaged and then sealed again, so that they get past the checksum.

use sinew::anim::{self, BlendOptions, Layer, Playback, RootOptions};
use sinew::asset::format::{self, Entry};
use sinew::asset::{Asset, Item};
use sinew::ik::{ChainOptions, ChainTarget, chain_scratch_len, solve_chain};
use sinew::image::Band;
use sinew::math::{Affine3, Fx, Transform3, Vec3};
use sinew::mesh::{
    Mesh, Palette, Skin3Options, Skinning, Vertices, VerticesMut, mesh_palette_len, palette_len,
    skin3,
};
use sinew::servo::{ActuatorOutput, JointState};
use sinew::show::{ShowChannel, ShowPlayer, Shows};
use sinew::skeleton::JointValue;
use sinew::view::{Camera, draw_triangles3};
use sinew::{ErrorKind, Result};

use crate::input::Input;

/// Between them they have every kind of section.
const SAMPLES: [&[u8]; 2] = [
    include_bytes!("../../cli/tests/samples/asset-1/worm.sinew"),
    include_bytes!("../../cli/tests/samples/asset-1/arm.sinew"),
];
/// The most events that are taken of a span, which may cover any number of laps.
const EVENTS: usize = 32;

/// Whatever opens is played: each part that its accessor lends, whatever became of the others.
pub fn asset(input: &mut Input) -> Result<()> {
    let words = damaged(input);
    let asset = Asset::from_words(&words)?;
    let parts = [names, clips, mesh, articulation, chains, shows];
    let results = parts.map(|play| play(&asset, input));
    let is_fault = |result: &Result<()>| result.is_err_and(|it| it.kind() != ErrorKind::Absent);
    results.into_iter().find(is_fault).unwrap_or(Ok(()))
}

fn damaged(input: &mut Input) -> Vec<u32> {
    let bytes = input.pick(&SAMPLES);
    let mut words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    let table: Vec<Entry> = Asset::from_words(&words).unwrap().table().unwrap().into();
    let span = |entry: &Entry| entry.start as usize..(entry.start + entry.word_count) as usize;
    let changes = if input.flag() { 1 } else { input.below(24) };
    // Names are half of the sections, and the simplest.
    let any_section = |input: &mut Input| match input.pick(&table) {
        entry if entry.tag == format::NAMES => span(&input.pick(&table)),
        entry => span(&entry),
    };
    let mut section = any_section(input);
    for _ in 0..changes {
        section = match input.below(16) {
            0 => 0..table[0].start as usize,
            1..4 => any_section(input),
            _ => section,
        };
        // A section's counts come first.
        let reach = if input.flag() { section.len() } else { section.len().min(16) };
        let place = section.start + usize::from(input.short()) % reach;
        words[place] = match input.below(6) {
            0 => words[place].wrapping_add_signed(input.below(9) as i32 - 4),
            1 => words[place] ^ 1 << input.below(32),
            2 => words[place] ^ u32::from(input.byte()) << (8 * input.below(4)),
            3 => words[usize::from(input.short()) % words.len()],
            _ => input.wild() as u32,
        };
    }
    // A chain has a checksum of its own: the sum of the words after it, and of their count.
    for entry in table.iter().filter(|entry| entry.tag == format::CHAIN) {
        if let [_, checksum, rest @ ..] = &mut words[span(entry)] {
            *checksum = rest.iter().fold(rest.len() as u32, |sum, &word| sum.wrapping_add(word));
        }
    }
    if input.rarely() {
        words.truncate(input.short().into());
    }
    if !input.rarely() {
        format::seal(&mut words);
    }
    words
}

fn any_time(input: &mut Input) -> i64 {
    match input.below(8) {
        0 => input.pick(&[i64::MIN, i64::MAX, -1, 0, u32::MAX.into()]),
        1 => i64::from(input.wild()) << input.below(33),
        _ => i64::from(input.short()) * 32 - 100_000,
    }
}

fn any_playback(input: &mut Input) -> Playback {
    input.pick(&[Playback::Once, Playback::Loop])
}

/// A name is found at its own place, or at that of an equal one before it.
fn names(asset: &Asset<'_>, _: &mut Input) -> Result<()> {
    use Item::*;
    for kind in [Joint, Link, Mesh, Texture, MorphTarget, Clip, Event, Actuator, Show, Chain] {
        for index in 0..asset.count(kind)? {
            assert!(asset.find(kind, asset.name(kind, index)?)? <= index);
        }
    }
    asset.units_per_meter().map(|unit| assert!(unit > Fx::ZERO))
}

/// Every clip fits the rig and the morph targets, and a sample owes nothing to the pose before it.
fn clips(asset: &Asset<'_>, input: &mut Input) -> Result<()> {
    let rig = asset.prepared_rig()?;
    let rest = Vec::from_iter(rig.joints().iter().map(|joint| joint.rest));
    let mut poses = vec![rest.clone(); asset.count(Item::Clip)?];
    for (index, pose) in poses.iter_mut().enumerate() {
        let (clip, from, to, playback) =
            (asset.clip(index)?, any_time(input), any_time(input), any_playback(input));
        let (root, options) = (input.below(4) as u16, RootOptions::new());
        _ = clip.root_motion(&rig.rig(), root, &options, from, to, playback);
        _ = clip.sample_in_place(&rig.rig(), root, &options, from, playback, pose);
        clip.sample(to, playback, pose).unwrap();
        let mut again = rest.clone();
        clip.sample(to, playback, &mut again).unwrap();
        assert_eq!(*pose, again);
        let mut weights = asset.morph_weights()?.to_vec();
        asset.curves(index)?.sample(to, playback, &mut weights).unwrap();
        let events = asset.events(index)?;
        for event in events.between(from, to, playback).take(EVENTS) {
            assert!(events.all().contains(&event));
        }
    }
    let layers = Vec::from_iter(poses.iter().map(|pose| Layer::new(pose, input.share())));
    let (mut pose, mut world) = (rest.clone(), vec![Affine3::IDENTITY; rest.len()]);
    anim::blend(&rig, &layers, &BlendOptions::new(), &mut pose)?;
    for layer in &layers {
        anim::cross_fade(&mut pose, layer)?;
        let mut difference = pose.clone();
        anim::make_additive(&mut difference, &rest)?;
        anim::apply_additive(&mut pose, &Layer::new(&difference, input.share()))?;
    }
    rig.forward_kinematics(&pose, &mut world)?;
    rig.update_subtrees(&rest, &[input.below(3) as u16], &mut world)
}

/// The mesh is morphed, skinned in both of its forms, and drawn.
fn mesh(asset: &Asset<'_>, input: &mut Input) -> Result<()> {
    let (mesh, rig) = (asset.mesh()?, asset.prepared_rig()?);
    let mut pose = vec![Transform3::IDENTITY; rig.joints().len()];
    let mut world = vec![Affine3::IDENTITY; pose.len()];
    match asset.clip(0) {
        Ok(clip) => clip.sample(any_time(input), Playback::Loop, &mut pose).unwrap(),
        Err(_) => rig.rest_pose(&mut pose)?,
    }
    rig.forward_kinematics(&pose, &mut world)?;

    let weights =
        input.many(asset.morph_weights()?.len(), |input| Fx::from_bits(input.wild() >> 12));
    let (mut morphed, mut bent) = (mesh.positions.to_vec(), mesh.normals.to_vec());
    mesh.morph(&weights, &mut morphed[..], &mut bent[..]).unwrap();

    let (mut posed, mut normals, all) = (morphed.clone(), bent.clone(), 0..morphed.len());
    let skinning = input.pick(&[Skinning::Linear, Skinning::DualQuaternion]);
    let mut words = vec![0; palette_len(world.len())];
    let mut options = Skin3Options::new();
    options.force_scalar = input.flag();
    let mut out = VerticesMut::new(&mut posed[..]).with_normals(&mut normals[..]);
    let rest = Vertices::new(&morphed[..]).with_normals(&bent[..]);
    _ = Palette::from_pose(&world, asset.inverse_binds()?, skinning, &mut words).and_then(
        |palette| skin3(&palette, &mesh.influences, &rest, all.clone(), &options, &mut out),
    );
    let mut words = vec![0; mesh_palette_len(mesh.prepared.joint_count(), skinning)];
    let palette = mesh.prepared.palette(&world, skinning, &mut words)?;
    mesh.prepared.skin(&palette, all, &options, &mut out)?;

    let camera = Camera::orthographic(Vec3::from_ints(0, 1, 3), Fx::from_int(3));
    let mut picture = input.picture();
    for part in mesh.parts {
        let surface = Mesh::new(&posed, &mesh.triangles[part.triangles()])?;
        let (look, options) = (asset.appearance(&mesh, part)?, part.draw_options());
        let mut band = Band::whole(picture.image());
        draw_triangles3(&surface, &look, &camera, None, &options, None, &mut band)?;
    }
    Ok(())
}

fn articulation(asset: &Asset<'_>, input: &mut Input) -> Result<()> {
    let articulation = asset.articulation()?;
    let mut values: Vec<JointValue> =
        input.many(articulation.value_count(), |input| input.angle().into());
    let mut pose = vec![Transform3::IDENTITY; articulation.rig().joints().len()];
    articulation.apply_limits(&mut values)?;
    articulation.to_pose(&values, &mut pose)?;
    articulation.to_values(&pose, &mut values)
}

fn chains(asset: &Asset<'_>, input: &mut Input) -> Result<()> {
    for index in 0..asset.count(Item::Chain)? {
        let (prepared, mut options) = (asset.chain(index)?, ChainOptions::default());
        let count = prepared.chain().value_count();
        let (mut values, mut scratch) =
            (vec![JointValue::ZERO; count], vec![0; chain_scratch_len(count)]);
        options.max_iterations = 8;
        let mut target = ChainTarget::position(input.direction() * input.share());
        let can_only_turn = prepared.chain().reach() == Fx::ZERO;
        target.orientation = (can_only_turn || input.flag()).then(|| input.rotation());
        solve_chain(prepared.chain(), &target, &options, &mut scratch, &mut values)?;
    }
    Ok(())
}

/// Whatever a show asks for, no joint leaves its range.
fn shows(asset: &Asset<'_>, input: &mut Input) -> Result<()> {
    let (rig, shows) = (asset.actuators()?, asset.shows());
    let played = shows.unwrap_or(Shows::EMPTY);
    let (mut player, count) = (ShowPlayer::IDLE, rig.joint_count());
    let (mut channels, mut states) = (vec![ShowChannel::SHOW; count], vec![JointState::OFF; count]);
    let mut outputs = vec![ActuatorOutput::OFF; rig.actuator_count()];
    JointState::start_in_turn(0, 0, &mut states);
    for step in 0..12 {
        let fade_us = u32::from(input.short()) * 16;
        match if step == 0 { 0 } else { input.below(12) } {
            0 => _ = player.play(&played, input.below(2), any_playback(input), fade_us),
            1 => _ = player.seek(&played, any_time(input), fade_us),
            2 => player.park(fade_us),
            _ => {}
        }
        let dt_us = if input.rarely() { input.word() as u32 } else { 4 * u32::from(input.short()) };
        player.update(&played, &rig, dt_us, &mut channels, &mut states, &mut outputs)?;
        std::iter::from_fn(|| player.next_cue(&played)).take(EVENTS).for_each(drop);
        for (joint, state) in states.iter().enumerate().filter(|(joint, _)| !rig.is_coupled(*joint))
        {
            let limits = rig.limits(joint).unwrap();
            let [min, position, max] =
                [limits.min, state.position(), limits.max].map(JointValue::to_bits);
            assert!(!state.is_on() || (min..=max).contains(&position), "{state:?} {limits:?}");
        }
    }
    shows.map(drop)
}
