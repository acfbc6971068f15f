//! Skinned glTF characters.
