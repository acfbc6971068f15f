//! Named moments, and which of them a play head passes.
//!
//! | Words | Hold |
//! |---|---|
//! | 3 | the tag `EVT` and version 1; the duration in microseconds; the number of events |
//! | 2 an event | its time in microseconds, never less than the one before; the index of its name |

use super::curves::check_tag;
use crate::anim::playback::Playback;
use crate::error::{ErrorKind, Result, ensure};
use crate::simd::{Record, borrow_records, record, take_records};

const TAG: u32 = u32::from_le_bytes(*b"EVT\x01");
const HEADER_WORDS: usize = 3;

/// A named moment: a footstep in a clip, or a cue in a show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Event {
    /// Microseconds from the start of its clip or show.
    pub time_us: u32,
    /// The index of its name among the asset's event names, which all clips and shows share.
    pub name_index: u32,
}

record!(Event { time_us, name_index });

/// The events of a clip, or the cues of a show, in order of time.
///
/// ```
/// use sinew::anim::{Event, Events, Playback};
///
/// let (left, right) = (Event { time_us: 0, name_index: 0 }, Event { time_us: 500_000, name_index: 1 });
/// let mut words = [0; Events::word_count(2)];
/// let steps = Events::write(1_000_000, &[left, right], &mut words)?;
/// assert!(steps.between(400_000, 1_200_000, Playback::Loop).eq([right, left]));
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Events<'a> {
    words: &'a [u32],
    pub(crate) duration_us: u32,
    events: &'a [Event],
}

impl<'a> Events<'a> {
    /// No events.
    pub const EMPTY: Self = Self { words: &[TAG, 0, 0], duration_us: 0, events: &[] };

    /// Checks stored events, wholly.
    ///
    /// # Errors
    /// `Truncated`; `UnsupportedVersion`; `Malformed`.
    pub fn new(words: &'a [u32]) -> Result<Self> {
        let events = Self::from_header(words)?;
        let in_order = are_in_order(events.events, events.duration_us);
        ensure(in_order, ErrorKind::Malformed.of(&c"events")).map(|()| events)
    }

    /// Looks at the header alone.
    pub(crate) fn from_header(words: &'a [u32]) -> Result<Self> {
        let truncated = ErrorKind::Truncated.of(&c"events");
        let (&[tag, duration_us, count], mut rest) = words.split_first_chunk().ok_or(truncated)?;
        check_tag(tag, TAG).map_err(|kind| kind.of(&c"events"))?;
        let events = borrow_records(&mut rest, count as usize).ok_or(truncated)?;
        Ok(Self { words, duration_us, events })
    }

    /// The words that [`write`](Self::write) needs.
    pub const fn word_count(event_count: usize) -> usize {
        event_count.saturating_mul(Event::WORDS).saturating_add(HEADER_WORDS)
    }

    /// Stores events at the start of `words`.
    ///
    /// # Errors
    /// `BufferTooSmall`; `OutOfRange` for an event that is before the one before it or after
    /// `duration_us`.
    pub fn write(duration_us: u32, events: &[Event], words: &'a mut [u32]) -> Result<Self> {
        ensure(are_in_order(events, duration_us), ErrorKind::OutOfRange.of(&c"events"))?;
        let too_small = ErrorKind::BufferTooSmall.of(&c"words");
        let words = words.get_mut(..Self::word_count(events.len())).ok_or(too_small)?;
        let (header, mut rest) = words.split_first_chunk_mut().ok_or(too_small)?;
        *header = [TAG, duration_us, events.len() as u32];
        let rows = take_records::<Event>(&mut rest, events.len()).ok_or(too_small)?;
        rows.iter_mut().zip(events).for_each(|(row, event)| *row = *event);
        Self::from_header(words)
    }

    /// The stored form.
    pub const fn words(&self) -> &'a [u32] {
        self.words
    }

    /// Every event, in order of time.
    pub const fn all(&self) -> &'a [Event] {
        self.events
    }

    /// The length of their clip or show. No event is later.
    pub const fn duration_us(&self) -> i64 {
        self.duration_us as i64
    }

    /// The events that a play head passes as it goes from one time to another, in the order that it
    /// meets them. However a stretch of time is cut into steps, each pass gives each event once.
    ///
    /// Going forwards, an event fires in the step that reaches its time; going backwards, in the
    /// step that leaves it. One at time 0 counts as just after 0, so that it fires as play starts.
    pub fn between(&self, from_us: i64, to_us: i64, playback: Playback) -> EventsBetween<'a> {
        let (from, to) = (self.place(from_us, playback), self.place(to_us, playback));
        let is_reverse = to_us < from_us;
        let ((first_lap, first), (last_lap, last)) =
            if is_reverse { (to, from) } else { (from, to) };
        let remaining = (last_lap.abs_diff(first_lap).saturating_mul(self.events.len() as u64))
            .saturating_add(last as u64)
            .saturating_sub(first as u64);
        EventsBetween { events: self.events, passed: from.1, remaining, is_reverse }
    }

    /// The lap that a time is in, and how many of that lap's events have fired by then.
    fn place(&self, time_us: i64, playback: Playback) -> (i64, usize) {
        if self.duration_us == 0 {
            return (0, self.passed((time_us > 0).into()));
        }
        let head = playback.locate(time_us, self.duration_us());
        (head.lap, self.passed(head.time_us as u32))
    }

    /// How many events have fired by a time within one lap.
    #[inline(never)]
    pub(crate) fn passed(&self, time_us: u32) -> usize {
        if time_us == 0 { 0 } else { self.events.partition_point(|event| event.time_us <= time_us) }
    }
}

fn are_in_order(events: &[Event], duration_us: u32) -> bool {
    events.iter().map(|event| event.time_us).chain([duration_us]).is_sorted()
}

/// What [`Events::between`] gives.
#[derive(Clone, Debug)]
pub struct EventsBetween<'a> {
    events: &'a [Event],
    /// How many events of its lap lie before the play head.
    passed: usize,
    remaining: u64,
    is_reverse: bool,
}

impl Iterator for EventsBetween<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.remaining = self.remaining.checked_sub(1)?;
        let last = self.events.len().checked_sub(1)?;
        let index = match self.is_reverse {
            true => self.passed.checked_sub(1).unwrap_or(last),
            false if self.passed > last => 0,
            false => self.passed,
        };
        self.passed = index + usize::from(!self.is_reverse);
        self.events.get(index).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}
