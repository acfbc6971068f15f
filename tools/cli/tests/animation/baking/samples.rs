//! The stored assets of version 1, which must always open and mean the same. Never write them again.
//!
//! The worm is a square tube 1 m tall and 0.1 m to its corners, under an armature scaled by 0.01,
//! with a rigid hat. Over the second of "bend" it slides 1 m along z, its upper half swings a
//! quarter turn about z, and its waist bulges by 5 cm. The arm's links are 0.3 and 0.2 m long.

use glam::{DQuat, DVec3};
use sinew::anim::Playback;
use sinew::asset::{Asset, Item, NO_TEXTURE};
use sinew::image::{Color, Wrap};
use sinew::math::{Angle, FloatEdge, Fx, Vec3};
use sinew::mesh::{Palette, Skin3Options, Skinning, Vertices, VerticesMut, palette_len, skin3};
use sinew::servo::{ActuatorOutput, JointState};
use sinew::show::{ShowChannel, ShowPlayer};
use sinew::skeleton::JointValue;
use sinew::view::Filter;

use super::{Bakery, assert_near, in_metres, names, open, sample, skinned, world};

pub const WORM: &str = "worm.gltf --limits limits.toml";
pub const ARM: &str = "arm.urdf --servos servos.toml --show wave=wave.csv";

/// The stored asset, and one that is baked now from the same files.
fn both(stored: &str, arguments: &str) -> [Asset<'static>; 2] {
    [open(sample(stored)), Bakery::new().bake(arguments)]
}

#[test]
fn the_worm_has_its_names_and_its_limits() {
    for asset in both("worm.sinew", WORM) {
        let lists = [Item::Joint, Item::Mesh, Item::Texture, Item::MorphTarget, Item::Clip];
        let lists = lists.map(|kind| names(&asset, kind).join(" "));
        assert_eq!(lists, ["Armature tail neck", "hat body", "checks", "body.bulge", "bend lean"]);
        assert_eq!((asset.joint("neck"), asset.units_per_meter()), (Ok(2), Ok(Fx::ONE)));
        let is_unscaled =
            |joint: &sinew::skeleton::Joint3| joint.rest.scale == Vec3::splat(Fx::ONE);
        assert!(asset.rig().unwrap().joints().iter().all(is_unscaled));

        let mut values = [60, 0].map(|degrees| JointValue::from(Angle::degrees(degrees)));
        asset.articulation().unwrap().apply_limits(&mut values).unwrap();
        assert_eq!(values.map(JointValue::to_angle), [45, 90].map(Angle::degrees));
    }
}

#[test]
fn the_worm_bends_and_carries_its_hat() {
    for asset in both("worm.sinew", WORM) {
        let mesh = asset.mesh().unwrap();
        let hat = mesh.submeshes[asset.find(Item::Mesh, "hat").unwrap()];
        assert_eq!(asset.clip("bend").unwrap().duration_us(), 1_000_000);
        for fraction in [0.0, 0.3, 1.0] {
            let posed = skinned(&asset, &world(&asset, Some(("bend", (fraction * 1e6) as i64))));
            let swing = DQuat::from_rotation_z(fraction * 90f64.to_radians());
            let corners = [[-0.1, 0.5, 0.0], [0.1, 0.5, 0.0], [0.0, 0.7, 0.0]].map(DVec3::from);
            for (vertex, corner) in mesh.triangles[hat.triangles()][0].into_iter().zip(corners) {
                let expected = DVec3::new(0.0, 0.5, fraction) + swing * corner;
                // The tolerance holds 3 cm from a joint, and the hat is 70 cm from one.
                assert_near(posed[vertex as usize], expected, 0.001 * 0.7 / 0.03);
            }
            let neck = world(&asset, Some(("bend", (fraction * 1e6) as i64)))[2].translation();
            assert_near(in_metres(&asset, neck), [0.0, 0.5, fraction], 0.001);
        }
        let neck = world(&asset, Some(("lean", 0)))[2].translation();
        assert_near(in_metres(&asset, neck), [0.0, 0.0, 0.5], 0.001);
    }
}

