//! Flat meshes, skinning and binding.

use glam::{DMat4, DVec2, DVec3};
use sinew::Result;
use sinew::math::{Affine3, Angle, Dir2, Dir3, FloatEdge, Fx, MatrixOrder, Unit, Vec2, Vec3};
use sinew::mesh::{self, *};
use sinew::skeleton::{BindPose, NO_PARENT};

use crate::input::{Input, STEP, guarded, real};

/// Builds into just the room asked for. The mesh lies in its window, and is fit to draw and skin.
fn build_flat(
    size: Vec2,
    (vertices, triangles, joints): (usize, usize, usize),
    build: impl FnOnce(&mut FlatMeshMut) -> Result<FlatCounts>,
) -> Result<()> {
    let sets = [(); 4].map(|()| vec![[0; 4]; vertices]);
    let mut out =
        (vec![Vec2::ZERO; vertices], vec![Uv::new(0, 0); vertices], sets, vec![[0; 3]; triangles]);
    let counts = guarded(&mut out, |(positions, uvs, [a, b, c, d], triangles)| {
        build(&mut FlatMeshMut::new(
            positions,
            uvs,
            InfluencesMut::new(a, b)?.with_second_set(c, d)?,
            triangles,
        ))
    })?;
    let (positions, _, [a, b, c, d], triangles) = &out;
    assert_eq!(counts.vertex_count as usize, vertices);
    assert!(
        positions.iter().all(|&position| position.max(Vec2::ZERO).min(size) == position),
        "{positions:?}"
    );
    assert!(
        triangles[..counts.triangle_count as usize]
            .as_flattened()
            .iter()
            .all(|&at| at < counts.vertex_count)
    );
    assert_eq!(Influences::new(a, b)?.with_second_set(c, d)?.check(joints), Ok(()));
    Ok(())
}

pub fn ring(input: &mut Input) -> Result<()> {
    let (size, count) = (Vec2::new(input.length(), input.length()), 6 + input.below(8));
    let within =
        |share: DVec2| Vec2::from_f64((share * DVec2::from(size.to_f64())).into()).unwrap();
    let center = DVec2::from([(); 2].map(|()| f64::from(input.byte()) / 255.0));
    let (start, way) =
        (input.angle().to_f64(), input.pick(&[1.0, -1.0]) * std::f64::consts::TAU / count as f64);
    let hull: Vec<Vec2> = (0..count)
        .map(|at| {
            let turn =
                DVec2::from_angle(start + way * (at as f64 + f64::from(input.byte()) / 256.0));
            let point = within(
                (center + turn * input.share().to_f64() / 2.0).clamp(DVec2::ZERO, DVec2::ONE),
            );
            if input.byte() == 255 { input.vec2() } else { point }
        })
        .collect();
    let controls = 1 + input.below(5);
    let (angles, mut options) = (input.many(controls, Input::angle), RingOptions::new());
    let mut ring =
        Ring::new(size, &hull, within(center), Unit::from_bits(input.word() & ((1 << 30) - 1)));
    ring.control_angles = &angles;
    (options.cover_corners, options.even_hub) = (input.flag(), input.flag());
    options.bias = input.maybe(|input| RingBias {
        axis: input.angle(),
        ramp_start: -input.length(),
        ramp_end: input.length(),
    });
    let [vertices, triangles] =
        [ring_vertices_len, ring_triangles_len].map(|len| len(count, options.cover_corners));
    build_flat(size, (vertices, triangles, controls + 1), |mesh| build_ring(&ring, &options, mesh))
}

pub fn ribbon(input: &mut Input) -> Result<()> {
    let rows = if input.byte() == 255 { input.short().into() } else { input.below(40) };
    let (size, chain) =
        (Vec2::new(input.length(), input.length()), input.short() >> input.below(16));
    let room = (ribbon_vertices_len(rows), ribbon_triangles_len(rows), usize::from(chain) + 1);
    build_flat(size, room, |mesh| build_ribbon(&Ribbon::new(size, rows as u32, chain.into()), mesh))
}

