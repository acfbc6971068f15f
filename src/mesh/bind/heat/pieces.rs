//! The loose pieces of a surface: the sources of each one's nodes, and which pieces are rigid.
//!
//! A piece is known by its lowest node. Until the nodes are joined, the surface's `targets` hold
//! each node's piece, its `region` the next node of that piece, and its `edge_ends` a piece's kind.

use super::limbs::spur_to;
use super::seats;
use super::sources::{Search, WHOLE_SOURCE};
use crate::math::work::V3;
use crate::mesh::bind::point::{Stored, VOXEL, load, offset_from};
use crate::mesh::bind::scratch::{Parts, Plan};
use crate::mesh::bind::skeleton::PIVOT;
use crate::mesh::bind::surface::Surface;
use crate::mesh::bind::words::{Sets, Table};

/// The radius of a small piece is at most the model's size over this.
const SMALL_DIVISOR: u32 = 8;
/// And that of an eyeball or a finger's segment, over this.
const BALL_DIVISOR: u32 = 16;
/// A piece around one joint's bone is rigid if that joint heats this many quarters of it.
const RIGID_QUARTERS: u64 = 3;
/// The middle of a piece is within its radius over this.
const CENTER_DIVISOR: u32 = 2;

/// The model's longest side, in grid space.
fn size(plan: &Plan) -> u32 {
    plan.options.resolution * VOXEL as u32
}

/// Whether a piece is a lone triangle or quad, and so part of a soup and no thing of its own.
fn is_fragment(surface: &Surface<'_>, piece: u32) -> bool {
    seats::nodes_of(surface.region, piece).nth(4).is_none()
}

fn middle([start, end]: [V3; 2]) -> V3 {
    (start + end).map(|sum| sum / 2)
}

/// The box around a piece.
struct Bounds {
    center: V3,
    half: V3,
}

impl Bounds {
    #[inline(never)]
    fn of(surface: &Surface<'_>, points: &[Stored], piece: u32) -> Self {
        let first = load(points.at(piece)).to_vec();
        let (mut low, mut high) = (first, first);
        for point in seats::nodes_of(surface.region, piece).map(|node| load(points.at(node))) {
            (low, high) = (low.min(point.to_vec()), high.max(point.to_vec()));
        }
        let half = (V3::from(high) - low.into()).map(|side| side / 2);
        Self { center: V3::from(low) + half, half }
    }

    fn radius(&self) -> u32 {
        self.half.length()
    }

    /// How far a point lies outside the box, along the axis on which that is furthest.
    fn excess(&self, point: V3) -> i32 {
        let beyond = (point - self.center).map(i32::abs) - self.half;
        beyond.x.max(beyond.y).max(beyond.z)
    }

    /// Whether a point is in the box, or within a voxel of it.
    fn holds(&self, point: V3) -> bool {
        self.excess(point) < VOXEL
    }
}

/// Finds the pieces, and says whether any of them wants a seat.
#[inline(never)]
pub(super) fn find(
    plan: &Plan,
    parts: &mut Parts<'_>,
    surface: &mut Surface<'_>,
    triangles: &[[u32; 3]],
    node_count: u32,
) -> bool {
    link(surface, triangles, node_count);
    let mut any_small = false;
    for piece in 0..node_count {
        if surface.targets.at(piece) == piece && plan.options.rigid_pieces {
            any_small |= classify(parts, surface, piece, size(plan));
        }
    }
    any_small
}

