//! The elements of a URDF file that kinematics needs. A fault in any other does no harm.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::limits::{JOINTS, NESTING};

const EXPAND_IT: &str =
    "this is an unexpanded xacro file; expand it first, as in `xacro rig.urdf.xacro > rig.urdf`";
const JOINT_PARTS: [&str; 7] =
    ["parent", "child", "origin", "axis", "limit", "mimic", "safety_controller"];

pub struct Document<'a> {
    pub robot: Element<'a>,
    pub links: Vec<String>,
    pub joints: Vec<JointElement<'a>>,
}

pub struct Element<'a> {
    start: BytesStart<'a>,
    pub line: usize,
}

pub struct JointElement<'a> {
    pub name: String,
    pub element: Element<'a>,
    /// The first of each of [`JOINT_PARTS`], which is the one that ROS's `urdfdom` reads.
    parts: Vec<Element<'a>>,
    /// The first later one that says something else.
    pub ignored: Option<Element<'a>>,
}

/// The text of a file that is in UTF-8, or else in the encoding that it declares, or else in Latin-1.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let declared = || match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => Encoding::for_label(&declaration.encoding()?.ok()?),
        _ => None,
    };
    std::str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let encoding =
            declared().filter(|&encoding| encoding.is_ascii_compatible() && encoding != UTF_8);
        encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0
    })
}

pub fn parse(text: &str) -> Result<Document<'_>> {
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
            Event::Start(start) => {
                scan.open(Element { start, line }).with_context(|| format!("line {line}"))?
            }
            Event::End(_) => scan.depth = scan.depth.saturating_sub(1),
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(scan.depth == 0, "line {line}: the file ends before `</robot>`");
    let robot = scan.robot.context("there is no `<robot>` element, so it is not a URDF file")?;
    Ok(Document { robot, links: scan.links, joints: scan.joints })
}

#[derive(Default)]
struct Scan<'a> {
    depth: usize,
    is_in_joint: bool,
    robot: Option<Element<'a>>,
    links: Vec<String>,
    joints: Vec<JointElement<'a>>,
}

impl<'a> Scan<'a> {
    fn open(&mut self, element: Element<'a>) -> Result<()> {
        self.depth += 1;
        NESTING.check(self.depth)?;
        let tag = element.tag().into_owned();
        ensure!(!tag.starts_with("xacro:"), EXPAND_IT);
        if self.depth == 2 {
            self.is_in_joint = tag == "joint";
        }
        match (self.depth, &*tag) {
            (1, "robot") if self.robot.is_none() => self.robot = Some(element),
            (1, _) => bail!("a URDF file holds one `<robot>`, not `<{tag}>`"),
            (2, "link") => {
                JOINTS.check(self.links.len())?;
                self.links.push(element.text("name")?.context("a link has no name")?);
            }
            (2, "joint") => {
                JOINTS.check(self.joints.len() + 1)?;
                let name = element.text("name")?.context("a joint has no name")?;
                self.joints.push(JointElement { name, element, parts: Vec::new(), ignored: None });
            }
            (3, tag) if self.is_in_joint && JOINT_PARTS.contains(&tag) => {
                let joint = self.joints.last_mut().expect("a joint is open");
                match joint.part(tag) {
                    None => joint.parts.push(element),
                    Some(first) if first.start == element.start => {}
                    Some(_) => drop(joint.ignored.get_or_insert(element)),
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'a> JointElement<'a> {
    pub fn part(&self, tag: &str) -> Option<&Element<'a>> {
        self.parts.iter().find(|part| part.tag() == tag)
    }

    /// An attribute that holds `N` numbers, if the joint has that part and the part that attribute.
    pub fn numbers<const N: usize>(&self, tag: &str, key: &str) -> Result<Option<[f64; N]>> {
        let Some(part) = self.part(tag) else { return Ok(None) };
        let Some(text) = part.text(key)? else { return Ok(None) };
        let number = |word: &str| word.parse().ok().filter(|number: &f64| !number.is_nan());
        let numbers: Option<Vec<f64>> = text.split_whitespace().take(N + 1).map(number).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).map(Some).with_context(|| {
            let wanted = if N == 1 { "a number".into() } else { format!("{N} numbers") };
            format!("`{key}` of `<{tag}>` on line {} must be {wanted}, not {text:?}", part.line)
        })
    }

    pub fn number(&self, tag: &str, key: &str) -> Result<Option<f64>> {
        Ok(self.numbers(tag, key)?.map(|[number]| number))
    }

    /// An attribute that the joint cannot do without.
    pub fn required(&self, tag: &str, key: &str) -> Result<String> {
        let part = self.part(tag).with_context(|| format!("it has no `<{tag}>`"))?;
        part.text(key)?.with_context(|| format!("its `<{tag}>` has no `{key}`"))
    }
}

impl Element<'_> {
    pub fn tag(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.start.name().into_inner())
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        let Some(attribute) = self.start.try_get_attribute(key)? else { return Ok(None) };
        let text = attribute.unescape_value()?;
        ensure!(!text.contains("${") && !text.contains("$("), EXPAND_IT);
        Ok(Some(text.into_owned()))
    }
}
