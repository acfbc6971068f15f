//! Unwrapping, packing, picking and texture transfer.

use glam::DVec2;
use sinew::atlas::{self, *};
use sinew::image::Band;
use sinew::math::{FloatEdge, Fx, Vec2, Vec3};
use sinew::mesh::{Influences, InfluencesMut, Mesh, Uv};
use sinew::paint::*;
use sinew::skeleton::BindPose;
use sinew::{ErrorKind, Result};

use crate::input::{Input, STEP, real};

/// A soup whose triangles mostly lie inside one tile.
pub struct Surface {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub uvs: Vec<Uv>,
    pub layout: Layout,
    index: Vec<u32>,
}

impl Surface {
    pub fn new(input: &mut Input) -> Result<Self> {
        let ((positions, triangles), layout) = (input.soup(), input.layout(1));
        let uvs = input.many(positions.len(), |input| {
            let side = if input.rarely() { 65536 } else { layout.tile_size() };
            let [u, v] = [(); 2].map(|()| (u32::from(input.short()) % side) as u16);
            Uv::new(u, v)
        });
        let mut index = vec![0; pick_index_len(triangles.len())];
        let other_pose = input.many(positions.len(), Input::vec3);
        build_pick_index(&Mesh::new(&other_pose, &triangles)?, &mut index)?;
        refit_pick_index(&Mesh::new(&positions, &triangles)?, &mut index)?;
        Ok(Self { positions, triangles, uvs, layout, index })
    }

    pub fn picker(&self) -> Result<Picker<'_>> {
        Picker::new(
            AtlasMesh::new(Mesh::new(&self.positions, &self.triangles)?, &self.uvs, self.layout)?,
            &self.index,
        )
    }
}

/// The size is as counted, each triangle lies in its owner's chart, and none of the original is lost.
pub fn unwrap(input: &mut Input) -> Result<()> {
    let ((positions, triangles), count) = (input.soup(), 1 + input.below(4));
    let (parents, frames, layout) =
        (input.parents(count), input.many(count, Input::affine3), input.layout(2));
    let (mesh, pose) = (Mesh::new(&positions, &triangles)?, BindPose::new(&parents, &frames)?);
    let [joints, weights] = input.influences(positions.len(), count);
    let (influences, named) =
        (Influences::new(&joints, &weights)?, joints.iter().map(|set| set[0]).collect::<Vec<_>>());
    let rule = input.pick(&[
        Owners::Strongest(&influences),
        Owners::NearestSegment,
        Owners::Named((&named).into()),
    ]);
    let mut options = ChartOptions::default();
    (options.axis, options.refinement) =
        (input.pick(&[ChartAxis::Fitted, ChartAxis::Segment]), input.below(9) as u32);
    let scratch =
        &mut vec![input.word() as u32; unwrap_scratch_len(positions.len(), triangles.len(), count)];
    let (mut cylinders, mut owners) = (vec![Cylinder::default(); count], vec![0; triangles.len()]);
    fit_charts(&mesh, &pose, rule, &options, scratch, &mut cylinders, &mut owners)?;

    let charts = Charts::new(mesh, &cylinders, &owners).unwrap();
    let size = unwrap_count(&charts, scratch).unwrap();
    let mut vertices = vec![AtlasVertex::default(); size.vertex_count as usize];
    let (mut pieces, mut sources) =
        (vec![[0; 3]; size.triangle_count as usize], vec![0; size.triangle_count as usize]);
    assert_eq!(
        atlas::unwrap(&charts, layout, scratch, &mut vertices, &mut pieces, Some(&mut sources)),
        Ok(size)
    );
    for (piece, &source) in pieces.iter().zip(&sources) {
        for vertex in piece.map(|at| vertices[at as usize]) {
            assert!(
                vertex.joint == owners[source as usize]
                    && layout.chart(vertex.joint)?.contains(vertex.uv)
            );
            assert_eq!(vertex.shares.map(u32::from).iter().sum::<u32>(), 65535);
            assert!(
                vertex.sources.iter().all(|corner| triangles[source as usize].contains(corner))
            );
        }
    }
    assert!((0..triangles.len() as u32).all(|triangle| sources.contains(&triangle)));

    let (mut carried, [mut joints, mut weights]) =
        (vec![Vec3::ZERO; vertices.len()], [(); 2].map(|()| vec![[0; 4]; vertices.len()]));
    carry_vec3(&vertices, &positions, &mut carried).unwrap();
    carry_influences(&vertices, &influences, &mut InfluencesMut::new(&mut joints, &mut weights)?)
        .unwrap();
    assert_eq!(Influences::new(&joints, &weights)?.check(count), Ok(()));
    let (uvs, side) =
        (vertices.iter().map(|vertex| vertex.uv).collect::<Vec<_>>(), 1 + input.below(40) as u32);
    let surface = AtlasMesh::new(Mesh::new(&carried, &pieces).unwrap(), &uvs, layout)?;
    let quality = measure_quality(&surface, side, &mut vec![0; quality_scratch_len(layout, side)])?;
    assert!(
        [quality.usable, quality.overlapped]
            .iter()
            .all(|share| (Fx::ZERO..=Fx::ONE).contains(share))
    );
    if let Ok(place) = map_point(&cylinders, layout, input.vec3(), None) {
        assert!(layout.chart(place.joint)?.contains(place.uv));
    }
    Ok(())
}