/// Gives every node that has no seat its sources and its heat.
#[inline(never)]
pub(super) fn assign(plan: &Plan, parts: &Parts<'_>, surface: &mut Surface<'_>, node_count: u32) {
    let (options, size) = (&plan.options, size(plan));
    for piece in 0..node_count {
        if surface.targets.at(piece) == piece && !seats::is_seated(surface, piece) {
            let bounds = Bounds::of(surface, parts.points, piece);
            heat(plan, parts, surface, piece, &bounds);
            if options.rigid_pieces && !is_fragment(surface, piece) {
                let pivot =
                    (bounds.radius() <= size / BALL_DIVISOR).then(|| pivot_of(parts, &bounds));
                let sole = pivot.flatten().or_else(|| sole_joint(parts, surface, piece, &bounds));
                for (node, joint) in seats::nodes_of(surface.region, piece).zip(sole.iter().cycle())
                {
                    surface.sources.put(node, [WHOLE_SOURCE << 16 | joint, 0, 0]);
                }
            }
        }
    }
}

#[inline(never)]
fn link(surface: &mut Surface<'_>, triangles: &[[u32; 3]], node_count: u32) {
    let mut sets = Sets::singles(surface.targets);
    for &[a, b, c] in triangles {
        sets.unite(surface.node_of.at(a), surface.node_of.at(b));
        sets.unite(surface.node_of.at(a), surface.node_of.at(c));
    }
    sets.flatten();
    surface.region.fill(0);
    for node in (0..node_count).rev() {
        let piece = surface.targets.at(node);
        if piece != node {
            surface.region.put(node, surface.region.at(piece));
            surface.region.put(piece, node);
        }
    }
    surface.edge_ends.fill(0);
    surface.heats.fill(0);
}

/// The bones that heat the surface at large, with their joints.
fn bones<'a>(parts: &'a Parts<'_>) -> impl Iterator<Item = (u32, [V3; 2])> + 'a {
    let is_ordinary = |owner| spur_to(owner).is_none() && parts.roles.at(owner) & PIVOT == 0;
    parts.segments.iter().filter(move |&(owner, _)| is_ordinary(owner))
}

/// The bone that is nearest to a point, and how near.
#[inline(never)]
fn nearest_bone(parts: &Parts<'_>, point: V3) -> Option<(u32, [V3; 2])> {
    let gaps = bones(parts).map(|(_, bone)| (offset_from(bone, point).length(), bone));
    gaps.min_by_key(|&(gap, _)| gap)
}

/// The joint that turns a ball about its middle: the last of a chain, whose bone ends in the ball.
#[inline(never)]
fn pivot_of(parts: &Parts<'_>, bounds: &Bounds) -> Option<u32> {
    let pivots = parts.segments.iter().filter(|&(owner, [start, end])| {
        spur_to(owner).is_none()
            && (start - bounds.center).length() < bounds.radius() / CENTER_DIVISOR
            && bounds.holds(end)
            && !bones(parts).any(|(other, [next, _])| other != owner && next == end)
    });
    pivots.min_by_key(|(_, [start, _])| (*start - bounds.center).length()).map(|(joint, _)| joint)
}

/// Marks a joint that turns a piece, or else asks for a seat if the piece is small and lies off
/// every bone. It says whether it asked.
#[inline(never)]
fn classify(parts: &mut Parts<'_>, surface: &mut Surface<'_>, piece: u32, size: u32) -> bool {
    let bounds = Bounds::of(surface, parts.points, piece);
    let radius = bounds.radius();
    if radius <= size / BALL_DIVISOR
        && !is_fragment(surface, piece)
        && let Some(joint) = pivot_of(parts, &bounds)
    {
        parts.roles.update(joint, |role| role | PIVOT);
        return false;
    }
    let depth = nearest_bone(parts, bounds.center).map_or(0, |(depth, _)| depth);
    let is_small = radius <= size / SMALL_DIVISOR && radius < depth;
    if is_small {
        seats::want(surface, piece, depth);
    } else if is_fragment(surface, piece) {
        seats::keep_apart(surface, piece);
    }
    is_small
}

/// What decides which bones may heat a piece.
struct Reach<'a> {
    bounds: &'a Bounds,
    roles: &'a [u32],
    /// The bone through the middle of a piece as small as a ball.
    core: Option<[V3; 2]>,
    /// Whether any bone lies in it.
    is_limb: bool,
}

