//! What people read.

use std::ffi::CStr;

use sinew::atlas::Layout;
use sinew::ffi::base::{sinew_code_path, sinew_status_str};
use sinew::image::{ImageMut, PixelFormat};
use sinew::paint::{Canvas, Map};
use sinew::servo::PwmError;
use sinew::skeleton::BoneName;
use sinew::{CodePath, Error, ErrorKind, StreamMut};

fn text_of(status: i32) -> &'static str {
    // SAFETY: the text is static, and ends in a 0.
    unsafe { CStr::from_ptr(sinew_status_str(status)) }.to_str().unwrap()
}

#[test]
fn each_status_has_a_text_of_its_own_which_rust_shares() {
    let kinds: Vec<ErrorKind> = (-200..200).filter_map(ErrorKind::from_code).collect();
    assert_eq!(
        kinds.len(),
        include_str!("../../include/sinew.h").matches("#define SINEW_ERROR_").count()
    );
    assert!(kinds.iter().all(|&kind| Error::from(kind).to_string() == text_of(kind.code())));
    let known = kinds.iter().map(|kind| kind.code()).chain(0..=5);
    assert_eq!(known.map(text_of).collect::<std::collections::HashSet<_>>().len(), kinds.len() + 6);
    assert_eq!([5, -200, i32::MIN].map(text_of), ["unknown status"; 3]);
}

#[test]
fn an_error_names_its_subject() {
    let refusal = BoneName::new(&"x".repeat(32)).unwrap_err();
    assert_eq!(refusal.to_string(), "name: a name is too long or is not valid text");
    assert_eq!(PwmError::<u8>::Refused(refusal).to_string(), refusal.to_string());
    assert_eq!(PwmError::Channel(7).to_string(), "the PWM channel failed: 7");
}

#[test]
fn the_code_path_has_one_name_in_c_and_rust() {
    let names = [CodePath::Scalar, CodePath::Avx2, CodePath::Neon].map(|path| path.to_string());
    assert_eq!(names, ["scalar", "AVX2", "NEON"]);
    assert_eq!(names[sinew_code_path() as usize], CodePath::detect().to_string());
}

#[test]
fn names_print_as_text_and_buffers_by_their_shape() {
    let name = BoneName::new("arm").unwrap();
    assert_eq!(format!("{name:>4} {name:?}"), " arm \"arm\"");
    assert_eq!(format!("{:?}", StreamMut::new(&mut [0_u16; 3])), "Stream { len: 3, stride: 2 }");

    let mut bytes = [77; 6];
    let mut maps = [Map::color(ImageMut::packed(&mut bytes, 3, 2, PixelFormat::R8).unwrap())];
    let text = format!("{:?}", Canvas::new(&mut maps, Layout::new(1, 0).unwrap()).unwrap());
    assert!(text.contains("width: 3, height: 2") && !text.contains("77"), "{text}");
}
