//! The JSON that describes a flat mesh, and its numbers as the core takes them.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use sinew::image::PngHeader;
use sinew::math::{Affine2, Angle, Fx, Transform2, Vec2};
use sinew::mesh::SetupBone2;

#[derive(Clone, Copy, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Ring,
    Ribbon,
    /// Encoded vertices, to be read back.
    Weighted,
}

/// One struct serves every kind, since a tagged enum would lose the line of a mistake.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with a \"kind\"")]
pub struct Spec {
    version: Option<f64>,
    pub kind: Kind,
    size: Option<[f64; 2]>,
    pub image: Option<PathBuf>,
    pub bind: Option<Bind>,
    pub hull: Option<Vec<[f64; 2]>>,
    pub center: Option<[f64; 2]>,
    pub inner: Option<f64>,
    pub control_angles: Option<Vec<f64>>,
    pub bias: Option<Bias>,
    pub cover_corners: Option<bool>,
    pub even_hub: Option<bool>,
    pub rows: Option<f64>,
    pub chain_count: Option<f64>,
    pub vertices: Option<Vec<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bias {
    pub axis_deg: f64,
    pub ramp: [f64; 2],
}

/// Where the picture and its bones stand, in a world whose y is up.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bind {
    origin: [f64; 2],
    anchor: Bone,
    controls: Vec<Bone>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bone {
    index: f64,
    x: f64,
    y: f64,
    #[serde(default)]
    rotation_deg: f64,
    scale: Option<[f64; 2]>,
}

impl Spec {
    /// A picture's path counts from `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        let mut spec: Self = serde_json::from_str(text).map_err(|fault| {
            let cause = if fault.is_data() { "" } else { "it is not valid JSON: " };
            anyhow::anyhow!("{cause}{fault}")
        })?;
        if let Some(version) = spec.version.filter(|&version| version != 1.0) {
            bail!("version is {version}, but this program reads version 1");
        }
        let is = |kind| spec.kind == kind;
        let keys = [
            ("size", spec.size.is_some(), !is(Kind::Weighted)),
            ("image", spec.image.is_some(), !is(Kind::Weighted)),
            ("hull", spec.hull.is_some(), is(Kind::Ring)),
            ("center", spec.center.is_some(), is(Kind::Ring)),
            ("inner", spec.inner.is_some(), is(Kind::Ring)),
            ("controlAngles", spec.control_angles.is_some(), is(Kind::Ring)),
            ("bias", spec.bias.is_some(), is(Kind::Ring)),
            ("coverCorners", spec.cover_corners.is_some(), is(Kind::Ring)),
            ("evenHub", spec.even_hub.is_some(), is(Kind::Ring)),
            ("rows", spec.rows.is_some(), is(Kind::Ribbon)),
            ("chainCount", spec.chain_count.is_some(), is(Kind::Ribbon)),
            ("vertices", spec.vertices.is_some(), is(Kind::Weighted)),
        ];
        if let Some((key, ..)) = keys.iter().find(|&&(_, given, belongs)| given && !belongs) {
            bail!("`{key}` does not belong to the kind {}", serde_json::to_string(&spec.kind)?);
        }
        spec.image = spec.image.map(|image| folder.join(image));
        Ok(spec)
    }

    /// The window, from `size` or from the header of `image`.
    pub fn window(&self) -> Result<Vec2> {
        let Some(image) = &self.image else {
            return self.size.map(point).context("`size` or `image` is missing");
        };
        let read = || -> Result<_> {
            let mut start = Vec::new();
            crate::files::open(image)?.take(PngHeader::LEN as u64).read_to_end(&mut start)?;
            Ok(PngHeader::parse(&start)?)
        };
        let header = read().with_context(|| format!("image: cannot read {}", image.display()))?;
        let [width, height] = [header.width, header.height].map(f64::from);
        if let Some([x, y]) = self.size.filter(|&size| size != [width, height]) {
            bail!("size is {x} x {y}, but the image {} is {width} x {height}", image.display());
        }
        Ok(point([width, height]))
    }
}

impl Bind {
    /// The map from the picture's pixels to the world.
    pub fn placement(&self) -> Result<Affine2> {
        let upright = Transform2::from_position(point(self.origin)).with_scale(point([1.0, -1.0]));
        upright.to_affine().context("bind.origin")
    }

    /// The anchor and then the controls.
    pub fn bones(&self) -> Result<Vec<SetupBone2>> {
        let convert = |bone: &Bone| -> Result<_> {
            let index =
                u16::try_from(whole(bone.index, "index")?).context("index is past 65535")?;
            let place = Transform2 {
                position: point([bone.x, bone.y]),
                rotation: angle(bone.rotation_deg),
                scale: bone.scale.map_or(Vec2::ONE, point),
            };
            Ok(SetupBone2::new(index, place.to_affine()?))
        };
        let bones = [&self.anchor].into_iter().chain(&self.controls).enumerate();
        bones.map(|(joint, bone)| convert(bone).with_context(|| Self::key(joint))).collect()
    }

    /// Where a joint's bone is, or should be, in the file.
    pub fn key(joint: usize) -> String {
        joint.checked_sub(1).map_or("bind.anchor".into(), |index| format!("bind.controls[{index}]"))
    }
}

pub fn required<'a, T>(value: &'a Option<T>, key: &str) -> Result<&'a T> {
    value.as_ref().with_context(|| format!("`{key}` is missing"))
}

/// Saturated, so that the core refuses a wild number by its own name and in its own order.
pub fn fixed(value: f64) -> Fx {
    Fx::from_bits((value * 65536.0).round() as i32)
}

pub fn point([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(fixed(x), fixed(y))
}

pub fn angle(degrees: f64) -> Angle {
    Angle::from_bits(
        (degrees.rem_euclid(360.0) / 360.0 * f64::from(Angle::TURN.to_bits())).round() as i32
    )
}

/// Saturated; 15.0 counts as whole.
pub fn whole(value: f64, key: &str) -> Result<u32> {
    ensure!(
        value.fract() == 0.0 && value >= 0.0,
        "{key}: {value} is not a whole number of 0 or more"
    );
    Ok(value as u32)
}
