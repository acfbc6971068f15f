//! `Default` agrees with the `const` constructors.

use sinew::atlas::ChartOptions;
use sinew::ik::*;
use sinew::math::{Affine2, Affine3, Quat, Transform2, Transform3};
use sinew::mesh::{BindOptions, RingOptions, Skin3Options};
use sinew::paint::{PickOptions, StrokeOptions, SurfaceOptions, TransferOptions};
use sinew::view::{DrawOptions, OverlayOptions, VolumeOptions};

#[test]
fn the_default_options_are_those_of_new() {
    macro_rules! agree {
        ($($name:ident)*) => {$(assert_eq!($name::default(), $name::new());)*};
    }
    agree!(TwoBone2Options Ccd2Options TwoBone3Options LookAtOptions FabrikOptions ChainOptions);
    agree!(AimOptions Histogram Telemetry RingOptions Skin3Options BindOptions ChartOptions);
    agree!(PickOptions StrokeOptions SurfaceOptions TransferOptions);
    agree!(DrawOptions OverlayOptions VolumeOptions);
}

#[test]
fn the_default_placement_is_the_identity() {
    macro_rules! is_identity {
        ($($name:ident)*) => {$(assert_eq!($name::default(), $name::IDENTITY);)*};
    }
    is_identity!(Quat Affine2 Affine3 Transform2 Transform3);
}
