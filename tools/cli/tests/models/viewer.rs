//! What a viewer shows of a file, worked out from the glTF specification in f64. Of the program it
//! uses only the decoding of bytes.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DMat3, DMat4, DQuat, DVec2, DVec3, DVec4};
use image::RgbaImage;
use serde_json::Value;
use sinew_cli::limits::TRIANGLES;
use sinew_cli::model::Document;

pub struct Scene {
    pub json: Value,
    pub primitives: Vec<Primitive>,
    images: Vec<RgbaImage>,
}

pub struct Primitive {
    pub json: Value,
    /// In the scene, skinned.
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[usize; 3]>,
    /// Missing components are 1.
    pub attributes: BTreeMap<String, Vec<DVec4>>,
}

/// A point of the surface.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub primitive: usize,
    pub triangle: usize,
    pub barycentric: [f64; 3],
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64().map(|index| index as usize)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn numbers<const N: usize>(value: &Value, default: [f64; N]) -> [f64; N] {
    std::array::from_fn(|at| value[at].as_f64().unwrap_or(default[at]))
}

fn rows(document: &Document, accessor: &Value) -> Vec<Vec<f64>> {
    let array = document.array(index(accessor).unwrap(), TRIANGLES).unwrap();
    let row = |row: &[f64]| row.iter().map(|number| number / array.one()).collect();
    array.numbers.chunks(array.width()).map(row).collect()
}

fn world(nodes: &[Value], node: usize) -> DMat4 {
    let json = &nodes[node];
    let local = match json["matrix"].is_array() {
        true => DMat4::from_cols_array(&numbers(&json["matrix"], [0.0; 16])),
        false => DMat4::from_scale_rotation_translation(
            numbers(&json["scale"], [1.0; 3]).into(),
            DQuat::from_array(numbers(&json["rotation"], [0.0, 0.0, 0.0, 1.0])).normalize(),
            numbers(&json["translation"], [0.0; 3]).into(),
        ),
    };
    let parent = nodes.iter().position(|other| list(&other["children"]).contains(&node.into()));
    parent.map_or(local, |parent| world(nodes, parent) * local)
}

impl Primitive {
    fn read(document: &Document, node: usize, json: &Value) -> Self {
        let padded =
            |row: Vec<f64>| DVec4::from([0, 1, 2, 3].map(|at| *row.get(at).unwrap_or(&1.0)));
        let attributes: BTreeMap<String, Vec<DVec4>> =
            (json["attributes"].as_object().unwrap().iter())
                .map(|(name, accessor)| {
                    (name.clone(), rows(document, accessor).into_iter().map(padded).collect())
                })
                .collect();
        let (nodes, skin) = (
            document.list("nodes"),
            document.element("skins", &document.json["nodes"][node]["skin"]),
        );
        let palette: Vec<DMat4> = match skin.is_null() {
            true => vec![],
            false => {
                (list(&skin["joints"]).iter().zip(rows(document, &skin["inverseBindMatrices"])))
                    .map(|(joint, inverse)| {
                        world(nodes, index(joint).unwrap()) * DMat4::from_cols_slice(&inverse)
                    })
                    .collect()
            }
        };
        let (rigid, points) = (world(nodes, node), attributes["POSITION"].iter().enumerate());
        let place = |(vertex, &point): (usize, &DVec4)| {
            let Some(joints) = attributes.get("JOINTS_0").filter(|_| !skin.is_null()) else {
                return (rigid * point).truncate();
            };
            let term = |slot| {
                palette[joints[vertex][slot] as usize]
                    * point
                    * attributes["WEIGHTS_0"][vertex][slot]
            };
            (0..4).map(term).sum::<DVec4>().truncate()
        };
        let indices: Vec<usize> =
            rows(document, &json["indices"]).iter().map(|row| row[0] as usize).collect();
        Self {
            json: json.clone(),
            positions: points.map(place).collect(),
            triangles: indices.as_chunks().0.to_vec(),
            attributes,
        }
    }

    pub fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.triangles[triangle].map(|vertex| self.positions[vertex])
    }

    pub fn corner_uvs(&self, triangle: usize, set: u64) -> [DVec2; 3] {
        let uvs = &self.attributes[&format!("TEXCOORD_{set}")];
        self.triangles[triangle].map(|vertex| uvs[vertex].truncate().truncate())
    }

    pub fn area(&self, triangle: usize) -> f64 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a).length() / 2.0
    }
}

impl Scene {
    pub fn load(path: impl AsRef<Path>) -> Self {
        let document = Document::load(path.as_ref()).unwrap();
        let mut primitives = Vec::new();
        for (node, json) in document.list("nodes").iter().enumerate() {
            let listed = list(&document.element("meshes", &json["mesh"])["primitives"]);
            primitives.extend(listed.iter().map(|json| Primitive::read(&document, node, json)));
        }
        let images =
            (0..document.list("images").len()).map(|at| document.image(at).unwrap()).collect();
        Self { json: document.json, primitives, images }
    }

    /// Every triangle, by its primitive and its place there.
    pub fn triangles(&self) -> impl Iterator<Item = (usize, usize)> {
        let primitives = self.primitives.iter().enumerate();
        primitives.flat_map(|(at, primitive)| {
            (0..primitive.triangles.len()).map(move |triangle| (at, triangle))
        })
    }

    pub fn area(&self) -> f64 {
        self.triangles().map(|(at, triangle)| self.primitives[at].area(triangle)).sum()
    }