/// A hit lies on its triangle, and the nearest place is no farther than any corner or any ray's hit.
pub fn pick(input: &mut Input) -> Result<()> {
    let (surface, point) = (Surface::new(input)?, input.vec3());
    let (picker, mut options) = (surface.picker()?, PickOptions::default());
    let nearest = picker.nearest(point, &options)?;
    (options.front_only, options.max_distance) =
        (input.flag(), input.maybe(Input::length).unwrap_or(Fx::MAX));
    let towards =
        (input.pick(&surface.positions).lerp(input.pick(&surface.positions), input.share())
            - point)
            .direction();
    let hits = [
        picker.ray(point, towards.unwrap_or_else(|| input.direction()), &options)?,
        picker.nearest(point, &options)?,
    ];

    let size = surface
        .positions
        .iter()
        .map(|&corner| real(corner).distance(real(point)))
        .fold(0.0, f64::max);
    let (slack, least) =
        (1e-4 * size + 8.0 * STEP, nearest.map_or(f64::INFINITY, |hit| hit.distance.to_f64()));
    for hit in hits.into_iter().chain([nearest]).flatten() {
        let corners = picker.surface().mesh().corners(hit.triangle as usize).unwrap();
        let place: glam::DVec3 = corners
            .into_iter()
            .zip(hit.shares)
            .map(|(corner, share)| real(corner) * share.to_f64())
            .sum();
        assert!(
            place.distance(real(hit.position)) <= slack
                && hit.shares.iter().all(|share| share.to_bits() >= 0)
        );
        assert!(
            surface.layout.tile(hit.joint)?.contains(hit.uv)
                && least <= hit.distance.to_f64() + slack,
            "{hit:?}"
        );
    }
    for triangle in
        (0..surface.triangles.len()).filter(|&at| picker.surface().joint_of(at).is_some())
    {
        let corners = picker.surface().mesh().corners(triangle).unwrap();
        let beaten =
            corners.iter().any(|&corner| real(corner).distance(real(point)) + slack < least);
        assert!(!beaten, "{nearest:?} from {point:?}, with {corners:?}");
    }
    Ok(())
}

/// Two bands make the same map as one, and upkeep keeps to the tile that it is given.
pub fn transfer(input: &mut Input) -> Result<()> {
    let (surface, mut old, mut whole) = (Surface::new(input)?, input.picture(), input.picture());
    let old_uvs: Vec<_> =
        surface.positions.iter().map(|position| Vec2::new(position.x, position.y)).collect();
    let heights: Vec<_> = surface.positions.iter().map(|position| position.z).collect();
    let mesh = TransferMesh::new(&old_uvs, &surface.uvs, &surface.triangles)?;
    let (mesh, mut options) = (
        if input.flag() { mesh.with_heights(&heights)? } else { mesh },
        TransferOptions::default(),
    );
    (options.wrap_u, options.wrap_v, options.supersample) =
        (input.wrap(), input.wrap(), input.flag());
    (options.nearest, options.conservative) = (input.rarely(), input.flag());
    let (old, width, height, mut banded) = (old.image(), whole.width, whole.height, whole.clone());
    let draw = |mut band: Band| {
        let mut written = vec![0; (width * band.bounds().height) as usize];
        transfer_texture(&old.as_image(), &mesh, &options, &mut written, &mut band)
            .map(|()| written)
    };
    let (mut written, split) =
        (draw(Band::whole(whole.image()))?, input.below(height as usize) as u32);
    for rows in [split..height, 0..split].into_iter().filter(|rows| !rows.is_empty()) {
        draw(Band::new(banded.rows(rows.clone()), rows.start, height)?)?;
    }
    assert_eq!(whole, banded);

    pad_charts(surface.layout, 0..1, &mut written, &mut Band::whole(whole.image()))?;
    fill_gutters(surface.layout, 0..1, &mut Band::whole(whole.image()))?;
    let tile = surface.layout.tile(0)?.texels(width, height);
    assert!(whole.changes(&banded).all(|(x, y)| tile.contains(x, y)));
    Ok(())
}

