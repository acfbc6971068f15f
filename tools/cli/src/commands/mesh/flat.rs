//! A flat mesh in vectors, made by the core from a spec.

use anyhow::{Result, anyhow, ensure};
use sinew::ErrorKind;
use sinew::math::{Unit, Vec2};
use sinew::mesh::{
    FULL_WEIGHT, FlatCounts, FlatMeshMut, Influences, InfluencesMut, MAX_INFLUENCES, Ribbon, Ring,
    RingBias, RingOptions, SetupPose2, Uv, build_ribbon, build_ring, decode_weighted_vertices,
    encode_weighted_vertices, ribbon_triangles_len, ribbon_vertices_len, ring_triangles_len,
    ring_vertices_len, weighted_vertex_count, weighted_vertices_len,
};

use super::spec::{Bind, Kind, Spec, angle, fixed, point, required, whole};
use crate::limits::Limit;

/// Each vertex takes about 2 kB on its way to JSON.
const VERTICES: Limit = Limit { most: 1 << 17, of: "vertices in a flat mesh" };

/// Joint 0 is the anchor, and joint k + 1 is control k.
pub struct FlatMesh {
    pub positions: Vec<Vec2>,
    pub uvs: Vec<Uv>,
    pub triangles: Vec<[u32; 3]>,
    pub hull_count: u32,
    joints: [Vec<[u16; 4]>; 2],
    weights: [Vec<[u16; 4]>; 2],
}

impl FlatMesh {
    pub fn build(spec: &Spec) -> Result<Self> {
        match spec.kind {
            Kind::Ring => Self::ring(spec),
            Kind::Ribbon => Self::ribbon(spec),
            Kind::Weighted => Self::decode(spec),
        }
    }

    pub fn influences(&self) -> sinew::Result<Influences<'_>> {
        let Self { joints, weights, .. } = self;
        Influences::new(&joints[0], &weights[0])?.with_second_set(&joints[1], &weights[1])
    }

    /// The weighted-vertex words.
    pub fn encode(&self, bind: &Bind) -> Result<Vec<i32>> {
        let (bones, count) = (bind.bones()?, self.positions.len());
        let setup = SetupPose2::new(bind.placement()?, &bones)?;
        let mut words = vec![0; weighted_vertices_len(count, count * MAX_INFLUENCES)];
        let len =
            encode_weighted_vertices(&self.positions, &self.influences()?, &setup, &mut words)
                .map_err(|error| match (error.kind(), error.index()) {
                    (kind @ (ErrorKind::MissingControl | ErrorKind::Singular), Some(joint)) => {
                        anyhow!("{}: {kind}", Bind::key(joint))
                    }
                    _ => anyhow!("bind: {error}"),
                })?;
        words.truncate(len);
        Ok(words)
    }

    fn ring(spec: &Spec) -> Result<Self> {
        let hull: Vec<_> = required(&spec.hull, "hull")?.iter().copied().map(point).collect();
        let center = point(*required(&spec.center, "center")?);
        let inner = required(&spec.inner, "inner")? * f64::from(Unit::ONE.to_bits());
        let mut ring =
            Ring::new(spec.window()?, &hull, center, Unit::from_bits(inner.round() as i32));
        let angles: Vec<_> = spec.control_angles.iter().flatten().copied().map(angle).collect();
        if spec.control_angles.is_some() {
            ring.control_angles = &angles;
        }

        let mut options = RingOptions::new();
        options.cover_corners = spec.cover_corners == Some(true);
        options.even_hub = spec.even_hub == Some(true);
        options.bias = spec.bias.as_ref().map(|bias| {
            let [ramp_start, ramp_end] = bias.ramp.map(fixed);
            RingBias { axis: angle(bias.axis_deg), ramp_start, ramp_end }
        });
        let (count, covered) = (hull.len(), options.cover_corners);
        Self::with_room(ring_vertices_len(count, covered), ring_triangles_len(count, covered))?
            .fill(|mesh| build_ring(&ring, &options, mesh))
    }

    fn ribbon(spec: &Spec) -> Result<Self> {
        let rows = whole(*required(&spec.rows, "rows")?, "rows")?;
        let chain_count = whole(*required(&spec.chain_count, "chainCount")?, "chainCount")?;
        let ribbon = Ribbon::new(spec.window()?, rows, chain_count);
        Self::with_room(ribbon_vertices_len(rows as usize), ribbon_triangles_len(rows as usize))?
            .fill(|mesh| build_ribbon(&ribbon, mesh))
    }

    fn decode(spec: &Spec) -> Result<Self> {
        let (words, bind) =
            (to_words(required(&spec.vertices, "vertices")?)?, required(&spec.bind, "bind")?);
        let bones = bind.bones()?;
        let setup = SetupPose2::new(bind.placement()?, &bones)?;
        let mut mesh = Self::with_room(weighted_vertex_count(&words)?, 0)?;
        let mut influences = both_sets(&mut mesh.joints, &mut mesh.weights)?;
        decode_weighted_vertices(&words, &setup, &mut mesh.positions, &mut influences)?;
        Ok(mesh)
    }

    fn with_room(vertices: usize, triangles: usize) -> Result<Self> {
        VERTICES.check(vertices)?;
        let sets = || [vec![[0; 4]; vertices], vec![[0; 4]; vertices]];
        Ok(Self {
            positions: vec![Vec2::ZERO; vertices],
            uvs: vec![Uv::default(); vertices],
            triangles: vec![[0; 3]; triangles],
            hull_count: 0,
            joints: sets(),
            weights: sets(),
        })
    }

    fn fill(
        mut self,
        build: impl FnOnce(&mut FlatMeshMut<'_>) -> sinew::Result<FlatCounts>,
    ) -> Result<Self> {
        let influences = both_sets(&mut self.joints, &mut self.weights)?;
        let mut buffers =
            FlatMeshMut::new(&mut self.positions, &mut self.uvs, influences, &mut self.triangles);
        let counts = build(&mut buffers).map_err(in_json_words)?;
        self.triangles.truncate(counts.triangle_count as usize);
        Ok(Self { hull_count: counts.hull_count, ..self })
    }
}

