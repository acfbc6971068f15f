//! Calling an export by its name, with each argument in a 64-bit word.

use std::mem::transmute_copy;

use sinew::ffi::atlas::{carry::*, layout::*, quality::*, texc::*, unwrap::*};
use sinew::ffi::base::*;
use sinew::ffi::ik::planar::{modifiers2::*, solvers2::*};
use sinew::ffi::ik::spatial::{fabrik::*, look_at::*, two_bone::*};
use sinew::ffi::ik::{chain::solver::*, outcome::*, telemetry::recorder::*};
use sinew::ffi::image::{pixels::*, png::*, voxels::*};
use sinew::ffi::math::{float::*, geometry::*, numbers::*};
use sinew::ffi::mesh::bind::*;
use sinew::ffi::mesh::flat::{builders::*, encoding::*};
use sinew::ffi::mesh::skin::{clean::*, planar::*, spatial::*};
use sinew::ffi::paint::strokes::{canvas::*, dabs::*};
use sinew::ffi::paint::surface::{brush::*, pick::*};
use sinew::ffi::paint::upkeep::*;
use sinew::ffi::servo::{calibration::*, motion::*};
use sinew::ffi::skeleton::planar::{editor2::*, skeleton2::*};
use sinew::ffi::skeleton::rig3::*;
use sinew::ffi::view::{camera::*, draw::*, overlay::*, volume::*};

/// A result as a word. One of 32 bits keeps its sign, for the sake of statuses.
unsafe fn widened<T>(result: T) -> i64 {
    unsafe {
        if size_of::<T>() == 8 {
            transmute_copy(&result)
        } else {
            transmute_copy::<T, i32>(&result).into()
        }
    }
}

macro_rules! exports {
    (@call $name:ident $words:ident ($($parameter:tt)*)) => {
        widened($name($(transmute_copy::<u64, $parameter>($words.next().unwrap())),*))
    };
    ($($parameters:tt: $($name:ident)*;)*) => {
        /// The words must hold what the header asks for.
        pub unsafe fn invoke(name: &str, words: &[u64]) -> i64 {
            let mut words = words.iter();
            match name {
                $($(stringify!($name) => unsafe { exports!(@call $name words $parameters) },)*)*
                _ => panic!("add {name} to {}", file!()),
            }
        }
    };
}

