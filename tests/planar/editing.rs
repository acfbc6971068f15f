//! The editor against a plain tree, and modifiers through edits.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{Ccd2Options, Modifier2, ModifierStack2, Report, TwoBone2Options, run_modifiers2};
use sinew::math::{Angle, Fx, Transform2, Vec2};
use sinew::skeleton::{NO_PARENT, NodeId, NodeRole, OwnedSkeleton2};

use crate::common::{Real, degrees, seeded};

const ROOT: NodeId = NodeId::SKELETON;

/// Each node, its parent and whether it is a group; siblings are in order.
#[derive(Default)]
struct Tree(Vec<(NodeId, NodeId, bool)>);

impl Tree {
    fn children(&self, of: NodeId) -> impl Iterator<Item = (NodeId, bool)> {
        self.0.iter().filter(move |node| node.1 == of).map(|&(id, _, group)| (id, group))
    }

    fn subtree(&self, top: NodeId) -> Vec<NodeId> {
        [top].into_iter().chain(self.children(top).flat_map(|(id, _)| self.subtree(id))).collect()
    }

    fn bones(&self, under: NodeId) -> Vec<NodeId> {
        let bones = self.children(under).filter(|&(_, group)| !group);
        bones.flat_map(|(id, _)| [vec![id], self.bones(id)].concat()).collect()
    }