fn both_sets<'a>(
    [joints, more_joints]: &'a mut [Vec<[u16; 4]>; 2],
    [weights, more_weights]: &'a mut [Vec<[u16; 4]>; 2],
) -> sinew::Result<InfluencesMut<'a>> {
    InfluencesMut::new(joints, weights)?.with_second_set(more_joints, more_weights)
}

/// The core's refusal, with a key spelled as the file spells it.
fn in_json_words(error: sinew::Error) -> anyhow::Error {
    match error.subject() {
        "chain_count" => anyhow!("chainCount: {}", error.kind()),
        "control_angles" => anyhow!("controlAngles: {}", error.kind()),
        "even_hub" => anyhow!("evenHub: the centre would need more than {MAX_INFLUENCES} bones"),
        _ => error.into(),
    }
}

/// Encoded vertices from their decimals. Weights that were rounded are made to sum to exactly 1.
fn to_words(mut numbers: &[f64]) -> Result<Vec<i32>> {
    let mut words = Vec::with_capacity(numbers.len());
    for vertex in 0.. {
        let Some((&count, rest)) = numbers.split_first() else { break };
        let count = whole(count, &format!("vertex {vertex}, number of bones"))?;
        let run = rest.split_at_checked((count as usize).saturating_mul(4)).filter(|_| count > 0);
        let (run, rest) =
            run.ok_or_else(|| anyhow!("vertex {vertex}: {}", ErrorKind::RunLengths))?;
        let run = run.as_chunks::<4>().0;
        let total: f64 = run.iter().map(|bone| bone[3]).sum();
        let valid = (total - 1.0).abs() <= 0.01 && run.iter().all(|bone| bone[3] >= 0.0);
        ensure!(
            valid,
            "vertex {vertex}: the weights must be 0 or more and sum to 1, and sum to {total}"
        );

        words.push(count as i32);
        let (mut so_far, mut given) = (0.0, 0);
        for &[index, x, y, weight] in run {
            let index = whole(index, &format!("vertex {vertex}, bone index"))?;
            so_far += weight;
            let due = (so_far / total * f64::from(FULL_WEIGHT)).round() as i32;
            words.extend([index as i32, fixed(x).to_bits(), fixed(y).to_bits(), due - given]);
            given = due;
        }
        numbers = rest;
    }
    Ok(words)
}
