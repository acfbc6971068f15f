//! Which integers of the ABI are a choice among constants, for languages that have a type for that.

use crate::abi::model::{Abi, Constant};

pub struct Choice {
    pub name: &'static str,
    /// The names of its constants, after `SINEW_`. What follows the prefix names a value.
    pattern: &'static str,
    /// The fields and parameters that hold it: `name`, or `owner.name` where that is ambiguous.
    holders: &'static str,
}

const fn choice(name: &'static str, pattern: &'static str, holders: &'static str) -> Choice {
    Choice { name, pattern, holders }
}

/// Every status: the `SINEW_ERROR_*`, and those of calls that were not refused.
const CODE: Choice = choice("Code", "ERROR_*", "status");

const SHORT_OF_REFUSAL: [&str; 5] =
    ["OK", "OUT_OF_REACH", "ITERATION_LIMIT", "NOT_FOUND", "SKIPPED"];

pub const CHOICES: [Choice; 17] = [
    CODE,
    choice("CodePath", "CODE_PATH_*", "sinew_code_path.result"),
    choice("MatrixOrder", "*_MAJOR", "order"),
    choice("Element", "ELEMENT_*", "element"),
    choice("Format", "FORMAT_*", "format"),
    choice("Wrap", "WRAP_*", "wrap_u wrap_v"),
    choice("Inherit", "INHERIT_*", "inheritance"),
    choice("NodeRole", "NODE_*", "role"),
    choice("Roll", "ROLL_*", "roll"),
    choice("FabrikLimitKind", "FABRIK_LIMIT_*", "sinew_fabrik_limit.kind"),
    choice("ChainJointKind", "CHAIN_JOINT_*", "sinew_chain_joint.kind"),
    choice("Skinning", "SKINNING_*", "skinning"),
    choice("ChartAxis", "CHART_AXIS_*", "sinew_chart_options.axis"),
    choice("MapKind", "MAP_*", "sinew_map.kind"),
    choice("Blend", "BLEND_*", "sinew_brush_options.blend"),
    choice("Filter", "FILTER_*", "filter"),
    choice("Alert", "ALERT_*", "alert"),
];

/// The fields and parameters that are 0 or 1.
const SWITCHES: &str = "biased cover_corners cull_back_faces enabled even_hub finish flip \
    force_scalar free_root front_only has_alpha is_on is_settled keep_side limit_pitch limit_yaw \
    limited pressure_scales_opacity pressure_scales_radius restarts reversed seam_bleed \
    smooth_edge snap supersample use_pole sinew_draw_options.blend";

pub fn is_switch(owner: &str, member: &str) -> bool {
    holds(SWITCHES, owner, member)
}

fn holds(holders: &str, owner: &str, member: &str) -> bool {
    holders.split(' ').any(|it| it == member || it.split_once('.') == Some((owner, member)))
}

impl Choice {
    /// The choice that a field or a parameter of `owner` holds. A function's result is `result`.
    pub fn held_by(owner: &str, member: &str) -> Option<&'static Self> {
        CHOICES.iter().find(|choice| holds(choice.holders, owner, member))
    }

    /// Each value's name in snake case, and its constant.
    pub fn values<'a>(&self, abi: &'a Abi) -> Vec<(String, &'a Constant)> {
        abi.constants.iter().filter_map(|it| Some((self.value_name(it)?, it))).collect()
    }

    pub fn value_name(&self, constant: &Constant) -> Option<String> {
        let name = constant.member.name.strip_prefix("SINEW_")?;
        let (prefix, suffix) = self.pattern.split_once('*')?;
        let is_status = SHORT_OF_REFUSAL.contains(&name);
        let own = name.strip_prefix(prefix).filter(|_| name.ends_with(suffix));
        own.or((self.name == CODE.name && is_status).then_some(name)).map(str::to_lowercase)
    }
}