/// Each position is within 1 step of the exact blend.
pub fn skin2(input: &mut Input) -> Result<()> {
    let matrices = [input.transform2().to_affine()?, input.transform2().to_affine()?];
    let (points, [joints, weights]) = (input.many(4, Input::vec2), input.influences(4, 2));
    let (influences, mut posed) = (Influences::new(&joints, &weights)?, [Vec2::ZERO; 4]);
    let ways = points
        .iter()
        .map(|point| Dir2::from_angle(Angle::from_bits(point.x.to_bits())))
        .collect::<Vec<_>>();
    skin2_normals(&matrices, &influences, &ways, 0..4, &mut [Dir2::X; 4])?;
    skin2_tangents(&matrices, &influences, &ways, 0..4, &mut [Dir2::X; 4])?;
    mesh::skin2(&matrices, &influences, &points, 0..4, &mut posed)?;
    for (vertex, point) in points.iter().enumerate() {
        let terms = influences.of(vertex).map(|influence| {
            let rows = matrices[usize::from(influence.joint)]
                .rows
                .map(|row| DVec3::from(row.map(f64::from)));
            let point = (DVec2::from(point.to_f64()) / 256.0).extend(1.0) * STEP;
            DVec2::from(rows.map(|row| row.dot(point))) * f64::from(influence.weight) / 65535.0
        });
        assert!(terms.sum::<DVec2>().abs_diff_eq(posed[vertex].to_f64().into(), STEP));
    }
    Ok(())
}

/// A prepared mesh skins near to the plain arrays, and alike on every path whatever its words become.
pub fn prepared_mesh(input: &mut Input) -> Result<()> {
    let (world, count) = (input.many(3, Input::affine3), input.below(20));
    let skinning = input.pick(&[Skinning::Linear, Skinning::DualQuaternion]);
    let (points, ways) = (input.many(count, Input::vec3), input.many(count, Input::direction));
    let [joints, weights] = input.influences(count, 3);
    let influences = Influences::new(&joints, &weights)?;
    let rest = Vertices::new(&points).with_normals(&ways).with_tangents(&ways);
    let source = MeshSource::new(rest, influences, &[Affine3::IDENTITY; 3]);
    let mut words = vec![0; PreparedMesh::len_for(&source)?];
    PreparedMesh::prepare(&source, &mut words).expect("it was measured");
    let posed = |words: &[u32], force_scalar| {
        let (mesh, mut palette) =
            (PreparedMesh::new(words)?, vec![0; mesh_palette_len(3, skinning)]);
        let (mut options, mut out) = (
            Skin3Options::new(),
            (vec![Vec3::ZERO; count], [(); 2].map(|()| vec![Dir3::X; count])),
        );
        options.force_scalar = force_scalar;
        let (positions, [normals, tangents]) = &mut out;
        let room = &mut VerticesMut::new(positions).with_normals(normals).with_tangents(tangents);
        mesh.skin(&mesh.palette(&world, skinning, &mut palette)?, 0..count, &options, room)
            .map(|()| out)
    };
    PreparedMesh::new(&words).expect("it was just prepared");
    let vector = posed(&words, false)?;
    assert_eq!(Ok(&vector), posed(&words, true).as_ref());
    if skinning == Skinning::Linear {
        let (mut palette, mut plain) = ([0; palette_len(3)], points.clone());
        let palette = Palette::new(&world, skinning, &mut palette).expect("it is in range");
        let rest = Vertices::new(&points);
        mesh::skin3(
            &palette,
            &influences,
            &rest,
            0..count,
            &Skin3Options::new(),
            &mut VerticesMut::new(&mut plain),
        )
        .expect("it is in range");
        let largest =
            |numbers: &mut dyn Iterator<Item = f64>| numbers.map(f64::abs).fold(0.0, f64::max);
        let matrices = || world.iter().map(|matrix| matrix.to_f64(MatrixOrder::ColumnMajor));
        let factor =
            largest(&mut matrices().flat_map(|matrix| matrix.into_iter().take(12))).max(1.0);
        let translation = largest(&mut matrices().flat_map(|matrix| matrix.into_iter().skip(12)));
        let extent = largest(&mut points.iter().flat_map(|point| point.to_f64()));
        // The sum of the two stated errors.
        let allowed = 2.0 / 65536.0 + 2e-6 * (3.0 * factor * extent + translation);
        for (ours, plain) in vector.0.iter().zip(plain) {
            let gaps = &mut ours.to_f64().into_iter().zip(plain.to_f64()).map(|(a, b)| a - b);
            assert!(largest(gaps) <= allowed, "{ours:?} for {plain:?}");
        }
    }
    let place = input.below(words.len());
    words[place] = input.vec3().to_bits()[0] as u32;
    assert_eq!(posed(&words, false), posed(&words, true));
    Ok(())
}

