//! One titled drawing of limbs and their targets.

use sinew::math::{Fx, Vec2, Vec3};

const SIZE: usize = 250;
pub const COLORS: [&str; 4] = ["#0072b2", "#009e73", "#e69f00", "#d55e00"];
pub const GREY: &str = "#bbb";

/// A point that can be put on the page, in pixels with y up.
pub trait Point: Copy {
    fn on_page(self) -> Vec2;
    /// The point on the floor under it, if it is in space.
    fn foot(self) -> Option<Self>;
}

impl Point for Vec2 {
    fn on_page(self) -> Vec2 {
        self
    }

    fn foot(self) -> Option<Self> {
        None
    }
}

/// Seen from the front and above, with +z coming towards the lower left.
impl Point for Vec3 {
    fn on_page(self) -> Vec2 {
        Vec2::new(self.x, self.y) - Vec2::from_millis(400, 300) * self.z
    }

    fn foot(self) -> Option<Self> {
        Some(Self { y: Fx::ZERO, ..self })
    }
}

pub struct Panel {
    title: &'static str,
    /// Where the origin lies, from the top left.
    origin: [i32; 2],
    /// The floor and shadows, and what is drawn over them.
    layers: [String; 2],
}

impl Panel {
    pub fn flat(title: &'static str) -> Self {
        Self { title, origin: [60, 160], layers: Default::default() }
    }

    pub fn with_floor(title: &'static str) -> Self {
        let mut panel = Self { origin: [125, 210], ..Self::flat(title) };
        for step in -3..=3 {
            for ends in [[(30 * step, -90), (30 * step, 90)], [(-90, 30 * step), (90, 30 * step)]] {
                panel.layers[0] +=
                    &path(&ends.map(|(x, z)| Vec3::from_ints(x, 0, z)), "#e8e8e8", 1, "");
            }
        }
        panel
    }

    /// Bones from joint to joint, with their shadow.
    pub fn limb(&mut self, joints: &[impl Point], color: &str) {
        if let Some(feet) = joints.iter().map(|joint| joint.foot()).collect::<Option<Vec<_>>>() {
            self.layers[0] += &path(&feet, color, 3, r#" opacity="0.2""#);
        }
        self.layers[1] += &path(joints, color, 4, "");
        for &joint in &joints[..joints.len() - 1] {
            self.layers[1] += &circle(joint, 3, color, "white");
        }
    }

    /// A ring, with a plumb line to the floor.
    pub fn target(&mut self, target: impl Point, color: &str) {
        if let Some(foot) = target.foot() {
            self.layers[0] += &path(&[target, foot], color, 1, r#" opacity="0.3""#);
        }
        self.layers[1] += &circle(target, 7, color, "none");
    }

    pub fn dashes(&mut self, ends: [Vec3; 2], color: &str) {
        self.layers[1] += &path(&ends, color, 1, r#" stroke-dasharray="4 3""#);
    }
}

fn path(points: &[impl Point], color: &str, width: u32, more: &str) -> String {
    let points = points.iter().map(|point| point.on_page());
    let points = points.map(|Vec2 { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
    format!(r#"<polyline points="{points}" stroke="{color}" stroke-width="{width}"{more}/>"#) + "\n"
}

fn circle(center: impl Point, radius: u32, color: &str, fill: &str) -> String {
    let Vec2 { x, y } = center.on_page();
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" stroke="{color}" fill="{fill}"/>"#)
        + "\n"
}

pub fn side_by_side(panels: &[Panel]) -> String {
    let width = SIZE * panels.len();
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{SIZE}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
"#
    );
    for (index, Panel { title, origin: [x, y], layers: [under, over] }) in panels.iter().enumerate()
    {
        let (left, middle) = (SIZE * index, SIZE / 2);
        svg += &format!(
            r#"<g transform="translate({left})"><text x="{middle}" y="20" text-anchor="middle">{title}</text>
<g transform="translate({x} {y}) scale(1 -1)" fill="none" stroke-linejoin="round">
{under}{over}</g></g>
"#
        );
    }
    svg + "</svg>\n"
}