// By the number of parameters.
exports! {
    ():
        sinew_version sinew_code_path;
    (_):
        sinew_status_str sinew_fx_sqrt sinew_fx_exp sinew_fx_smoothstep sinew_angle_from_degrees
        sinew_angle_from_radians sinew_angle_to_degrees sinew_angle_to_radians sinew_angle_wrap
        sinew_angle_sin sinew_angle_cos sinew_fx_to_f32 sinew_angle_to_f32 sinew_unit_to_f32
        sinew_voxel_grid_densities_len sinew_ik_least_tolerance sinew_ccd2_scratch_len
        sinew_fabrik_scratch_len sinew_fabrik_tree_scratch_len sinew_chain_scratch_len
        sinew_histogram_upper_bound sinew_ribbon_vertices_len sinew_ribbon_triangles_len
        sinew_palette_len sinew_layout_grid_for sinew_texc_len sinew_pick_index_len;
    (_ _):
        sinew_fx_mul sinew_fx_div sinew_fx_pow sinew_fx_mul_unit sinew_angle_atan2
        sinew_two_bone2_options_init sinew_ccd2_options_init sinew_modifiers2_scratch_len
        sinew_two_bone3_options_init sinew_look_at_options_init sinew_fabrik_options_init
        sinew_chain_options_init sinew_ring_options_init sinew_ring_vertices_len
        sinew_ring_triangles_len sinew_weighted_vertices_len sinew_skin3_options_init
        sinew_bind_options_init sinew_layout_gutter_for sinew_chart_options_init
        sinew_atlas_quality_scratch_len sinew_brush_options_init sinew_stroke_options_init
        sinew_pick_options_init sinew_surface_options_init sinew_surface_coverage_len
        sinew_transfer_options_init sinew_draw_options_init sinew_depth_len
        sinew_overlay_options_init sinew_volume_options_init;
    (_ _ _):
        sinew_vec2_length sinew_vec2_direction sinew_vec3_length sinew_vec3_direction
        sinew_quat_axis sinew_quat_angle sinew_quat_normalize sinew_quat_inverse
        sinew_transform2_to_affine sinew_affine2_inverse sinew_transform3_to_affine
        sinew_transform3_from_affine sinew_affine3_inverse sinew_fx_lerp sinew_fx_from_f32
        sinew_angle_from_f32 sinew_unit_from_f32 sinew_vec3_from_f32 sinew_vec3_to_f32
        sinew_quat_from_f32 sinew_quat_to_f32 sinew_image_fill sinew_skeleton2_forward_kinematics
        sinew_editor2_remove sinew_editor2_skeleton sinew_telemetry_merge sinew_bind_scratch_len
        sinew_servo_check sinew_servo_stop sinew_servo_switch_off sinew_servo_inspect
        sinew_unwrap_scratch_len sinew_paint_mask_len sinew_lighting_studio sinew_weight_color
        sinew_radiance_to_srgb;
    (_ _ _ _):
        sinew_vec2_dot sinew_vec2_cross sinew_vec3_dot sinew_vec3_cross sinew_vec2_rotate
        sinew_quat_from_axis_angle sinew_quat_from_arc sinew_quat_mul sinew_quat_rotate
        sinew_affine2_mul sinew_affine2_transform_point sinew_affine2_transform_vector
        sinew_affine3_mul sinew_affine3_transform_point sinew_affine3_transform_vector
        sinew_affine3_from_f32 sinew_affine3_to_f32 sinew_png_header_parse sinew_rig3_rest_pose
        sinew_rig2_rest_pose sinew_rig2_reset sinew_rig2_capture_rest sinew_skeleton2_world_matrix
        sinew_skeleton2_world_tip sinew_editor2_reparent sinew_editor2_rename sinew_editor2_set_rest
        sinew_editor2_find sinew_editor2_node sinew_editor2_info sinew_chain_check
        sinew_ribbon_build sinew_weighted_vertices_count sinew_bind_grid sinew_servo_pulse_at
        sinew_servo_angle_at sinew_servo_reach sinew_servo_set_goals sinew_layout_tile
        sinew_layout_chart sinew_layout_joint_at sinew_cylinder_distance sinew_canvas_clear_mask
        sinew_canvas_uv_position sinew_pick_index_build sinew_pick_index_refit
        sinew_influences_check;
    (_ _ _ _ _):
        sinew_quat_slerp sinew_stream_from_f32 sinew_stream_to_f32 sinew_image_get
        sinew_rig3_forward_kinematics sinew_rig2_find sinew_skeleton2_world_offset
        sinew_editor2_add_group sinew_editor2_strays sinew_two_bone3_solve sinew_chain_mid_range
        sinew_chain_apply_limits sinew_telemetry_record sinew_ring_build sinew_bind_measure
        sinew_bind_merge sinew_bind_densities sinew_servo_pulse_ticks sinew_servo_start
        sinew_uv_rect_texels sinew_canvas_chart_position sinew_pick_nearest
        sinew_texture_fill_gutters sinew_camera_look_at sinew_overlay_digest sinew_volume_draw;
    (_ _ _ _ _ _):
        sinew_rig3_world_matrix sinew_editor2_set_limits sinew_two_bone2_solve sinew_modifier2_ccd
        sinew_look_at_solve sinew_look_at_solve_local sinew_chain_tip sinew_chain_forward_kinematics
        sinew_influences_clean sinew_bind_write sinew_servo_update sinew_unwrap_count
        sinew_carry_vec3 sinew_carry_vec2 sinew_carry_dir3 sinew_carry_influences
        sinew_atlas_measure_quality sinew_texc_write sinew_texc_read sinew_pick_ray
        sinew_surface_coverage_build sinew_camera_project sinew_volume_march;
    (_ _ _ _ _ _ _):
        sinew_editor2_add_bone sinew_two_bone2_solve_pose sinew_modifier2_two_bone
        sinew_modifiers2_run sinew_two_bone3_solve_local sinew_influences_clean_u8
        sinew_palette_prepare sinew_charts_map_point sinew_texture_transfer sinew_texture_pad_charts
        sinew_camera_ray sinew_overlay_colors;
    (_ _ _ _ _ _ _ _):
        sinew_ccd2_solve sinew_fabrik_to_pose sinew_weighted_vertices_encode
        sinew_weighted_vertices_decode sinew_bind_prepare sinew_paint_dab sinew_paint_planar_dab
        sinew_paint_seam_bleed;
    (_ _ _ _ _ _ _ _ _):
        sinew_look_at_solve_pose sinew_skin2 sinew_skin2_to_f32 sinew_skin2_tangents
        sinew_skin2_normals sinew_bind sinew_servo_move_together sinew_draw_triangles2;
    (_ _ _ _ _ _ _ _ _ _):
        sinew_two_bone3_solve_pose sinew_skin3 sinew_skin3_to_f32 sinew_charts_fit
        sinew_paint_stroke sinew_draw_triangles3 sinew_volume_draw_linear;
    (_ _ _ _ _ _ _ _ _ _ _):
        sinew_fabrik_solve sinew_fabrik_tree_solve sinew_fabrik_from_pose sinew_chain_solve
        sinew_paint_surface_dab;
    (_ _ _ _ _ _ _ _ _ _ _ _):
        sinew_unwrap;
    (_ _ _ _ _ _ _ _ _ _ _ _ _):
        sinew_paint_surface_stroke;
}
