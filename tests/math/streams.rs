use sinew::{Stream, StreamMut};

#[test]
fn interleaved_outputs_write_only_their_own_fields() {
    let mut vertices = [(0_u32, 0_u16, 0_u8); 3];
    let (mut a, mut b, c) =
        StreamMut::of_three_fields(&mut vertices, |v| (&mut v.0, &mut v.1, &mut v.2)).unwrap();
    let (_, mut last) = c.split_at(2).unwrap();
    a.set(0, u32::MAX);
    b.set(1, u16::MAX);
    b.set(3, 1);
    last.set(0, 9);
    assert_eq!(vertices, [(u32::MAX, 0, 0), (0, u16::MAX, 0), (0, 0, 9)]);
    let tail = Stream::of_field(&vertices, |v| &v.2).unwrap().slice(1..3).unwrap();
    assert_eq!(tail.iter().collect::<Vec<_>>(), [0, 9]);
}

#[test]
fn a_field_that_moves_or_lies_outside_is_refused() {
    assert!(Stream::of_field(&[[0_usize, 0], [1, 1]], |v| &v[v[0]]).is_none());
    assert!(Stream::of_field(&[Box::new(1_u32)], |v| &**v).is_none());
}
