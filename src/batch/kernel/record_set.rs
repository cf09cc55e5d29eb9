//! Some of the records of a run, as a bit for each.
//!
//! The kernels put in the records that they decline, often 32 at once. The answers are then written
//! from one such record to the next.

use std::{iter, ops::Range};

use super::group::{GROUP, GROUPS, RUN};

/// A set of the numbers below [`RUN`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RecordSet {
    groups: [u32; GROUPS],
}

impl RecordSet {
    pub const EMPTY: Self = Self { groups: [0; _] };
    pub const ALL: Self = Self { groups: [u32::MAX; _] };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.groups.iter().fold(0, |any, lanes| any | lanes) == 0
    }

    /// A bit for each of the eight records from `first` on that is in the set.
    #[inline(always)]
    pub fn eight_from(&self, first: usize) -> u8 {
        let lanes = |group: usize| u64::from(self.groups.get(group).copied().unwrap_or_default());
        let two_groups = lanes(first / GROUP) | lanes(first / GROUP + 1) << GROUP;
        (two_groups >> (first % GROUP)) as u8
    }

    #[inline(always)]
    pub fn contains(&self, record: usize) -> bool {
        self.groups[record / GROUP] >> (record % GROUP) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, record: usize) {
        self.groups[record / GROUP] |= 1 << (record % GROUP);
    }

    #[inline(always)]
    pub fn remove(&mut self, record: usize) {
        self.groups[record / GROUP] &= !(1 << (record % GROUP));
    }

    /// How many of `records` are in the set.
    #[inline(always)]
    pub fn count_in(&self, records: Range<usize>) -> usize {
        if self.is_empty() {
            return 0;
        }
        let mut count = 0;
        for group in records.start / GROUP..records.end.div_ceil(GROUP) {
            let first = group * GROUP;
            let from_start = u32::MAX << records.start.saturating_sub(first);
            let before_end = u32::MAX >> (first + GROUP).saturating_sub(records.end);
            count += (self.groups[group] & from_start & before_end).count_ones() as usize;
        }
        count
    }

    /// Adds the records of group number `group` whose bits are set in `lanes`.
    #[inline(always)]
    pub fn insert_lanes(&mut self, group: usize, lanes: u32) {
        self.groups[group] |= lanes;
    }

    /// The first record of the set that is in `from..end`, or else `end`.
    #[inline(always)]
    pub fn next_or_end(&self, from: usize, end: usize) -> usize {
        let mut at = from;
        while at < end {
            let later = self.groups[at / GROUP] >> (at % GROUP);
            if later != 0 {
                return end.min(at + later.trailing_zeros() as usize);
            }
            at = (at + 1).next_multiple_of(GROUP);
        }
        end
    }

    /// Those of `records` that are in the set, in order.
    #[inline(always)]
    pub fn within(self, records: Range<usize>) -> impl Iterator<Item = usize> {
        let Range { start, end } = records;
        let mut next_group = if self.is_empty() { GROUPS } else { start / GROUP + 1 };
        let mut lanes =
            self.groups.get(start / GROUP).map_or(0, |lanes| lanes & u32::MAX << (start % GROUP));
        iter::from_fn(move || {
            while lanes == 0 {
                lanes = *self.groups.get(next_group)?;
                next_group += 1;
            }
            let record = (next_group - 1) * GROUP + lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            if record < end { Some(record) } else { None }
        })
    }
}

const _: () = assert!(RUN == GROUPS * u32::BITS as usize);
