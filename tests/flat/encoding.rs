//! The weighted-vertex encoding, both ways.

use proptest::prelude::*;
use sinew::math::{Affine2, Transform2, Vec2};
use sinew::mesh::{
    InfluencesMut, RingOptions, SetupBone2, SetupPose2, decode_weighted_vertices,
    encode_weighted_vertices, weighted_vertex_count, weighted_vertices_len,
};
use sinew::{ErrorKind, Result};

use crate::common::{Real, degrees, seeded, vec2, wild_bits};
use crate::flat::buffers::{Buffers, MOUTH};
use crate::flat::meshes::any_ring;

/// It also checks that a refusal writes nothing.
pub fn encode(mesh: &Buffers, setup: &SetupPose2<'_>) -> Result<Vec<i32>> {
    let count = mesh.positions.len();
    let influence_count = (0..count).map(|vertex| mesh.of(vertex).len()).sum();
    let mut words = vec![-1; weighted_vertices_len(count, influence_count)];
    let len = encode_weighted_vertices(&mesh.positions, &mesh.influences(), setup, &mut words)
        .inspect_err(|_| assert!(words.iter().all(|&word| word == -1)))?;
    assert_eq!(len, words.len());
    Ok(words)
}

fn decode(words: &[i32], setup: &SetupPose2<'_>, room: usize) -> Result<Buffers> {
    let mut mesh = Buffers::new(room, 0);
    let mut influences = InfluencesMut::new(&mut mesh.joints, &mut mesh.weights)?;
    let count = decode_weighted_vertices(words, setup, &mut mesh.positions, &mut influences)
        .inspect_err(|_| assert_eq!(mesh, Buffers::new(room, 0)))?;
    assert_eq!(Ok(count), weighted_vertex_count(words));
    Ok(mesh)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn decoding_gives_back_what_was_encoded(
        mesh in any_ring(true),
        places in prop::array::uniform9(([-300.0..300.0, -300.0..300.0], -180.0..180.0, [0.5..3.0, -3.0..-0.5])),
    ) {
        let bones: Vec<_> = (0..).zip(places).map(|(joint, (position, turn, scale))| {
            let place = Transform2 { position: vec2(position), rotation: degrees(turn), scale: vec2(scale) };
            SetupBone2::new(8 - joint, place.to_affine().unwrap())
        }).collect();
        let placement = Transform2::from_position(vec2([5.0, 7.0])).with_scale(vec2([0.25, -0.25]));
        let setup = SetupPose2::new(placement.to_affine().unwrap(), &bones).unwrap();
        let back = decode(&encode(&mesh, &setup).unwrap(), &setup, mesh.positions.len()).unwrap();
        prop_assert_eq!((&back.joints, &back.weights), (&mesh.joints, &mesh.weights));
        for (back, point) in back.positions.iter().zip(&mesh.positions) {
            prop_assert!(back.real().distance(point.real()) <= 0.005);
        }
    }

    #[test]
    fn both_directions_take_any_bits(
        rows in prop::array::uniform2([[wild_bits(), wild_bits(), wild_bits()], [wild_bits(), wild_bits(), wild_bits()]]),
        point in [wild_bits(), wild_bits()],
        words in prop::collection::vec(prop_oneof![0..3, Just(65535), wild_bits()], 0..12),
    ) {
        let bones = [0, 1].map(|index| SetupBone2::new(index, Affine2 { rows: rows[0] }));
        let mut mesh = Buffers::ring(&MOUTH, &RingOptions::new()).unwrap();
        mesh.positions[18] = Vec2::from_bits(point);
        for placement in [Affine2::IDENTITY, Affine2 { rows: rows[1] }] {
            let setup = SetupPose2::new(placement, &bones).unwrap();
            let _ = (encode(&mesh, &setup), decode(&words, &setup, 2));
            let _ = decode(&[2, 0, point[0], point[1], 65534, 1, point[1], point[0], 1], &setup, 1);
        }
    }
}

#[test]
fn each_refusal_has_its_own_kind() {
    let plain = [3, 4].map(|index| SetupBone2::new(index, Affine2::IDENTITY));
    let flat = [plain[0], SetupBone2::new(4, Affine2 { rows: [[1 << 24, 0, 0]; 2] })];
    let setup = |bones| SetupPose2::new(Affine2::IDENTITY, bones).unwrap();
    let mesh = Buffers::ring(&MOUTH, &RingOptions::new()).unwrap();
    assert_eq!(encode(&mesh, &setup(&plain[..1])).unwrap_err().kind(), ErrorKind::MissingControl);
    assert_eq!(encode(&mesh, &setup(&flat)).unwrap_err().kind(), ErrorKind::Singular);

    let refusal = |second: &[i32], room| {
        let words = [&[1, 3, 0, 0, 65535], second].concat();
        decode(&words, &setup(&plain), room).unwrap_err().kind()
    };
    assert_eq!(refusal(&[2, 3, 0, 0, 65535], 2), ErrorKind::RunLengths);
    assert_eq!(refusal(&[0], 2), ErrorKind::RunLengths);
    assert_eq!(refusal(&[1, 5, 0, 0, 65535], 2), ErrorKind::MissingControl);
    assert_eq!(refusal(&[1, 4, 0, 0, 65534], 2), ErrorKind::WeightSum);
    assert_eq!(refusal(&[1, 4, 0, 0, 65535], 1), ErrorKind::BufferTooSmall);
    assert_eq!(
        refusal(&[&[5], &[4, 0, 0, 13107].repeat(5)[..]].concat(), 2),
        ErrorKind::TooManyInfluences
    );
}
