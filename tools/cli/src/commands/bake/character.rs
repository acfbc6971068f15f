//! A glTF's rig, clips and meshes as an asset.

use anyhow::{Context, Error, Result};
use sinew::asset::Item;
use sinew::asset::format::{self, words_of};
use sinew::math::{Affine3, FloatEdge, Fx};

use super::container::{Sections, stored_unit};
use super::{Baked, Recipe, clips, meshes};
use crate::commands::pose;
use crate::files;
use crate::model::animation::Animated;
use crate::model::{Document, Model, Scale};

/// A tolerance of fewer least significant bits than this is spent on rounding along a limb.
const LEAST_TOLERANCE_BITS: f64 = 32.0;
/// The most that a fine tolerance multiplies the unit by.
const MOST_REFINEMENT: f64 = 256.0;

pub fn bake(mut document: Document, recipe: &Recipe) -> Result<Baked> {
    recipe.check_for_character()?;
    document.mend_placeholder_binds()?;
    let mut animated = Animated::read(&document, &recipe.clips)?;
    clips::add_events(&document, &mut animated.clips, &recipe.events)?;
    let unit =
        Scale(stored_unit(recipe.scale.unwrap_or_else(|| unit(&animated, recipe)))?.to_f64());
    let (mut sections, mut notes) = (Sections::default(), std::mem::take(&mut animated.notes));
    // The core refuses a length that the chosen unit takes out of its range.
    let blame_scale = |error: Error| match recipe.scale {
        Some(scale) if error.is::<sinew::Error>() => error.context(format!("at --scale {scale}")),
        _ => error,
    };

    sections.add_rig(
        unit,
        &animated.rig.names,
        &animated.rig.joints(unit).map_err(blame_scale)?,
    )?;
    if let Some(path) = &recipe.limits {
        let (motions, couplings) =
            pose::articulation(&files::read_text(path)?, &document, &animated.rig, unit)
                .with_context(|| path.display().to_string())?;
        sections.add(format::MOTIONS, 0, words_of(&motions))?;
        sections.add(format::COUPLINGS, 0, words_of(&couplings))?;
    }
    add_morph_weights(&mut sections, &animated)?;
    let report = clips::add(&mut sections, &animated, unit, recipe.tolerance, &mut notes)?;

    if !recipe.no_mesh
        && let Some(mut model) =
            Model::animated(document, &animated.rig, unit).map_err(blame_scale)?
    {
        notes.append(&mut model.notes);
        let inverse_binds = inverse_binds(&model);
        sections.add(format::INVERSE_BINDS, 0, words_of(&inverse_binds))?;
        meshes::add(&mut sections, &model, &inverse_binds, &animated.morphs, recipe, &mut notes)?;
    }
    Ok(Baked { words: sections.finish(), report, notes })
}

/// The unit that suits the rig's size, made finer by powers of two if the tolerance needs it.
fn unit(animated: &Animated, recipe: &Recipe) -> f64 {
    let Scale(natural) = animated.unit_with(!recipe.no_mesh);
    let mut depths = Vec::<f64>::new();
    for &parent in &animated.rig.parents {
        depths.push(depths.get(usize::from(parent)).unwrap_or(&0.0) + 1.0);
    }
    // The links of a rope are all rounded the same way, by up to 0.87 bits each.
    let bits = depths.into_iter().map(|depth| 1.5 * depth).fold(LEAST_TOLERANCE_BITS, f64::max);
    let wanted = bits / f64::from(Fx::ONE.to_bits()) / (recipe.tolerance * natural);
    let room = animated.finest_unit(!recipe.no_mesh) / natural;
    let doublings = wanted.log2().ceil().min(room.min(MOST_REFINEMENT).log2().floor()).max(0.0);
    // The greatest power of two that the asset can record.
    (natural * doublings.exp2()).min(Fx::COORDINATE_LIMIT.to_f64())
}

fn add_morph_weights(sections: &mut Sections, animated: &Animated) -> Result<()> {
    let names: Vec<&str> = animated.morphs.iter().map(|morph| &*morph.name).collect();
    let weights = animated.morphs.iter().map(|morph| {
        Fx::from_f64(morph.rest).with_context(|| format!("morph target {:?}", morph.name))
    });
    sections.add_names(Item::MorphTarget, &names)?;
    sections.add(format::MORPH_WEIGHTS, 0, words_of(&weights.collect::<Result<Vec<_>>>()?))
}

/// One for each joint of the rig. A joint that moves no vertex has the identity.
fn inverse_binds(model: &Model) -> Vec<Affine3> {
    let mut matrices = vec![Affine3::IDENTITY; model.rig.joints.len()];
    for (&joint, &matrix) in model.rig.of_joint.iter().zip(&model.rig.inverse_binds) {
        matrices[usize::from(joint)] = matrix;
    }
    matrices
}
