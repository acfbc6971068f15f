//! From URDF text to its links and joints.
//!
//! `urdf-rs` recurses into every element, stops at a fault in any of them and names no line. So a
//! first pass bounds the file and keeps only what kinematics needs. Only text reaches `urdf-rs`,
//! which therefore never opens a file or runs `xacro`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::limits::{JOINTS, NESTING};

const EXPAND_IT: &str =
    "this is an unexpanded xacro file; expand it first, as in `xacro rig.urdf.xacro > rig.urdf`";

pub struct Document {
    pub name: String,
    pub links: Vec<String>,
    pub joints: Vec<JointElement>,
}

pub struct JointElement {
    pub joint: urdf_rs::Joint,
    pub line: usize,
    pub has_limit: bool,
}

/// A `<joint>` that is being copied.
struct OpenJoint {
    name: String,
    xml: String,
    line: usize,
    has_limit: bool,
}

pub fn parse(text: &str) -> Result<Document> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut scan = Scan::default();
    let (mut line, mut counted) = (1, 0);
    loop {
        let at = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..at].iter().filter(|&&byte| byte == b'\n').count();
        counted = at;
        match reader
            .read_event()
            .map_err(|error| anyhow!("line {line}: it is not valid XML: {error}"))?
        {
            Event::Start(element) => {
                scan.open(&element, line).with_context(|| format!("line {line}"))?
            }
            Event::End(_) => scan.close()?,
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(scan.depth == 0, "line {line}: the file ends before `</robot>`");
    let name = scan.name.context("there is no `<robot>` element, so it is not a URDF file")?;
    Ok(Document { name, links: scan.links, joints: scan.joints })
}

#[derive(Default)]
struct Scan {
    depth: usize,
    name: Option<String>,
    /// The `version` attribute, as XML.
    version: String,
    links: Vec<String>,
    joints: Vec<JointElement>,
    open: Option<OpenJoint>,
}

impl Scan {
    fn open(&mut self, element: &BytesStart<'_>, line: usize) -> Result<()> {
        self.depth += 1;
        NESTING.check(self.depth)?;
        let tag = String::from_utf8_lossy(element.name().into_inner());
        ensure!(!tag.starts_with("xacro:"), EXPAND_IT);
        match (self.depth, &*tag, &mut self.open) {
            (1, "robot", _) if self.name.is_none() => {
                self.name = Some(attribute(element, "name")?.unwrap_or_default());
                self.version = copy(element, &["version"])?;
            }
            (1, ..) => bail!("a URDF file holds one `<robot>`, not `<{tag}>`"),
            (2, "link", _) => {
                JOINTS.check(self.links.len())?;
                self.links.push(attribute(element, "name")?.context("a link has no name")?);
            }
            (2, "joint", _) => {
                JOINTS.check(self.joints.len() + 1)?;
                let name = attribute(element, "name")?.context("a joint has no name")?;
                let xml = format!("<joint{}>", copy(element, &["name", "type"])?);
                self.open = Some(OpenJoint { name, xml, line, has_limit: false });
            }
            (3, tag, Some(joint)) => {
                joint.add(tag, element).with_context(|| format!("joint {:?}", joint.name))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        self.depth = self.depth.saturating_sub(1);
        let Some(OpenJoint { name, xml, line, has_limit }) = self.open.take_if(|_| self.depth == 1)
        else {
            return Ok(());
        };
        let alone = format!("<robot{}>{xml}</joint></robot>", self.version);
        let mut robot = urdf_rs::read_from_string(&alone)
            .map_err(|error| anyhow!("line {line}: joint {name:?}: {error}"))?;
        self.joints.extend(robot.joints.pop().map(|joint| JointElement {
            joint: urdf_rs::Joint { name, ..joint },
            line,
            has_limit,
        }));
        Ok(())
    }
}

impl OpenJoint {
    fn add(&mut self, tag: &str, element: &BytesStart<'_>) -> Result<()> {
        let (names, numbers): (&[&str], &[(&str, usize)]) = match tag {
            "parent" | "child" => (&["link"], &[]),
            "origin" => (&[], &[("xyz", 3), ("rpy", 3), ("quat_xyzw", 4)]),
            "axis" => (&[], &[("xyz", 3)]),
            "limit" => (&[], &[("lower", 1), ("upper", 1), ("velocity", 1)]),
            "mimic" => (&["joint"], &[("multiplier", 1), ("offset", 1)]),
            _ => return Ok(()),
        };
        let mut attributes = copy(element, names)?;
        for &(key, count) in numbers {
            let Some(text) = attribute(element, key)? else {
                // Kinematics has no use for a speed, and rigs written by hand often leave it out.
                attributes += if key == "velocity" { " velocity=\"0\"" } else { "" };
                continue;
            };
            let is_number = |word: &str| word.parse::<f64>().is_ok_and(|number| !number.is_nan());
            let valid =
                text.split_whitespace().count() == count && text.split_whitespace().all(is_number);
            let wanted = if count == 1 { "a number".into() } else { format!("{count} numbers") };
            ensure!(valid, "`{key}` of `<{tag}>` must be {wanted}, not {text:?}");
            attributes += &format!(" {key}=\"{text}\"");
        }
        self.has_limit |= tag == "limit";
        self.xml += &format!("<{tag}{attributes}/>");
        Ok(())
    }
}

fn attribute(element: &BytesStart<'_>, key: &str) -> Result<Option<String>> {
    let Some(attribute) = element.try_get_attribute(key)? else { return Ok(None) };
    let text = attribute.unescape_value()?;
    ensure!(!text.contains("${") && !text.contains("$("), EXPAND_IT);
    Ok(Some(text.into_owned()))
}

/// Those of `keys` that the element has, as XML.
fn copy(element: &BytesStart<'_>, keys: &[&str]) -> Result<String> {
    let mut xml = String::new();
    for key in keys {
        if let Some(text) = attribute(element, key)? {
            xml += &format!(" {key}=\"{}\"", quick_xml::escape::escape(text));
        }
    }
    Ok(xml)
}
