//! Walking and editing JSON. The parser has bounded its depth.

use serde_json::{Value, json};

/// Takes a key out of an object, keeping the order of the rest.
pub(super) fn remove(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(key)
}

/// The object under a key, made if it is not one.
pub(super) fn object_at<'a>(object: &'a mut Value, key: &str) -> &'a mut Value {
    if !object[key].is_object() {
        object[key] = json!({});
    }
    &mut object[key]
}

/// The elements of a list; none for any other value.
pub(super) fn elements(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The elements of the list under a key, if there is one.
pub(super) fn elements_mut<'a>(object: &'a mut Value, key: &str) -> &'a mut [Value] {
    object.get_mut(key).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

pub(super) fn as_index(value: &Value) -> Option<usize> {
    value.as_u64().and_then(|index| index.try_into().ok())
}

/// Visits every field at any depth, but for those in `extras`.
pub(super) fn fields(json: &mut Value, visit: &mut dyn FnMut(&str, &mut Value)) {
    match json {
        Value::Array(elements) => elements.iter_mut().for_each(|element| fields(element, visit)),
        Value::Object(object) => {
            for (key, value) in object.iter_mut().filter(|(key, _)| *key != "extras") {
                visit(key, value);
                fields(value, visit);
            }
        }
        _ => {}
    }
}
