//! Weighted vertices as one run of words, in the layout that Spine's mesh attachments use.
//!
//! Each vertex is its number of bones and then, for each bone, four words: the bone's index, the
//! vertex's x and y in that bone's setup space, and the weight.

use crate::error::{Error, ErrorKind, Result, ensure};
use crate::math::kernel::{div_nearest, mul};
use crate::math::{Affine2, Vec2};
use crate::mesh::{FULL_WEIGHT, Influence, Influences, InfluencesMut, MAX_INFLUENCES};
use crate::{Stream, StreamMut};

/// One of a mesh's joints, as it stood when the mesh was bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct SetupBone2 {
    /// Its world matrix.
    pub world: Affine2,
    /// The index that the encoded words give it.
    pub index: u16,
    /// Must be 0.
    reserved: u16,
}

impl SetupBone2 {
    /// The bone with this index and world matrix.
    pub const fn new(index: u16, world: Affine2) -> Self {
        Self { world, index, reserved: 0 }
    }
}

/// Where a mesh and its bones stood when they were bound.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct SetupPose2<'a> {
    placement: Affine2,
    bones: &'a [SetupBone2],
}

impl<'a> SetupPose2<'a> {
    /// `placement` takes the mesh's positions to the world; for a picture in a world whose y is up,
    /// it has a y scale of −1. Joint j of the mesh's influences is `bones[j]`.
    ///
    /// # Errors
    /// `TooLarge` past 65535 bones.
    pub fn new(placement: Affine2, bones: &'a [SetupBone2]) -> Result<Self> {
        ensure(bones.len() <= u16::MAX.into(), ErrorKind::TooLarge.of(&c"bones"))?;
        match bones.iter().position(|bone| bone.reserved != 0) {
            Some(index) => Err(ErrorKind::ReservedNotZero.at(&c"bone", index)),
            None => Ok(Self { placement, bones }),
        }
    }

    /// The four words of one influence on a vertex.
    fn encode(&self, vertex: usize, position: Vec2, influence: Influence) -> Result<[i32; 4]> {
        let joint = usize::from(influence.joint);
        let bone = self.bones.get(joint).ok_or(ErrorKind::MissingControl.at(&c"joint", joint))?;
        let inverse =
            linear_inverse(&bone.world).ok_or(ErrorKind::Singular.at(&c"joint", joint))?;
        let world =
            self.placement.checked_transform_point(position).filter(|_| position.in_range());
        let local = world.and_then(|world| into_space(world, &bone.world, &inverse));
        let Vec2 { x, y } = local.ok_or(out_of_range(vertex))?;
        Ok([bone.index.into(), x.0, y.0, influence.weight.into()])
    }

    /// The world position of one vertex's run, and its influences.
    fn decode(
        &self,
        vertex: usize,
        run: &[[i32; 4]],
        influences: &mut [Influence],
    ) -> Result<Vec2> {
        let (mut sum, mut total) = ([0; 2], 0);
        let mut slots = influences.iter_mut();
        for &[index, x, y, weight] in run {
            let wrong_sum = ErrorKind::WeightSum.at(&c"vertex", vertex);
            let weight = u16::try_from(weight).map_err(|_| wrong_sum)?;
            let (joint, bone) =
                self.find(index).ok_or(ErrorKind::MissingControl.at(&c"vertex", vertex))?;
            if weight == 0 {
                continue;
            }
            *slots.next().ok_or(ErrorKind::TooManyInfluences.at(&c"vertex", vertex))? =
                Influence { joint, weight };
            let local = Vec2::from_bits([x, y]);
            let world = bone.world.checked_transform_point(local).filter(|_| local.in_range());
            for (sum, along) in sum.iter_mut().zip(world.ok_or(out_of_range(vertex))?.to_bits()) {
                *sum += mul(along, weight.into());
            }
            total += i32::from(weight);
        }
        ensure(total == FULL_WEIGHT.into(), ErrorKind::WeightSum.at(&c"vertex", vertex))?;
        Ok(Vec2::from_bits(sum.map(|sum| div_nearest(sum, total).unwrap_or(0) as i32)))
    }

    /// The joint with an encoded index. In a whole skeleton the two are one, so that is tried first.
    fn find(&self, index: i32) -> Option<(u16, &'a SetupBone2)> {
        let index = u16::try_from(index).ok()?;
        let in_place = self.bones.get(usize::from(index)).map(|bone| (index, bone));
        in_place
            .into_iter()
            .chain((0..u16::MAX).zip(self.bones))
            .find(|(_, bone)| bone.index == index)
    }
}

/// The words that vertices with this many influences in all encode to.
pub const fn weighted_vertices_len(vertex_count: usize, influence_count: usize) -> usize {
    influence_count.saturating_mul(4).saturating_add(vertex_count)
}

