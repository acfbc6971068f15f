//! From the bytes of a `.glb` or `.gltf`, and the files that it refers to, to a document.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use gltf::json::buffer::View;
use serde_json::{Value, json};

use super::document::Document;
use super::extensions::Extensions;
use super::images::KTX2_MAGIC;
use super::json::{fields, remove};
use super::references::Used;
use crate::files;
use crate::limits::{JSON_VALUES, MODEL_BYTES, NESTING};

// Their bytes in a `.glb`.
const GLB_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

impl Document {
    /// Reads a `.glb` or `.gltf`, and the files that it refers to.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MODEL_BYTES)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let whole = |document: Self| match document.absent_images.first_key_value() {
            Some((image, why)) => bail!("image {image}: {why}"),
            None => Ok(document),
        };
        Self::parse(bytes, Some(folder.unwrap_or(Path::new("."))))
            .and_then(whole)
            .with_context(|| path.display().to_string())
    }

    /// Parses a `.glb` or `.gltf`, which may refer to files under `folder`. An image whose file is
    /// absent is refused only when it is read, since joints and clips need none.
    pub fn parse(bytes: Vec<u8>, folder: Option<&Path>) -> Result<Self> {
        ensure!(
            !bytes.starts_with(&sinew::asset::format::SIGNATURE),
            "it is an asset, not glTF: give the model that it was baked from, or see it with `sinew play`"
        );
        let mut has_other_chunks = false;
        let (json, binary) = if bytes.starts_with(b"glTF") {
            let glb = split_glb(&bytes)?;
            let chunks = [Some(&glb.json), glb.bin.as_ref()].into_iter().flatten();
            let known = GLB_HEADER + chunks.map(|chunk| CHUNK_HEADER + chunk.len()).sum::<usize>();
            has_other_chunks = glb.header.length as usize > known + CHUNK_HEADER;
            (parse_json(&glb.json)?, glb.bin.map(Cow::into_owned))
        } else {
            (parse_json(&bytes)?, None)
        };
        drop(bytes);
        let mut document = Self { json, ..Self::empty() };
        fields(&mut document.json, &mut restore_integers);
        document.check_kind()?;
        if has_other_chunks {
            document
                .note("a chunk of the .glb that is neither JSON nor a buffer is left out".into());
        }
        let mut files = Files { folder, bytes_read: 0 };
        document.take_in_buffers(binary, &mut files)?;
        for image in 0..document.list("images").len() {
            document.take_in_image(image, &mut files).with_context(|| format!("image {image}"))?;
        }
        document.used_at_first = Used::by(&mut document.json)?;
        Ok(document)
    }

    fn check_kind(&mut self) -> Result<()> {
        let version = self.json["asset"]["version"]
            .as_str()
            .context("it is not glTF: it has no asset.version")?;
        ensure!(version.starts_with("2."), "it is glTF {version}, and only glTF 2 is read");
        self.extensions = Extensions::of(&mut self.json);
        self.notes = self.extensions.drop_compression(&mut self.json)?;
        Ok(())
    }

    fn take_in_buffers(&mut self, mut binary: Option<Vec<u8>>, files: &mut Files) -> Result<()> {
        let mut buffers = Vec::new();
        for (index, buffer) in self.list("buffers").iter().enumerate() {
            let bytes = match buffer["uri"].as_str() {
                Some(uri) => files.read(uri),
                None => {
                    binary.take().context("it has no uri, and the file has no binary chunk for it")
                }
            };
            let bytes = bytes.with_context(|| format!("buffer {index}"))?;
            let (held, stated) = (bytes.len() as u64, buffer["byteLength"].as_u64().unwrap_or(0));
            ensure!(held >= stated, "buffer {index} is truncated: it has {held} of {stated} bytes");
            buffers.push(Arc::new(bytes));
        }
        for index in 0..self.list("bufferViews").len() {
            let view: View = self.get("bufferViews", index)?;
            let buffer = buffers.get(view.buffer.value());
            let buffer = buffer
                .with_context(|| format!("buffer view {index}: its buffer is out of range"))?;
            let start = view.byte_offset.map_or(0, |offset| offset.0);
            let end = start.saturating_add(view.byte_length.0);
            ensure!(
                end <= buffer.len() as u64,
                "buffer view {index} runs past the end of its buffer"
            );
            self.views.push((buffer.clone(), start as usize..end as usize));
        }
        MODEL_BYTES.check(self.views.iter().map(|(_, range)| range.len() as u64).sum::<u64>())
    }

    fn take_in_image(&mut self, index: usize, files: &mut Files) -> Result<()> {
        let Some(uri) = self.json["images"][index]["uri"].as_str() else { return Ok(()) };
        let is_absent = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
        let bytes = match files.read(uri) {
            Err(error) if error.downcast_ref().is_some_and(is_absent) => {
                self.absent_images.insert(index, format!("{error:#}"));
                return Ok(());
            }
            bytes => bytes?,
        };
        let mime_type = match image::guess_format(&bytes) {
            Ok(format) => format.to_mime_type(),
            Err(_) if bytes.starts_with(KTX2_MAGIC) => "image/ktx2",
            Err(_) => bail!("its data is not a picture"),
        };
        let view = self.add_view(bytes, json!({}));
        let image = &mut self.json["images"][index];
        remove(image, "uri");
        (image["bufferView"], image["mimeType"]) = (view.into(), mime_type.into());
        Ok(())
    }
}

fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    let stated = bytes
        .get(8..)
        .and_then(<[u8]>::first_chunk)
        .context("it is truncated within its header")?;
    let (stated, held) = (u32::from_le_bytes(*stated) as usize, bytes.len());
    ensure!(held >= stated, "it is truncated: it has {held} of {stated} bytes");
    ensure!(
        stated >= GLB_HEADER + CHUNK_HEADER,
        "its header gives a length of only {stated} bytes"
    );
    gltf::Glb::from_slice(&bytes[..stated])
        .map_err(|error| anyhow!("it is not a valid .glb: {error}"))
}

fn parse_json(bytes: &[u8]) -> Result<Value> {
    let mut utf8 = Vec::new();
    let text = if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        io::copy(&mut encoding_rs_io::DecodeReaderBytes::new(bytes), &mut utf8)?;
        &utf8
    } else {
        bytes
    };
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text).trim_ascii_start();
    // Some exporters pad the JSON chunk with zeros.
    let text = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    ensure!(!text.is_empty(), "it is empty");
    ensure!(
        text.starts_with(b"{"),
        "it is not glTF: it starts with neither a .glb header nor a JSON object"
    );
    JSON_VALUES.check(text.iter().filter(|byte| b",[{".contains(byte)).count())?;
    serde_json::from_slice(text).map_err(|error| {
        let rest = text.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1));
        let rest =
            rest.and_then(|line| line.get(error.column().saturating_sub(1)..)).unwrap_or_default();
        if error.is_eof() {
            anyhow!("its JSON is truncated: {error}")
        } else if error.to_string().starts_with("recursion limit") {
            anyhow!("its JSON is past the limit of {} {}", NESTING.most, NESTING.of)
        } else if rest.starts_with(b"NaN") || rest.starts_with(b"Infinity") {
            anyhow!("its JSON holds a number that is NaN or infinite: {error}")
        } else {
            anyhow!("its JSON is not valid: {error}")
        }
    })
}

/// glTF lets an integer be written as `3.0` or `3e0`, as some JSON writers do with every number.
fn restore_integers(key: &str, value: &mut Value) {
    const INTEGERS: &str = "buffer bufferView byteLength byteOffset byteStride camera children \
        componentType count index indices input inverseBindMatrices joints light magFilter material \
        mesh minFilter mode node nodes output sampler scene skeleton skin source target texCoord \
        variants wrapS wrapT";
    let restore = |number: &mut Value| {
        let whole = |float: &f64| float.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(float);
        if number.is_f64()
            && let Some(float) = number.as_f64().filter(whole)
            && INTEGERS.split(' ').chain(["attributes", "targets"]).any(|known| known == key)
        {
            *number = (float as u32).into();
        }
    };
    let elements = match value {
        Value::Array(elements) => &mut elements[..],
        one => std::slice::from_mut(one),
    };
    for element in elements {
        match (key, element) {
            ("attributes" | "targets", Value::Object(accessors)) => {
                accessors.values_mut().for_each(restore);
            }
            (_, number) => restore(number),
        }
    }
}

/// The data that a model refers to.
struct Files<'a> {
    folder: Option<&'a Path>,
    bytes_read: usize,
}

impl Files<'_> {
    fn read(&mut self, uri: &str) -> Result<Vec<u8>> {
        let bytes = match uri.strip_prefix("data:") {
            Some(data) => {
                let (_, text) =
                    data.split_once(";base64,").context("its data URI is not base64")?;
                BASE64_STANDARD_NO_PAD
                    .decode(text.trim_end_matches('='))
                    .context("its data URI is not valid")?
            }
            None => self.read_file(uri)?,
        };
        self.bytes_read += bytes.len();
        MODEL_BYTES.check(self.bytes_read).map(|()| bytes)
    }

    fn read_file(&self, uri: &str) -> Result<Vec<u8>> {
        let outside = || anyhow!("{uri:?} is outside the model's folder");
        let name = percent_encoding::percent_decode_str(uri).decode_utf8()?.replace('\\', "/");
        let depth = Path::new(&name).components().try_fold(0_usize, |depth, part| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        });
        ensure!(depth.is_some() && !uri.contains(':'), outside());
        let folder = self.folder.ok_or_else(outside)?.canonicalize()?;
        let path =
            folder.join(&name).canonicalize().with_context(|| format!("cannot read {name}"))?;
        // A link may lead out of the folder too.
        ensure!(path.starts_with(&folder), outside());
        ensure!(path.is_file(), "{name} is not a file");
        files::read(&path, MODEL_BYTES)
    }
}