/// The vector path gives the scalar one's bits, and linear blending is within the stated error.
pub fn skin3(input: &mut Input) -> Result<()> {
    let (matrices, count) = (input.many(3, Input::affine3), input.below(20));
    let (skinning, mut words) =
        (input.pick(&[Skinning::Linear, Skinning::DualQuaternion]), [0; palette_len(3)]);
    let palette = Palette::new(&matrices, skinning, &mut words)?;
    let (points, ways) = (input.many(count, Input::vec3), input.many(count, Input::direction));
    let [joints, weights] = input.influences(count, 3);
    let (influences, rest) = (
        Influences::new(&joints, &weights)?,
        Vertices::new(&points).with_normals(&ways).with_tangents(&ways),
    );
    let [vector, scalar] = [false, true].map(|force_scalar| {
        let (mut options, mut out) = (
            Skin3Options::new(),
            (vec![Vec3::ZERO; count], vec![Dir3::X; count], vec![Dir3::X; count]),
        );
        options.force_scalar = force_scalar;
        let mut room =
            VerticesMut::new(&mut out.0).with_normals(&mut out.1).with_tangents(&mut out.2);
        mesh::skin3(&palette, &influences, &rest, 0..count, &options, &mut room).map(|()| out)
    });
    assert_eq!(vector, scalar);
    let (posed, normals, tangents) = scalar?;
    for way in normals.iter().chain(&tangents).filter(|&&way| way != Dir3::ZERO) {
        assert!((DVec3::from(way.to_f64()).length() - 1.0).abs() <= 2e-4, "{way:?}");
    }
    let exact: Vec<_> = matrices
        .iter()
        .map(|matrix| DMat4::from_cols_array(&matrix.to_f64(MatrixOrder::ColumnMajor)))
        .collect();
    let largest = |columns: std::ops::Range<usize>| {
        let parts = columns.flat_map(|column| {
            exact.iter().map(move |matrix| matrix.col(column).truncate().abs().max_element())
        });
        parts.fold(0.0, f64::max)
    };
    for (vertex, point) in
        points.iter().map(|&point| real(point)).enumerate().filter(|_| skinning == Skinning::Linear)
    {
        let terms = influences.of(vertex).map(|influence| {
            exact[usize::from(influence.joint)].transform_point3(point)
                * f64::from(influence.weight)
                / 65535.0
        });
        let bound =
            STEP + 1e-6 * (largest(0..3).max(1.0) * point.abs().element_sum() + largest(3..4));
        assert!(terms.sum::<DVec3>().abs_diff_eq(real(posed[vertex]), bound));
    }
    Ok(())
}