/// Encodes weighted vertices, and returns the words written. Counts and indices are plain,
/// coordinates are `Fx` bits, and weights are out of 65535.
///
/// ```
/// use sinew::math::{Affine2, Vec2};
/// use sinew::mesh::{Influences, SetupBone2, SetupPose2, encode_weighted_vertices};
///
/// let bones = [SetupBone2::new(7, Affine2::from_translation(Vec2::from_ints(10, 0)))];
/// let setup = SetupPose2::new(Affine2::IDENTITY, &bones)?;
/// let influences = Influences::new(&[[0; 4]], &[[65535, 0, 0, 0]])?;
/// let mut words = [0; 5];
/// encode_weighted_vertices(&[Vec2::from_ints(12, 3)], &influences, &setup, &mut words)?;
/// assert_eq!(words, [1, 7, 2 << 16, 3 << 16, 65535]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `LengthMismatch`, `WeightSum`, `OutOfRange`, `BufferTooSmall`; `MissingControl` for a joint past
/// the setup's bones; `Singular` for a bone with no inverse, or with a scale below 1/128.
pub fn encode_weighted_vertices<'a>(
    positions: impl Into<Stream<'a, Vec2>>,
    influences: &Influences<'_>,
    setup: &SetupPose2<'_>,
    words: &mut [i32],
) -> Result<usize> {
    let positions = positions.into();
    ensure(positions.len() == influences.len(), ErrorKind::LengthMismatch.of(&c"influences"))?;
    influences.check(usize::MAX)?;
    // A first pass with nowhere to write finds any fault before a word has changed.
    let len = encode_into(positions, influences, setup, &mut [])?;
    let words = words.get_mut(..len).ok_or(ErrorKind::BufferTooSmall.of(&c"words"))?;
    encode_into(positions, influences, setup, words)
}

fn encode_into(
    positions: Stream<'_, Vec2>,
    influences: &Influences<'_>,
    setup: &SetupPose2<'_>,
    words: &mut [i32],
) -> Result<usize> {
    let mut len = 0_usize;
    let mut put = |word| {
        if let Some(slot) = words.get_mut(len) {
            *slot = word;
        }
        len = len.saturating_add(1);
    };
    for (vertex, position) in positions.iter().enumerate() {
        put(influences.of(vertex).count() as i32);
        for influence in influences.of(vertex) {
            setup.encode(vertex, position, influence)?.into_iter().for_each(&mut put);
        }
    }
    Ok(len)
}

/// The number of vertices in encoded words.
///
/// # Errors
/// `RunLengths`, with the index of the vertex whose run is empty or passes the end.
pub fn weighted_vertex_count(words: &[i32]) -> Result<usize> {
    for_each_run(words, &mut |_, _| Ok(()))
}

/// Decodes weighted vertices to positions in the mesh's own space and influences, and returns how
/// many they are. A position is the weighted mean of what its bones say. Zero weights are dropped.
///
/// # Errors
/// `RunLengths`, `WeightSum`, `TooManyInfluences`, `OutOfRange`, `BufferTooSmall`; `MissingControl`
/// for an index that no setup bone has; `Singular` for a placement with no inverse.
pub fn decode_weighted_vertices<'a>(
    words: &[i32],
    setup: &SetupPose2<'_>,
    positions: impl Into<StreamMut<'a, Vec2>>,
    influences: &mut InfluencesMut<'_>,
) -> Result<usize> {
    let mut positions = positions.into();
    let fits = weighted_vertex_count(words)? <= positions.len().min(influences.len());
    ensure(fits, ErrorKind::BufferTooSmall.of(&c"vertices"))?;
    let inverse = linear_inverse(&setup.placement).ok_or(ErrorKind::Singular.of(&c"placement"))?;
    let mut pass = |write: bool| {
        for_each_run(words, &mut |vertex, run| {
            let mut listed = [Influence::default(); MAX_INFLUENCES];
            let slots = listed.get_mut(..influences.slots()).unwrap_or_default();
            let world = setup.decode(vertex, run, slots)?;
            let position =
                into_space(world, &setup.placement, &inverse).ok_or(out_of_range(vertex))?;
            if write {
                positions.set(vertex, position);
                influences.set(vertex, &listed);
            }
            Ok(())
        })
    };
    pass(false).and_then(|_| pass(true))
}

type Visit<'a> = &'a mut dyn FnMut(usize, &[[i32; 4]]) -> Result<()>;

fn for_each_run(mut words: &[i32], visit: Visit<'_>) -> Result<usize> {
    let mut vertex = 0;
    while let Some((&count, rest)) = words.split_first() {
        let len =
            usize::try_from(count).ok().filter(|&count| count > 0).and_then(|n| n.checked_mul(4));
        let parts = len.and_then(|len| rest.split_at_checked(len));
        let (run, rest) = parts.ok_or(ErrorKind::RunLengths.at(&c"vertex", vertex))?;
        visit(vertex, run.as_chunks().0)?;
        (words, vertex) = (rest, vertex + 1);
    }
    Ok(vertex)
}

/// The inverse without the translation, which can be out of range where the result is not.
fn linear_inverse(map: &Affine2) -> Option<Affine2> {
    Affine2 { rows: map.rows.map(|[x, y, _]| [x, y, 0]) }.inverse()
}

fn into_space(world: Vec2, space: &Affine2, inverse: &Affine2) -> Option<Vec2> {
    inverse.checked_transform_point(world.checked_sub(space.translation())?)
}

const fn out_of_range(vertex: usize) -> Error {
    ErrorKind::OutOfRange.at(&c"vertex", vertex)
}
