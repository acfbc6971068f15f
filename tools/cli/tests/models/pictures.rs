//! `sinew demo` and `sinew render`.

use std::path::Path;
use std::process::Command;

use image::{GenericImageView, Rgb, RgbImage};
use sinew::CodePath;
use sinew_cli::model::{Model, Needs};

use crate::common::{Run, sinew};
use crate::creature;
use crate::models::limb::{edited, folder_with};

fn picture(path: impl AsRef<Path>) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

fn count(picture: &RgbImage, wanted: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels().filter(|&&Rgb(pixel)| wanted(pixel)).count()
}

#[test]
fn the_demo_shows_a_torn_stroke_beside_a_whole_one_and_a_moving_limb() {
    let folder = folder_with(edited(|_| ()));
    let run = sinew(&folder, ["demo", "in.gltf", "-o", "new/out"]).succeeded();
    assert!(run.stdout.contains(&CodePath::detect().to_string()), "{}", run.stdout);
    let out = folder.path().join("new/out");

    let poster = picture(out.join("demo.png"));
    let [bare, torn, whole] = [0, 1, 2].map(|panel| {
        let panel = poster.view(panel * poster.width() / 3, 0, poster.width() / 3, poster.height());
        count(&panel.to_image(), |[r, g, b]| r > 128 && g < r / 3 && b > g + 20)
    });
    assert!(bare == 0 && torn > 100 && whole > torn * 5 / 4, "{bare} {torn} {whole}");

    let mut animation =
        gif::Decoder::new(std::fs::File::open(out.join("demo.gif")).unwrap()).unwrap();
    let mut frames = std::collections::HashSet::new();
    while let Some(frame) = animation.read_next_frame().unwrap() {
        frames.insert(frame.buffer.to_vec());
    }
    assert!(frames.len() > 20);

    let model = Model::load(&out.join("model.glb"), Needs::Weights).unwrap();
    let albedo = model.base_color_images().unwrap().pop_first().unwrap().1;
    assert!(image::DynamicImage::from(albedo).into_rgb8() == picture(out.join("atlas.png")));
}

#[test]
fn weights_show_red_where_whole_and_blue_or_black_where_there_are_none() {
    let folder = folder_with(edited(|_| ()));
    let shares = |options: &str| {
        let command = format!("render in.gltf --size 128 -o out.png --weights {options}");
        sinew(&folder, command.split(' ')).succeeded();
        let picture = picture(folder.path().join("out.png"));
        assert_eq!(picture.dimensions(), (128, 128));
        [[true, false], [false, true], [false, false]].map(|[red, blue]| {
            count(&picture, |[r, g, b]| g < 12 && (r > 40) == red && (b > 40) == blue) > 100
        })
    };
    assert_eq!(shares("wrist"), [true, true, false]);
    assert_eq!(shares("wrist --alert"), [true, false, true]);
    assert_eq!(shares("finger"), [false, true, false]);
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let folder = folder_with(creature::glb());
    for (command, output) in [
        ("pose in.gltf --reach hand.L=0.3,0.8,0.2 --size 160", "out.png"),
        ("render in.gltf --volume --size 64", "out.png"),
        ("unwrap in.gltf --size 256", "out.glb"),
    ] {
        let [one, five] = ["1", "5"].map(|threads| {
            let mut program = Command::new(env!("CARGO_BIN_EXE_sinew"));
            program.current_dir(&folder).env("RAYON_NUM_THREADS", threads);
            Run::of(program.args(command.split(' ')).args(["-o", output])).succeeded();
            std::fs::read(folder.path().join(output)).unwrap()
        });
        assert!(one == five, "{command}");
    }
}