impl<'a> Reach<'a> {
    #[inline(never)]
    fn of(plan: &Plan, parts: &'a Parts<'_>, bounds: &'a Bounds) -> Self {
        let radius = bounds.radius();
        let core = nearest_bone(parts, bounds.center)
            .filter(|(depth, _)| {
                radius <= size(plan) / BALL_DIVISOR && *depth < radius / CENTER_DIVISOR
            })
            .map(|(_, bone)| bone);
        let is_limb = core.is_some() || bones(parts).any(|(_, bone)| bounds.holds(middle(bone)));
        Self { bounds, roles: parts.roles, core, is_limb }
    }

    fn allows(&self, owner: u32, bone: [V3; 2]) -> bool {
        match (spur_to(owner), &self.core) {
            // An arm that is a piece of its own has no part of the trunk in it.
            (Some(_), _) => !self.is_limb || self.bounds.holds(bone[0]),
            // A face has none of its eyes.
            _ if self.roles.at(owner) & PIVOT != 0 => false,
            // A bead on one finger's bone has none of the next finger.
            (None, Some(core)) => {
                self.bounds.excess(middle(bone)) <= 0 || bone.iter().any(|end| core.contains(end))
            }
            (None, None) => true,
        }
    }
}

#[inline(never)]
fn heat(plan: &Plan, parts: &Parts<'_>, surface: &mut Surface<'_>, piece: u32, bounds: &Bounds) {
    let is_inside_out = volume(surface, parts.points, piece, bounds.center) < 0;
    let reach = Reach::of(plan, parts, bounds);
    let mut guess = 0;
    for node in seats::nodes_of(surface.region, piece) {
        let normal =
            surface.normal(node).map(|normal| if is_inside_out { -normal } else { normal });
        let area = surface.values.at(node);
        let mut search = Search::new(&parts.field, load(parts.points.at(node)), normal, area);
        search.run(&parts.segments, guess, &|owner, bone| reach.allows(owner, bone));
        if search.is_empty() {
            search.run(&parts.segments, guess, &|_, _| true);
        }
        guess = search.strongest();
        surface.sources.put(node, search.sources());
        surface.heats.put(node, search.heat(area, &plan.options));
    }
}

/// A multiple of the volume that a piece's normals enclose.
#[inline(never)]
fn volume(surface: &Surface<'_>, points: &[Stored], piece: u32, center: V3) -> i64 {
    seats::nodes_of(surface.region, piece).fold(0, |sum: i64, node| {
        let offset = load(points.at(node)) - center;
        let height = surface.normal(node).map_or(0, |normal| offset.dot(normal));
        sum.saturating_add(i64::from(height) * i64::from(surface.values.at(node)))
    })
}

/// The joint that heats most of a piece, if no other joint's bone lies in it.
#[inline(never)]
fn sole_joint(
    parts: &Parts<'_>,
    surface: &Surface<'_>,
    piece: u32,
    bounds: &Bounds,
) -> Option<u32> {
    let votes = || {
        let vote = |node| (surface.sources.at(node)[0] as u16, u64::from(surface.values.at(node)));
        seats::nodes_of(surface.region, piece).map(vote)
    };
    // Boyer and Moore's vote finds a majority, if there is one.
    let (joint, _) = votes().fold((0, 0), |(leader, lead), (joint, area)| match joint == leader {
        true => (leader, lead + area),
        false => (if area > lead { joint } else { leader }, lead.abs_diff(area)),
    });
    let (own, all) = votes().fold((0, 0), |(own, all), (other, area)| {
        (own + if other == joint { area } else { 0 }, all + area)
    });
    let is_fractiond =
        bones(parts).any(|(owner, bone)| owner != joint.into() && bounds.holds(middle(bone)));
    (4 * own > RIGID_QUARTERS * all && !is_fractiond).then_some(joint.into())
}
