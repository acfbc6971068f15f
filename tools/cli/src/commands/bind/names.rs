//! The controls that riggers' usual names give away.

use crate::model::Skeleton;

/// Words that mark a control, or a place to hang a prop.
const CONTROL_WORDS: [&str; 9] = ["ik", "fk", "pole", "ctl", "mch", "goal", "aim", "pv", "attach"];
/// These are long enough to know at the end of a word too, as in `handslot`.
const CONTROL_ENDINGS: [&str; 7] =
    ["ctrl", "control", "controller", "target", "slot", "socket", "attachment"];
const ROOT_WORDS: [&str; 6] = ["root", "master", "armature", "reference", "global", "origin"];
/// Rigify starts the names of the joints that deform with this.
const DEFORM_PREFIX: &str = "DEF-";
/// A rig with more than this fraction of such names calls its ordinary joints so.
const MOST_CONTROLS: f64 = 0.75;

/// The joints whose names say that they deform nothing.
pub fn controls(skeleton: &Skeleton) -> Vec<u16> {
    let (names, joints) = (&skeleton.names, 0..skeleton.joint_count());
    let parent = |joint: usize| Some(skeleton.parents[joint].into()).filter(|p| joints.contains(p));
    let listed = |flags: &[bool]| (0..).zip(flags).filter(|(_, is)| **is).map(|(j, _)| j).collect();
    let deforms = |name: &String| name.starts_with(DEFORM_PREFIX);
    let is_rigify = |name: &String| name.starts_with("ORG-") || name.starts_with("MCH-");
    if names.iter().any(deforms) && names.iter().any(is_rigify) {
        return listed(&names.iter().map(|name| !deforms(name)).collect::<Vec<_>>());
    }

    let words: Vec<Vec<String>> = names.iter().map(|name| words(name)).collect();
    let named: Vec<bool> =
        words.iter().map(|own| own.iter().any(|word| is_control(word))).collect();
    if named.iter().filter(|is| **is).count() as f64 > MOST_CONTROLS * names.len() as f64 {
        return Vec::new();
    }
    // A joint in the middle of a limb carries the body, whatever it is called.
    let (mut is_control, mut children) = (named.clone(), vec![Vec::new(); names.len()]);
    for joint in joints.clone() {
        parent(joint).into_iter().for_each(|parent| children[parent].push(joint));
        if !named[joint] {
            std::iter::successors(parent(joint), |&above| parent(above))
                .for_each(|above| is_control[above] = false);
        }
    }
    // The first joint of a plain chain deforms, even if it is called the root.
    let has_fork = children.iter().any(|own| own.len() > 1);
    for mut joint in joints.clone().filter(|&joint| has_fork && parent(joint).is_none()) {
        while named[joint] || words[joint].iter().any(|word| ROOT_WORDS.contains(&&word[..])) {
            let mut others = children[joint].iter().filter(|&&child| !is_control[child]);
            let (Some(&only), None) = (others.next(), others.next()) else { break };
            (is_control[joint], joint) = (true, only);
        }
    }
    listed(&is_control)
}

fn is_control(word: &str) -> bool {
    CONTROL_WORDS.contains(&word) || CONTROL_ENDINGS.iter().any(|end| word.ends_with(end))
}

/// The words of a name in lower case, without a namespace: `rig:kneeIKPole.L` gives knee, ik, pole
/// and l.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.rsplit([':', '|']).next().unwrap_or(name).chars().collect();
    let mut spaced = String::new();
    for (place, &letter) in letters.iter().enumerate() {
        let is_lower = |place: usize| letters.get(place).is_some_and(|other| other.is_lowercase());
        if letter.is_uppercase() && (is_lower(place.wrapping_sub(1)) || is_lower(place + 1)) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