/// Every vertex gets weights, the same at one position, and none for a joint that is left out.
pub fn bind(input: &mut Input) -> Result<()> {
    let ((positions, triangles), count) = (input.soup(), 1 + input.below(6));
    let (mut parents, frames) = (input.parents(count), input.many(count, Input::affine3));
    if input.flag() {
        parents
            .iter_mut()
            .for_each(|parent| *parent = if input.flag() { NO_PARENT } else { *parent });
    }
    let (mesh, pose, mut options) =
        (Mesh::new(&positions, &triangles)?, BindPose::new(&parents, &frames)?, BindOptions::new());
    (options.resolution, options.max_influences) =
        (8 + input.below(6) as u32, 1 + input.below(4) as u32);
    (options.falloff, options.smoothing) =
        (Fx::ONE + input.share() * Fx::from_int(15), Fx::from_int(64) * (Fx::ONE - input.share()));
    options.method = input.pick(&[BindMethod::Heat, BindMethod::Heat, BindMethod::Geodesic]);
    options.rigid_pieces = input.flag();
    let left_out: Vec<u16> = input.maybe(|input| input.below(count) as u16).into_iter().collect();
    let mut scratch = vec![input.word() as u32; bind_scratch_len(&mesh, count, &options)?];
    let mut out = [(); 2].map(|()| vec![[0; 4]; positions.len()]);
    guarded(&mut out, |[joints, weights]| {
        mesh::bind(
            &mesh,
            &pose,
            &left_out,
            &options,
            &mut scratch,
            &mut InfluencesMut::new(joints, weights)?,
        )
    })?;
    let influences = Influences::new(&out[0], &out[1])?;
    assert_eq!(influences.check(count), Ok(()));
    for (vertex, position) in positions.iter().enumerate() {
        let twin = positions.iter().position(|other| other == position).unwrap();
        assert!(influences.of(vertex).eq(influences.of(twin)));
        assert!(influences.of(vertex).all(|influence| !left_out.contains(&influence.joint)));
    }
    Ok(())
}

/// Copied weights are valid and on the body's joints; kept ones are exact; rigid ones are all one.
pub fn reweight(input: &mut Input) -> Result<()> {
    const JOINTS: usize = 5;
    let ((body_points, body_triangles), (points, triangles)) = (input.soup(), input.soup());
    let (body, mesh) = (Mesh::new(&body_points, &body_triangles)?, Mesh::new(&points, &triangles)?);
    let [source, old] = [body_points.len(), points.len()].map(|len| input.influences(len, JOINTS));
    let source = Influences::new(&source[0], &source[1])?;
    let (old, mut options) = (Influences::new(&old[0], &old[1])?, CopyWeightsOptions::new());
    options.close_distance = input.maybe(Input::length).unwrap_or(Fx::ZERO);
    options.max_influences = 1 + input.below(4) as u32;
    let mut scratch = vec![input.word() as u32; copy_weights_scratch_len(&body, &mesh, &options)?];
    let mut sets = [(); 2].map(|()| vec![[0; 4]; points.len()]);
    guarded(&mut sets, |[joints, weights]| {
        let out = &mut InfluencesMut::new(joints, weights)?;
        copy_weights(&body, &source, &mesh, &options, &mut scratch, out)
    })?;
    let [joints, weights] = &mut sets;
    let out = &mut InfluencesMut::new(joints, weights)?;
    assert_eq!(out.as_influences().check(JOINTS), Ok(()));

    let kept = input.many(2, |input| input.below(JOINTS) as u16);
    keep_weights(&old, &kept, options.max_influences, out)?;
    assert_eq!(out.as_influences().check(JOINTS), Ok(()));
    let on_kept = |weights: &Influences, vertex| -> u32 {
        let own = weights.of(vertex).filter(|influence| kept.contains(&influence.joint));
        own.map(|influence| u32::from(influence.weight)).sum()
    };
    assert!((0..old.len()).all(|at| on_kept(&out.as_influences(), at) == on_kept(&old, at)));

    let whole = Influence { joint: make_rigid(0..old.len(), out)?, weight: FULL_WEIGHT };
    assert!((0..old.len()).all(|vertex| out.as_influences().of(vertex).eq([whole])));
    Ok(())
}
