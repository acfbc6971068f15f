//! The TEXC section.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::atlas::{Layout, Texc, texc_len, write_texc};
use sinew::mesh::Uv;

use crate::common::*;

const WORDS: [u32; 10] = [2, 3, 3, 0, 5, 21844, 0, 65534, 21845, 5];

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_section_is_these_words() {
    let (uvs, mut bytes) = ([Uv::new(5, 21844), Uv::new(65534, 21845)], [0xff; texc_len(2)]);
    assert_eq!(write_texc(&uvs, Layout::new(3, 9).unwrap(), &mut bytes), Ok(40));
    assert_eq!(bytes[..], bytes_of(&WORDS));
    let section = Texc::parse(&bytes).unwrap();
    let read: Vec<_> = section.vertices().map(|vertex| (vertex.uv, vertex.joint)).collect();
    assert_eq!((section.grid(), read), (3, vec![(uvs[0], 0), (uvs[1], 5)]));
}

#[test]
fn each_fault_has_its_own_error() {
    use ErrorKind::*;
    let cases = [
        (0, 3, TexcLength, None),
        (0, u32::MAX, TexcLength, None),
        (1, 4, TexcStride, None),
        (2, 0, InvalidGrid, None),
        (3, 1, UnsupportedVersion, None),
        (9, 9, NoTile, Some(1)),
        (9, 65536 + 5, NoTile, Some(1)),
        (4, 65536, OutOfRange, Some(0)),
        (5, 21845, OutsideTile, Some(0)),
        (7, 65535, OutsideTile, Some(1)),
    ];
    for (place, word, kind, index) in cases {
        let mut words = WORDS;
        words[place] = word;
        let refusal = Texc::parse(&bytes_of(&words)).unwrap_err();
        assert_eq!((refusal.kind(), refusal.index()), (kind, index), "word {place} = {word}");
    }
    let padded = [bytes_of(&WORDS), vec![0]].concat();
    for len in (0..40).chain([41]) {
        assert_eq!(Texc::parse(&padded[..len]).unwrap_err().kind(), TexcLength);
    }
    let write = |uv, room| {
        write_texc(&[uv], Layout::new(3, 0).unwrap(), &mut vec![0; room]).unwrap_err().kind()
    };
    assert_eq!(
        [write(Uv::new(0, 0), 27), write(Uv::new(65535, 0), 28)],
        [BufferTooSmall, OutsideTile]
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_section_that_is_accepted_is_written_back_alike(place in 0..10_usize, word in wild_bits()) {
        let mut words = WORDS;
        words[place] = word as u32;
        let (bytes, mut again) = (bytes_of(&words), [0; 40]);
        if let Ok(section) = Texc::parse(&bytes) {
            let uvs: Vec<Uv> = section.vertices().map(|vertex| vertex.uv).collect();
            write_texc(&uvs, Layout::new(section.grid(), 0).unwrap(), &mut again).unwrap();
            prop_assert_eq!(bytes, again);
        }
    }
}
