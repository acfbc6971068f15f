//! The built-in creature, which is sculpted once for all tests.

use std::sync::LazyLock;

use sinew_cli::model::{Model, Needs, creature};

pub fn glb() -> Vec<u8> {
    static GLB: LazyLock<Vec<u8>> = LazyLock::new(|| creature::glb().unwrap());
    GLB.clone()
}

pub fn model() -> Model {
    Model::from_bytes(&glb(), Needs::Weights).unwrap()
}