    /// About `count` points, spread evenly by area (Roberts's R2 sequence within each triangle).
    pub fn points(&self, count: usize) -> Vec<Point> {
        let (each, mut owed, mut points) = (self.area() / count as f64, 0.0, Vec::new());
        for (primitive, triangle) in self.triangles() {
            owed += self.primitives[primitive].area(triangle);
            while owed >= each {
                let [s, t] = [0.754_877_666, 0.569_840_291]
                    .map(|step| (0.3 + step * points.len() as f64).fract());
                let (s, t) = if s + t > 1.0 { (1.0 - s, 1.0 - t) } else { (s, t) };
                points.push(Point { primitive, triangle, barycentric: [1.0 - s - t, s, t] });
                owed -= each;
            }
        }
        points
    }

    pub fn attribute(&self, name: &str, at: Point) -> Option<DVec4> {
        let primitive = &self.primitives[at.primitive];
        let values = primitive.attributes.get(name)?;
        let corners = primitive.triangles[at.triangle].into_iter().zip(at.barycentric);
        Some(corners.map(|(vertex, weight)| values[vertex] * weight).sum())
    }

    pub fn position(&self, at: Point) -> DVec3 {
        let corners =
            self.primitives[at.primitive].corners(at.triangle).into_iter().zip(at.barycentric);
        corners.map(|(corner, weight)| corner * weight).sum()
    }

    pub fn material(&self, at: Point) -> &Value {
        index(&self.primitives[at.primitive].json["material"])
            .map_or(&Value::Null, |at| &self.json["materials"][at])
    }

    pub fn image(&self, reference: &Value) -> &RgbaImage {
        let texture = &self.json["textures"][index(&reference["index"]).unwrap()];
        let source =
            texture.get("source").unwrap_or(&texture["extensions"]["EXT_texture_webp"]["source"]);
        &self.images[index(source).unwrap()]
    }

    /// The filtered levels, from 0 to 255, of the map that a material refers to; white for none.
    pub fn texel(&self, reference: &Value, at: Point) -> DVec4 {
        let Some(texture) = index(&reference["index"]) else { return DVec4::splat(255.0) };
        let sampler = index(&self.json["textures"][texture]["sampler"])
            .map_or(&Value::Null, |at| &self.json["samplers"][at]);
        let set = reference["texCoord"].as_u64().unwrap_or(0);
        let uv = self.attribute(&format!("TEXCOORD_{set}"), at).unwrap().truncate().truncate();
        let transform = &reference["extensions"]["KHR_texture_transform"];
        let uv = uv * DVec2::from(numbers(&transform["scale"], [1.0; 2]))
            + DVec2::from(numbers(&transform["offset"], [0.0; 2]));
        let image = self.image(reference);
        let size = DVec2::new(image.width().into(), image.height().into());
        let fetch = |place: DVec2| {
            let [x, y] =
                [(0, "wrapS"), (1, "wrapT")].map(|(axis, wrap)| match sampler[wrap].as_u64() {
                    Some(33071) => place[axis].clamp(0.0, size[axis] - 1.0) as u32,
                    _ => place[axis].rem_euclid(size[axis]) as u32,
                });
            DVec4::from(image[(x, y)].0.map(f64::from))
        };
        let place = uv * size - 0.5;
        let (first, past) = (place.floor(), place - place.floor());
        let row = |down: DVec2| fetch(first + down).lerp(fetch(first + down + DVec2::X), past.x);
        row(DVec2::ZERO).lerp(row(DVec2::Y), past.y)
    }

    /// sRGB from 0 to 255: the map, the factor and the vertex colour, multiplied in linear light.
    pub fn base_color(&self, at: Point) -> DVec3 {
        let material = self.material(at);
        let (map, factor) = match material["extensions"].get("KHR_materials_pbrSpecularGlossiness")
        {
            Some(pbr) => (&pbr["diffuseTexture"], &pbr["diffuseFactor"]),
            None => (
                &material["pbrMetallicRoughness"]["baseColorTexture"],
                &material["pbrMetallicRoughness"]["baseColorFactor"],
            ),
        };
        let linear =
            |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let encoded =
            |c: f64| if c <= 0.0031308 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        let tint = DVec4::from(numbers(factor, [1.0; 4]))
            * self.attribute("COLOR_0", at).unwrap_or(DVec4::ONE);
        ((self.texel(map, at) / 255.0).map(linear) * tint).map(encoded).truncate() * 255.0
    }

    /// The mapped normal in the mesh's space, by its `TANGENT` if `stored` and it has one, and else
    /// by the triangle's own UV derivatives, as three.js does.
    pub fn normal(&self, at: Point, stored: bool) -> DVec3 {
        let (primitive, map) =
            (&self.primitives[at.primitive], &self.material(at)["normalTexture"]);
        let normal = self.attribute("NORMAL", at).unwrap().truncate().normalize();
        let [tangent, bitangent] = match self.attribute("TANGENT", at).filter(|_| stored) {
            Some(tangent) => [tangent.truncate(), normal.cross(tangent.truncate()) * tangent.w],
            None => {
                let [a, b, c] = primitive.triangles[at.triangle]
                    .map(|vertex| primitive.attributes["POSITION"][vertex].truncate());
                let [p, q, r] =
                    primitive.corner_uvs(at.triangle, map["texCoord"].as_u64().unwrap_or(0));
                let (first, second, sign) = (q - p, r - p, (q - p).perp_dot(r - p).signum());
                let along_u = ((b - a) * second.y - (c - a) * first.y) * sign;
                let along_v = ((c - a) * first.x - (b - a) * second.x) * sign;
                [along_u, -along_v].map(|axis| axis.reject_from(normal))
            }
        };
        let frame =
            DMat3::from_cols(tangent.normalize_or_zero(), bitangent.normalize_or_zero(), normal);
        (frame * (self.texel(map, at).truncate() / 127.5 - 1.0)).normalize()
    }
}
