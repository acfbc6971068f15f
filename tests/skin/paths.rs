//! One result, whatever the instructions, the layout, the split or the output type.

use proptest::prelude::*;
use sinew::math::{Affine3, Dir3, FloatEdge, Vec3};
use sinew::mesh::*;
use sinew::{CodePath, Stream, StreamMut};

use crate::common::*;
use crate::skin::scene::*;

#[derive(Clone, Copy)]
#[repr(C)]
struct RestVertex {
    joints: [u16; 4],
    position: Vec3,
    weights: [u16; 4],
    normal: Dir3,
    tangent: Dir3,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct GpuVertex {
    position: [f32; 3],
    normal: [f32; 3],
    tangent: [f32; 3],
    handedness: f32,
}

fn any_skinning() -> impl Strategy<Value = Skinning> {
    prop::sample::select(vec![Skinning::Linear, Skinning::DualQuaternion])
}

fn wild_triple() -> impl Strategy<Value = [i32; 3]> {
    prop::array::uniform3(wild_bits())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_vector_path_gives_the_scalar_bits_for_any_split(
        mut scene in any_scene(),
        split in any::<prop::sample::Index>(),
        (normals, tangents) in any::<(bool, bool)>(),
        wild in prop::collection::vec(wild_triple(), 0..40),
    ) {
        assert_ne!(CodePath::detect(), CodePath::Scalar, "this processor has no vector path: pass --skip vector_path");
        scene.normals.iter_mut().zip(wild).for_each(|(normal, bits)| *normal = Dir3::from_bits(bits));
        let (len, words) = (scene.positions.len(), scene.palette(Skinning::Linear));
        scene.normals.truncate(if normals { len } else { 0 });
        scene.tangents.truncate(if tangents { len } else { 0 });
        let scalar = scene.try_skin(&words, 0..len, true).unwrap();
        let [a, b] = [0..split.index(len), split.index(len)..len].map(|range| scene.try_skin(&words, range, false).unwrap());
        prop_assert_eq!([a.positions, b.positions].concat(), scalar.positions);
        prop_assert_eq!([a.normals, b.normals].concat(), scalar.normals);
        prop_assert_eq!([a.tangents, b.tangents].concat(), scalar.tangents);
    }

    #[test]
    fn interleaved_floats_are_the_packed_results_converted(mut scene in any_scene(), force_scalar in any::<bool>(), skinning in any_skinning()) {
        for (first, second) in scene.weights[0].clone().iter().zip(0..) {
            scene.weights[0][second][3] += 65535 - first.iter().sum::<u16>();
        }
        (scene.joints[1], scene.weights[1]) = Default::default();
        let len = scene.positions.len();
        let vertex = |v: usize| RestVertex {
            joints: scene.joints[0][v],
            position: scene.positions[v],
            weights: scene.weights[0][v],
            normal: scene.normals[v],
            tangent: scene.tangents[v],
        };
        let rest: Vec<_> = (0..len).map(vertex).collect();
        let influences = Influences::new(Stream::of_field(&rest, |v| &v.joints).unwrap(), Stream::of_field(&rest, |v| &v.weights).unwrap()).unwrap();
        let vertices = Vertices::new(Stream::of_field(&rest, |v| &v.position).unwrap())
            .with_normals(Stream::of_field(&rest, |v| &v.normal).unwrap())
            .with_tangents(Stream::of_field(&rest, |v| &v.tangent).unwrap());
        let mut gpu = vec![GpuVertex { handedness: -1.0, ..GpuVertex::default() }; len];
        let (positions, normals, tangents) =
            StreamMut::of_three_fields(&mut gpu, |v| (&mut v.position, &mut v.normal, &mut v.tangent)).unwrap();
        let mut out = VerticesMut::new(positions).with_normals(normals).with_tangents(tangents);
        let words = scene.palette(skinning);
        skin3_to_f32(&Palette::from_words(&words).unwrap(), &influences, &vertices, 0..len, &options(force_scalar), &mut out).unwrap();

        let posed = scene.skin(skinning);
        for (v, gpu) in gpu.iter().enumerate() {
            let wanted = [posed.positions[v].to_f32(), posed.normals[v].to_f32(), posed.tangents[v].to_f32()];
            prop_assert_eq!(([gpu.position, gpu.normal, gpu.tangent], gpu.handedness), (wanted, -1.0));
        }
    }

    #[test]
    fn wild_matrices_and_positions_give_one_answer_on_every_path(
        mut scene in any_scene(),
        rows in prop::array::uniform3(prop::array::uniform4(wild_bits())),
        position in wild_triple(),
        skinning in any_skinning(),
    ) {
        (scene.matrices[0], scene.positions[0]) = (Affine3 { rows }, Vec3::from_bits(position));
        let mut words = vec![0; palette_len(scene.matrices.len())];
        let prepared = Palette::new(&scene.matrices, skinning, &mut words).is_ok();
        prop_assert_eq!(Palette::from_words(&words).is_ok(), prepared);
        for range in [0..scene.positions.len(), 1..scene.positions.len()] {
            prop_assert_eq!(scene.try_skin(&words, range.clone(), false), scene.try_skin(&words, range, true));
        }
    }

    #[test]
    fn an_overwritten_palette_is_refused_or_gives_points_in_range(
        scene in any_scene(),
        scribbles in prop::collection::vec((any::<prop::sample::Index>(), wild_bits()), 1..120),
        skinning in any_skinning(),
    ) {
        let mut words = scene.palette(skinning);
        for (place, bits) in scribbles {
            *place.get_mut(&mut words) = bits as u32;
        }
        // The vector path trusts the palette's bounds, so only the scalar one promises the range.
        let _ = scene.try_skin(&words, 0..scene.positions.len(), false);
        if let Ok(posed) = scene.try_skin(&words, 0..scene.positions.len(), true) {
            prop_assert!(posed.positions.iter().all(|position| position.in_range()));
        }
    }
}

#[test]
fn the_last_joint_of_a_huge_palette_is_reached() {
    for count in [8191, 8192, 65535] {
        let mut matrices = vec![Affine3::IDENTITY; count];
        matrices[count - 1] = Affine3::from_translation(Vec3::ONE);
        let scene = Scene {
            matrices,
            joints: [vec![[0, count as u16 - 1, 0, 0]; 16], vec![]],
            weights: [vec![[0, FULL_WEIGHT, 0, 0]; 16], vec![]],
            positions: vec![Vec3::ZERO; 16],
            ..Scene::default()
        };
        assert_eq!(scene.skin(Skinning::Linear).positions, [Vec3::ONE; 16]);
    }
}
