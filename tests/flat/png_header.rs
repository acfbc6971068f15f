//! The PNG header against the `png` crate.

use std::io::Cursor;

use sinew::ErrorKind;
use sinew::image::PngHeader;

use crate::common::test_data;

fn assert_agrees(bytes: &[u8]) {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let (theirs, ours) = (decoder.read_header_info().unwrap(), PngHeader::parse(bytes).unwrap());
    assert_eq!(
        (ours.width, ours.height, ours.bit_depth, ours.color_type as u8, ours.has_alpha()),
        (
            theirs.width,
            theirs.height,
            theirs.bit_depth as u8,
            theirs.color_type as u8,
            theirs.color_type.samples().is_multiple_of(2)
        ),
    );
}

pub fn sample() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 300, 2);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[0; 1200]).unwrap();
    bytes
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn every_picture_of_the_png_suite_gives_the_header_that_the_png_crate_reads() {
    let paths = std::fs::read_dir(test_data("png")).unwrap().map(|entry| entry.unwrap().path());
    let pictures: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "png")).collect();
    assert!(pictures.len() > 150);
    pictures.iter().for_each(|path| assert_agrees(&std::fs::read(path).unwrap()));
}

#[test]
fn each_kind_of_damage_is_told_apart() {
    let good = sample();
    assert_agrees(&good);
    assert!(PngHeader::parse(&good[..26]).is_ok());
    assert_eq!(PngHeader::parse(&good[..25]).unwrap_err().kind(), ErrorKind::PngTooShort);
    let damage = [
        (4, b'\n', ErrorKind::PngSignature),
        (12, b'C', ErrorKind::PngFirstChunk),
        (16, 0x80, ErrorKind::PngField),
        (23, 0, ErrorKind::PngField),
        (24, 4, ErrorKind::PngField),
        (25, 5, ErrorKind::PngField),
    ];
    for (offset, byte, kind) in damage {
        let mut bytes = good.clone();
        bytes[offset] = byte;
        assert_eq!(PngHeader::parse(&bytes).unwrap_err().kind(), kind);
    }
}
