//! Which joint is the head: the one that is called so, or else the one at the end of the neck.

use super::anatomy::Anatomy;

const NAMES: [&str; 6] = ["head", "skull", "kopf", "tete", "cabeza", "頭"];
/// A joint that carries more of the surface than this is the whole body.
const WHOLE_BODY: f64 = 0.9;
/// A side branch that is longer than this many body sizes is a limb, and not an ear or a horn.
const LIMB_LENGTH: f64 = 0.13;
/// A joint that carries less of its parent's surface than this is a part of the head, as a jaw is.
const MOST_OF_THE_HEAD: f64 = 0.35;
/// A last bone that is shorter than this fraction of the one before it only marks the head's end.
const MARKER: f64 = 0.6;

pub fn find(anatomy: &Anatomy) -> u16 {
    // Parents come first, so `head` is found before `head_end`.
    let named = anatomy.hierarchy.joints().find(|&joint| {
        let area = anatomy.surface(joint).branch_area;
        anatomy.hierarchy[joint].is_called(&NAMES) && area > 0.0 && area < WHOLE_BODY
    });
    named.unwrap_or_else(|| {
        let foremost = foremost(anatomy);
        neck_below(anatomy, foremost).map_or(foremost, |neck| end_of_neck(anatomy, neck))
    })
}

/// The joint whose surface is large, high, forward and central, and which moves little else. It is
/// in or near the head, but may be a nose or an end marker.
fn foremost(anatomy: &Anatomy) -> u16 {
    let score = |&joint: &u16| {
        let surface = anatomy.surface(joint);
        let place = anatomy.place(surface.center);
        let burden = surface.branch_area - surface.area
            + f64::from(surface.branch_area > WHOLE_BODY)
            + 2.0 * f64::from(surface.area == 0.0);
        place.y + place.z - 3.0 * place.x.abs() + 1.5 * surface.area.sqrt() - burden
    };
    anatomy.hierarchy.joints().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(0)
}

/// The first joint past the last pair of limbs, on the way to `joint`.
fn neck_below(anatomy: &Anatomy, joint: u16) -> Option<u16> {
    let rig = anatomy.hierarchy.rig;
    rig.path_to_root(joint).find(|&neck| {
        let siblings = rig.parent(neck).into_iter().flat_map(|parent| anatomy.children(parent));
        let is_limb = |&other: &u16| {
            other != neck && anatomy.surface(other).branch_length > LIMB_LENGTH * anatomy.size()
        };
        siblings.filter(is_limb).count() >= 2
    })
}

/// A neck ends where it forks, where most of its surface stays behind, where a rising one dips into
/// a snout, or before an end marker.
fn end_of_neck(anatomy: &Anatomy, neck: u16) -> u16 {
    let rise = |from: u16, to: u16| anatomy.position(to).y - anatomy.position(from).y;
    let next = |&joint: &u16| {
        let [child] = anatomy.children(joint).collect::<Vec<_>>()[..] else { return None };
        let kept = anatomy.surface(child).branch_area / anatomy.surface(joint).branch_area;
        let dips = rise(neck, joint) > 0.0 && rise(joint, child) < 0.0;
        let bone = |joint: u16| {
            let parent = anatomy.hierarchy.rig.parent(joint).unwrap_or(joint);
            anatomy.position(joint).distance(anatomy.position(parent))
        };
        let is_marker = joint != neck
            && anatomy.hierarchy[child].children.is_empty()
            && bone(child) < MARKER * bone(joint);
        (kept >= MOST_OF_THE_HEAD && !dips && !is_marker).then_some(child)
    };
    std::iter::successors(Some(neck), next).last().unwrap_or(neck)
}
