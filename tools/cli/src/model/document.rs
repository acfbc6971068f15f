//! A glTF file as it was written: its JSON, and the bytes of each buffer view.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::extensions::Extensions;
use super::json::{as_index, elements};
use super::references::Used;

/// Every buffer and image is taken in when it is parsed, so it depends on no other file.
#[derive(Clone, Default)]
pub struct Document {
    pub json: Value,
    pub(super) views: Vec<(Arc<Vec<u8>>, Range<usize>)>,
    /// The images whose files were not found, each with the message for that.
    pub(super) absent_images: BTreeMap<usize, String>,
    pub(super) used_at_first: Used,
    pub(super) extensions: Extensions,
    /// What a file written from it will have lost, or will hold out of date.
    pub notes: Vec<String>,
    /// The bytes of the accessors that edits have added.
    pub(super) added_bytes: usize,
}

impl Document {
    pub fn empty() -> Self {
        Self { json: json!({"asset": {"version": "2.0", "generator": "sinew"}}), ..Self::default() }
    }

    /// Keeps something to tell the user, once, when the model is written.
    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The element of a top-level list that `index` names, or null.
    pub fn element(&self, list: &str, index: &Value) -> &Value {
        as_index(index).map_or(&Value::Null, |index| &self.json[list][index])
    }

    /// A top-level list, such as `nodes`.
    pub fn list(&self, name: &str) -> &[Value] {
        elements(&self.json[name])
    }

    pub fn list_mut(&mut self, name: &str) -> &mut Vec<Value> {
        if !self.json[name].is_array() {
            self.json[name] = json!([]);
        }
        self.json[name].as_array_mut().expect("it was just made a list")
    }

    /// An element of a top-level list, checked against its type.
    pub fn get<T: DeserializeOwned>(&self, list: &str, index: usize) -> Result<T> {
        let elements = self.list(list);
        let element = elements.get(index).with_context(|| {
            format!("{list}[{index}] is out of range: the file has {}", elements.len())
        })?;
        ensure!(element.is_object(), "{list}[{index}] is not an object");
        T::deserialize(element).with_context(|| format!("{list}[{index}]"))
    }

    /// Appends to a top-level list, and returns the index.
    pub fn push(&mut self, list: &str, element: Value) -> usize {
        let elements = self.list_mut(list);
        elements.push(element);
        elements.len() - 1
    }

    /// The index of an element of a top-level list, which is appended unless it is there.
    pub fn find_or_push(&mut self, list: &str, element: Value) -> usize {
        let found = self.list(list).iter().position(|other| *other == element);
        found.unwrap_or_else(|| self.push(list, element))
    }

    pub(super) fn view(&self, index: usize) -> Result<&[u8]> {
        let (buffer, range) = self
            .views
            .get(index)
            .with_context(|| format!("buffer view {index} is out of range"))?;
        Ok(&buffer[range.clone()])
    }

    pub(super) fn add_view(&mut self, bytes: Vec<u8>, fields: Value) -> usize {
        let range = 0..bytes.len();
        self.views.push((Arc::new(bytes), range));
        self.push("bufferViews", fields)
    }
}