#[test]
fn the_worm_bulges_and_fires_its_event() {
    for asset in both("worm.sinew", WORM) {
        let weight = |clip: &str, time_us| {
            let mut weights = [Fx::ZERO];
            asset.curves(clip).unwrap().sample(time_us, Playback::Once, &mut weights).unwrap();
            weights
        };
        assert_eq!(weight("lean", 0), asset.morph_weights().unwrap());
        assert_eq!(weight("lean", 0), [Fx::from_ratio(1, 4)]);

        let (mesh, mut words) = (asset.mesh().unwrap(), [0; palette_len(3)]);
        let (mut morphed, mut posed) = ([Vec3::ZERO; 15], [Vec3::ZERO; 15]);
        mesh.morph(&weight("bend", 600_000), &mut morphed, &mut []).unwrap();
        let binds = asset.inverse_binds().unwrap();
        let palette = Palette::from_pose(&world(&asset, None), binds, Skinning::Linear, &mut words);
        let (rest, mut out) = (Vertices::new(&morphed), VerticesMut::new(&mut posed));
        skin3(&palette.unwrap(), &mesh.influences, &rest, 0..15, &Skin3Options::new(), &mut out)
            .unwrap();
        for vertex in mesh.submeshes[1].vertices() {
            let point = in_metres(&asset, posed[vertex]);
            let radius = if (point.y - 0.5).abs() < 0.01 { 0.13 } else { 0.1 };
            assert!((point.x.hypot(point.z) - radius).abs() < 2e-4, "{point}");
            assert!((f64::from(mesh.uvs[vertex].v) / 65536.0 - point.y).abs() < 1e-3);
        }

        let events = asset.events("bend").unwrap();
        let fired = Vec::from_iter(events.between(400_000, 600_000, Playback::Once));
        assert_eq!(fired.len(), 1);
        assert_eq!(asset.name(Item::Event, fired[0].name_index as usize), Ok("halfway"));
        assert!(asset.events("lean").unwrap().all().is_empty());
    }
}

#[test]
fn the_worm_keeps_its_materials() {
    for asset in both("worm.sinew", WORM) {
        let (mesh, map) = (asset.mesh().unwrap(), asset.texture("checks").unwrap());
        let texels = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| map.get(x, y).unwrap());
        let rgb = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]];
        assert_eq!(texels, rgb.map(|[r, g, b]| Color::rgba(r, g, b, 255)));
        let [hat, body] = [0, 1].map(|index| mesh.parts[mesh.submeshes[index].parts()][0]);
        assert_eq!((hat.texture, body.texture, body.normal_map), (0, 0, NO_TEXTURE));
        let (hat, body) = (hat.draw_options(), body.draw_options());
        assert_eq!((hat.color, hat.alpha_cutoff), (Color::rgba(255, 255, 0, 255), Fx::HALF));
        assert_eq!((hat.cull_back_faces, body.cull_back_faces), (false, true));
        assert_eq!(
            (body.filter, body.wrap_u, body.wrap_v),
            (Filter::Nearest, Wrap::Mirror, Wrap::Clamp)
        );
        let corners = mesh.triangles[0].map(|vertex| vertex as usize);
        assert_eq!(corners.map(|vertex| mesh.colors[vertex]), texels[..3]);
        assert_eq!(mesh.tiled_uvs[corners[1]].to_f64(), [2.0, 0.0]);
    }
}

#[test]
fn the_arm_has_a_chain_to_each_tip() {
    for asset in both("arm.sinew", ARM) {
        assert_eq!(names(&asset, Item::Joint), ["shoulder", "elbow", "signal", "mount", "wrist"]);
        assert_eq!(names(&asset, Item::Link), ["upper", "lower", "flag", "plate", "hand"]);
        assert_eq!(names(&asset, Item::Chain), ["hand", "flag"]);
        let hand = asset.chain("hand").unwrap();
        assert_eq!(hand.sources(), [0, 1, 4]);
        let mut values = [90, -90, 0].map(|degrees| JointValue::from(Angle::degrees(degrees)));
        let tip = hand.chain().tip(&values[..2]).unwrap().position;
        assert_near(in_metres(&asset, tip), [0.2, 0.3, 0.1], 1e-4);
        asset.articulation().unwrap().apply_limits(&mut values).unwrap();
        assert!((values[2].to_angle().to_f64().to_degrees() - 45.0).abs() < 1e-3);
    }
}

#[test]
fn the_arm_waves() {
    for asset in both("arm.sinew", ARM) {
        assert_eq!(names(&asset, Item::Actuator), ["shoulder", "elbow"]);
        let (rig, shows) = (asset.actuators().unwrap(), asset.shows().unwrap());
        let (mut player, mut channels) = (ShowPlayer::IDLE, [ShowChannel::SHOW; 3]);
        let (mut states, mut outputs) = ([JointState::OFF; 3], [ActuatorOutput::OFF; 2]);
        states.iter_mut().for_each(|state| state.start_at(Angle::ZERO));
        player.play(&shows, asset.find(Item::Show, "wave").unwrap(), Playback::Once, 0).unwrap();
        for _ in 0..50 {
            player.update(&shows, &rig, 20_000, &mut channels, &mut states, &mut outputs).unwrap();
        }
        // 30° of 2000 µs to half a turn, and -40° of 2048 counts.
        for (output, (channel, value)) in outputs.iter().zip([(3, 1833), (7, 1593)]) {
            assert!(
                output.channel() == channel && output.value().abs_diff(value) <= 1,
                "{output:?}"
            );
        }
        let cue = player.next_cue(&shows).unwrap();
        assert_eq!(asset.name(Item::Event, cue.name_index as usize), Ok("hello"));
    }
}
