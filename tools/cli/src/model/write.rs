//! Writing a document as a `.glb`, less what edits have left unused.

use anyhow::Result;
use serde_json::{Value, json};

use super::document::Document;
use super::json::remove;
use super::references::{LISTS, references, used_in};

impl Document {
    /// The file as a `.glb` with one buffer, less what edits have left unused.
    pub fn into_glb(mut self) -> Result<Vec<u8>> {
        self.prune()?;
        let mut binary = Vec::new();
        for (index, (buffer, range)) in std::mem::take(&mut self.views).into_iter().enumerate() {
            let view = &mut self.json["bufferViews"][index];
            view["buffer"] = 0.into();
            (view["byteOffset"], view["byteLength"]) = (binary.len().into(), range.len().into());
            binary.extend_from_slice(&buffer[range]);
            binary.resize(binary.len().next_multiple_of(4), 0);
        }
        // The one buffer has the name and `extras` of the first.
        let first = self.list("buffers").first().filter(|first| first.is_object());
        let mut buffer = first.cloned().unwrap_or(json!({}));
        remove(&mut buffer, "uri");
        buffer["byteLength"] = binary.len().into();
        self.json["buffers"] = json!([buffer]);
        if let Some(root) = self.json.as_object_mut() {
            root.retain(|key, value| {
                key == "extras" || Value::as_array(value).is_none_or(|list| !list.is_empty())
            });
        }
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let json = serde_json::to_vec(&self.json)?.into();
        Ok(gltf::Glb { header, json, bin: Some(binary.into()) }.to_vec()?)
    }

    /// What came unused stays, and so does all that an extension might be using unseen.
    fn prune(&mut self) -> Result<()> {
        let keep_all = self.extensions.may_hide_references();
        for (list, at_first) in LISTS.into_iter().zip(self.used_at_first.0.clone()) {
            let mut kept = used_in(&mut self.json, list)?;
            kept.iter_mut()
                .zip(at_first)
                .for_each(|(kept, was_used)| *kept |= !was_used || keep_all);
            let mut count = 0;
            let new_index: Vec<usize> =
                kept.iter().map(|&kept| (count, count += usize::from(kept)).0).collect();
            references(&mut self.json, list, &mut |index| {
                *index = new_index[index.as_u64().unwrap_or(0) as usize].into();
            });
            retain(self.list_mut(list), &kept);
            if list == "bufferViews" {
                retain(&mut self.views, &kept);
            }
        }
        self.extensions.undeclare_unused(&mut self.json);
        Ok(())
    }
}

fn retain<T>(elements: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    elements.retain(|_| kept.next() == Some(&true));
}