/// The triangles are kept, no two overlap, and a size that an error gives will do.
pub fn pack(input: &mut Input) -> Result<()> {
    let (positions, triangles) = input.soup();
    let (mesh, count) = (Mesh::new(&positions, &triangles)?, triangles.len());
    let importance = input.maybe(|input| {
        input.many(count, |input| {
            Fx::from_bits((0x1000 + i32::from(input.byte())) << input.below(8))
        })
    });
    let mut options = PackOptions::default();
    (options.size, options.spacing) = (1 + input.below(200) as u32, input.below(10) as u32);
    let (mut vertices, mut packed) =
        (vec![PackedVertex::default(); 3 * count], vec![[0; 3]; count]);
    let rubbish = input.word() as u32;
    let mut run = |options: &PackOptions| {
        let scratch = &mut vec![rubbish; pack_scratch_len(positions.len(), count, options.size)];
        atlas::pack(&mesh, importance.as_deref(), options, scratch, &mut vertices, &mut packed)
    };
    let made = match run(&options) {
        Err(error) if error.kind() == ErrorKind::MapTooSmall => {
            options.size = error.index().unwrap() as u32;
            run(&options).unwrap()
        }
        result => result?,
    };

    let vertices = &vertices[..made.vertex_count as usize];
    let corners: Vec<_> = packed.iter().map(|new| new.map(|at| vertices[at as usize])).collect();
    let in_map = |at: PackedVertex| DVec2::new(at.uv.u.into(), at.uv.v.into());
    // Whether an edge of one has all of the other outside it, but for the rounding to q16.
    let shuts_out = |own: [DVec2; 3], other: [DVec2; 3]| {
        (0..3).any(|edge| {
            let run = own[(edge + 1) % 3] - own[edge];
            let least = other.map(|at| run.perp_dot(at - own[edge]) + 2.0 * run.length());
            let inside = own.map(|at| run.perp_dot(at - own[edge])).into_iter().fold(0.0, f64::max);
            least.iter().all(|&outside| outside >= 0.0)
                || inside > 0.0 && inside <= 2.0 * run.length()
        })
    };
    for (index, (new, old)) in corners.iter().zip(&triangles).enumerate() {
        assert_eq!(new.map(|vertex| vertex.source), *old);
        for other in corners[..index].iter().map(|other| other.map(in_map)) {
            assert!(shuts_out(new.map(in_map), other) || shuts_out(other, new.map(in_map)));
        }
    }
    Ok(())
}

/// The faults of any UVs are separate fractions of the surface.
pub fn uv_quality(input: &mut Input) -> Result<()> {
    let ((positions, triangles), size) = (input.soup(), 1 + input.below(40) as u32);
    let uvs = input.many(positions.len(), |input| {
        let in_map = Vec2::from_bits([(); 2].map(|()| input.short().into()));
        if input.rarely() { input.vec2() } else { in_map }
    });
    let scratch = &mut vec![input.word() as u32; uv_quality_scratch_len(size)];
    let quality = measure_uvs(&Mesh::new(&positions, &triangles)?, &uvs, size, scratch)?;
    let faults = [quality.overlapped, quality.outside, quality.collapsed].map(Fx::to_f64);
    assert!(
        faults.iter().all(|part| *part >= 0.0) && faults.iter().sum::<f64>() <= 1.0 + 3.0 * STEP
    );
    Ok(())
}
