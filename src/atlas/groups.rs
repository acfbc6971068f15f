//! A counting sort in scratch words: triangles by joint, or joints by parent.

/// The first `len` words of `scratch`, which keeps the rest.
pub(super) fn take<'a>(scratch: &mut &'a mut [u32], len: usize) -> &'a mut [u32] {
    let (taken, rest) = core::mem::take(scratch).split_at_mut_checked(len).unwrap_or_default();
    *scratch = rest;
    taken
}

/// The members of each group, in rising order.
pub(super) struct Groups<'a> {
    ends: &'a [u32],
    members: &'a [u32],
}

impl<'a> Groups<'a> {
    /// Sorts `0..member_count` by `group_of`, in `group_count + member_count` words of scratch.
    /// A member whose group is past the last is left out.
    #[inline(never)]
    pub fn sorted(
        scratch: &mut &'a mut [u32],
        group_count: usize,
        member_count: usize,
        group_of: &dyn Fn(usize) -> Option<u16>,
    ) -> Self {
        let (ends, members) = (take(scratch, group_count), take(scratch, member_count));
        let groups = (0..member_count).filter_map(|member| Some((member, group_of(member)?)));
        ends.fill(0);
        for (_, group) in groups.clone() {
            ends.get_mut(usize::from(group)).into_iter().for_each(|count| *count += 1);
        }
        let mut start = 0;
        ends.iter_mut().for_each(|count| (*count, start) = (start, start + *count));
        for (member, group) in groups {
            let Some(end) = ends.get_mut(usize::from(group)) else { continue };
            members.get_mut(*end as usize).into_iter().for_each(|slot| *slot = member as u32);
            *end += 1;
        }
        Self { ends, members }
    }

    pub fn members(&self, group: u16) -> &'a [u32] {
        let end_of = |group: usize| self.ends.get(group).map_or(0, |&end| end as usize);
        let group = usize::from(group);
        self.members.get(end_of(group.wrapping_sub(1))..end_of(group)).unwrap_or_default()
    }
}