    fn strays(&self, under: NodeId, grouped: bool) -> Vec<NodeId> {
        let of = |(id, group): (_, bool)| {
            if grouped && !group { vec![id] } else { self.strays(id, group) }
        };
        self.children(under).flat_map(of).collect()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edits_keep_pre_order_strays_handles_and_the_revision(
        edits in prop::collection::vec((0..10, any::<usize>(), any::<usize>()), 1..60),
    ) {
        let (mut owned, mut tree) = (OwnedSkeleton2::<64>::new(), Tree::default());
        for (kind, first, second) in edits {
            let mut editor = owned.edit();
            let pick = |n: usize| tree.0.get(n % (tree.0.len() + 1)).map_or(ROOT, |node| node.0);
            let (node, parent) = (pick(first), pick(second));
            let (before, revision) = (tree.bones(ROOT), editor.revision());
            let mut moved = false;
            match kind {
                0..4 => {
                    let id = editor.add_bone(parent, "", Transform2::IDENTITY, Fx::ONE).unwrap();
                    let tag = Transform2::IDENTITY.with_rotation(Angle::from_bits(id.to_bits() as i32));
                    editor.set_rest(id, tag).unwrap();
                    tree.0.push((id, parent, false));
                }
                4 => tree.0.push((editor.add_group(parent, "").unwrap(), parent, true)),
                _ if node == ROOT => prop_assert_eq!(editor.remove(node).unwrap_err().kind(), ErrorKind::NodeGone),
                5 => {
                    editor.remove(node).unwrap();
                    let gone = tree.subtree(node);
                    tree.0.retain(|node| !gone.contains(&node.0));
                    prop_assert!(gone.iter().all(|&id| editor.info(id).is_err()));
                }
                _ if tree.subtree(node).contains(&parent) => {
                    prop_assert_eq!(editor.reparent(node, parent).unwrap_err().kind(), ErrorKind::Cycle);
                }
                _ => {
                    editor.reparent(node, parent).unwrap();
                    let (_, _, group) = tree.0.remove(tree.0.iter().position(|n| n.0 == node).unwrap());
                    tree.0.push((node, parent, group));
                    moved = before.contains(&node);
                }
            }

            let bones = tree.bones(ROOT);
            prop_assert_eq!(&(0..).map_while(|index| editor.bone(index)).collect::<Vec<_>>(), &bones);
            prop_assert_eq!(editor.revision() != revision, moved || bones != before);
            let mut strays = [editor.strays().collect(), tree.strays(ROOT, false)];
            strays.iter_mut().for_each(|ids| ids.sort_by_key(|id| id.to_bits()));
            prop_assert_eq!(&strays[0], &strays[1]);
            for &(id, parent, group) in &tree.0 {
                let info = editor.info(id).unwrap();
                let index = bones.iter().position(|&bone| bone == id).map(|index| NodeRole::Bone(index as u16));
                let role = index.unwrap_or(if group { NodeRole::Group } else { NodeRole::LeftOut });
                prop_assert_eq!((info.parent, info.role), (parent, role));
            }
            for (index, (bone, id)) in (0..).zip(owned.skeleton().rig().bones().iter().zip(bones)) {
                prop_assert_eq!(bone.rest.rotation.to_bits() as u32, id.to_bits());
                prop_assert!(bone.parent < index || bone.parent == NO_PARENT);
            }
        }
    }
}

/// A spare root, and an arm of three bones.
fn arm() -> (OwnedSkeleton2<6>, [NodeId; 4]) {
    let mut owned = OwnedSkeleton2::new();
    let mut editor = owned.edit();
    let mut add = |parent, name, x| {
        let rest = Transform2::from_position(Vec2::from_ints(x, 0));
        editor.add_bone(parent, name, rest, Fx::from_int(40)).unwrap()
    };
    let (spare, upper) = (add(ROOT, "spare", 0), add(ROOT, "upper", 0));
    let lower = add(upper, "lower", 40);
    let hand = add(lower, "hand", 40);
    (owned, [spare, upper, lower, hand])
}

fn run(owned: &mut OwnedSkeleton2<6>, stack: &[Modifier2]) -> sinew::Result<Vec<Option<Report>>> {
    let mut reports = vec![None; stack.len()];
    run_modifiers2(&mut owned.skeleton(), stack, &mut [0; 40], Some(&mut reports)).map(|_| reports)
}

fn stack(owned: &mut OwnedSkeleton2<6>) -> ModifierStack2<2> {
    let (skeleton, mut stack) = (owned.skeleton(), ModifierStack2::new());
    let limb =
        Modifier2::two_bone(&skeleton, 1, 2, Vec2::from_ints(0, 80), &TwoBone2Options::new());
    let mut options = Ccd2Options::new();
    options.chain_length = 1;
    stack.push(Modifier2::ccd(&skeleton, 3, Vec2::from_ints(40, 80), &options).unwrap()).unwrap();
    stack.insert(0, limb.unwrap()).unwrap();
    stack
}

#[test]
fn a_stack_runs_its_enabled_entries_in_order() {
    let (mut owned, _) = arm();
    let mut stack = stack(&mut owned);
    assert_eq!(stack.push(stack[0]).unwrap_err().kind(), ErrorKind::CapacityFull);
    assert!(run(&mut owned, &stack).unwrap().iter().all(|report| report.unwrap().reached()));
    assert_eq!(owned.skeleton().world_tip(3).unwrap(), Vec2::from_ints(40, 80));

    owned.skeleton().reset_all();
    stack[0].set_enabled(false);
    let reports = run(&mut owned, &stack).unwrap();
    assert!(reports[0].is_none() && !reports[1].unwrap().reached());
    let outcome = run_modifiers2(&mut owned.skeleton(), &stack, &mut [0; 40], None);
    assert_eq!(outcome, Ok(reports[1].unwrap().outcome));
    assert!(stack.remove(2).is_none() && stack.remove(0).is_some() && stack.len() == 1);
}

#[test]
fn a_modifier_follows_its_bones_when_they_are_renumbered() {
    let (mut owned, [spare, ..]) = arm();
    let stack = stack(&mut owned);
    owned.edit().remove(spare).unwrap();
    run(&mut owned, &stack).unwrap();
    let skeleton = owned.skeleton();
    assert_eq!(skeleton.find("hand"), Some(2));
    assert!(skeleton.world_tip(2).unwrap().real().distance([40.0, 80.0].into()) < 1e-3);
}

#[test]
fn a_modifier_whose_bone_is_gone_or_moved_is_reported_and_the_pose_stays() {
    let refusal = |edit: fn(&mut OwnedSkeleton2<6>, [NodeId; 4])| {
        let (mut owned, nodes) = arm();
        let stack = stack(&mut owned);
        edit(&mut owned, nodes);
        let before = owned.skeleton().pose().to_vec();
        let error = run(&mut owned, &stack).unwrap_err();
        assert_eq!(owned.skeleton().pose(), before);
        (error.kind(), error.index().unwrap())
    };
    let replaced = refusal(|owned, [.., lower, hand]| {
        owned.edit().remove(hand).unwrap();
        owned.edit().add_bone(lower, "hand", Transform2::IDENTITY, Fx::ONE).unwrap();
    });
    assert_eq!(replaced, (ErrorKind::NodeGone, 1));
    let grouped = refusal(|owned, [_, upper, ..]| {
        let group = owned.edit().add_group(ROOT, "").unwrap();
        owned.edit().reparent(upper, group).unwrap();
    });
    assert_eq!(grouped, (ErrorKind::NodeGone, 0));
    let moved = refusal(|owned, [spare, _, lower, _]| owned.edit().reparent(lower, spare).unwrap());
    assert_eq!(moved, (ErrorKind::NotAdjacent, 0));
}

#[test]
fn poses_names_and_limits_travel_with_their_nodes() {
    let (mut owned, [spare, upper, lower, _]) = arm();
    owned.skeleton().bone_mut(2).unwrap().local.rotation = degrees(30.0);
    let mut editor = owned.edit();
    editor.rename(lower, "forearm").unwrap();
    editor.set_limits(lower, Some((Angle::ZERO, degrees(90.0)))).unwrap();
    let group = editor.add_group(spare, "props").unwrap();
    editor.reparent(upper, group).unwrap();
    assert_eq!((editor.find("forearm"), editor.find("lower")), (Some(lower), None));
    assert_eq!(editor.index(lower).unwrap_err().kind(), ErrorKind::NotABone);
    assert_eq!(editor.capture_rest(group).unwrap_err().kind(), ErrorKind::NotABone);
    editor.reparent(lower, ROOT).unwrap();
    editor.capture_all_rest();
    editor.add_group(ROOT, "").unwrap();
    assert_eq!(editor.add_group(ROOT, "").unwrap_err().kind(), ErrorKind::CapacityFull);

    let bone = owned.skeleton().rig().bones()[1];
    assert_eq!(
        (bone.rest.rotation, bone.limits()),
        (degrees(30.0), Some((Angle::ZERO, degrees(90.0))))
    );
}
