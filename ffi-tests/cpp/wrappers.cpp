// What sinew.hpp adds to the C ABI: its types, and the hand-written calls that no example makes.

#include <cstring>
#include <functional>
#include <string_view>
#include <vector>
#if __cplusplus >= 202002L
#include <span>
#endif

#include "../../examples/cpp/must.hpp"

#define CHECK(...) expect((__VA_ARGS__), #__VA_ARGS__)

using namespace sinew;

namespace {

// Literals round as the C macros do.
static_assert((0.35_fx).bits == SINEW_FX(0.35) && (-1'000.5_fx).bits == SINEW_FX(-1000.5) && 25e-2_fx == 0.25_fx);
static_assert((0.7071068_unit).bits == SINEW_UNIT(0.7071068) && (33.3_deg).bits == SINEW_DEG(33.3));
static_assert(90_deg == 0.25_turn && 3.14159265_rad == 180_deg && 1e2_fx == 100_fx && (0_fx).bits == 0);

constexpr Fx most = Fx::from_bits(INT32_MAX), least = Fx::from_bits(INT32_MIN);
static_assert(most + 1_fx == most && least - 1_fx == least && -least == most && 3 * 2_fx == 6_fx);
static_assert(1_fx * UINT64_MAX == most && least * INT64_MIN == most && 0_fx * INT64_MAX == 0_fx);

// Units do not mix, and a view cannot shed const or change its element's type.
static_assert(!std::is_convertible_v<Fx, Angle> && !std::is_convertible_v<int, Fx> && !std::is_convertible_v<double, Fx>);
static_assert(!std::is_invocable_v<std::plus<>, Fx, Angle> && !std::is_invocable_v<std::multiplies<>, Fx, double>);
static_assert(!std::is_constructible_v<Span<Vec3>, const std::vector<Vec3> &>);
static_assert(!std::is_constructible_v<Stream<Vec3>, const std::vector<Vec3> &>);
static_assert(!std::is_constructible_v<Stream<Vec3>, const std::vector<Hit> &, Vec3 Hit::*>);
static_assert(!std::is_constructible_v<Stream<Vec3>, std::vector<Hit> &, Dir3 Hit::*>);
static_assert(!std::is_constructible_v<Stream<Floats<3>>, std::vector<Vec3> &>);
static_assert(std::is_convertible_v<Stream<Vec3>, Stream<const Vec3>> && std::is_convertible_v<Span<Fx>, Span<const Fx>>);
#if __cplusplus >= 202002L
static_assert(std::is_convertible_v<std::span<Vec3>, Span<Vec3>> && std::is_convertible_v<std::span<Uv, 4>, Stream<Uv>>);
static_assert(std::is_constructible_v<std::span<Vec3>, Span<Vec3> &>);
#endif

constexpr Vec3 up = {0_fx, 1_fx, 0_fx};
constexpr Joint3 arm[] = {joint3(no_parent, {}), joint3(0, up), joint3(1, up)};

bool mismatched(Status status, std::string_view subject) {
    return status.code() == Code::length_mismatch && status.subject() == subject;
}

bool near(Fx a, Fx b) { return a - b < 0.002_fx && b - a < 0.002_fx; }
bool near(Vec3 a, Vec3 b) { return near(a.x, b.x) && near(a.y, b.y) && near(a.z, b.z); }

void statuses() {
    Transform3 pose[3];
    const Joint3 tangled[] = {arm[0], joint3(2, up), arm[2]};
    const Status refused = rig3_rest_pose(tangled, pose);
    CHECK(!refused && refused.failed() && refused.code() == Code::parent_order && refused.index() == 1);
    CHECK(mismatched(rig3_rest_pose(arm, {pose, 2}), "pose"));

    must(rig3_rest_pose(arm, pose));
    const Result<IkReport> missed = two_bone3_solve_pose(arm, 0, 1, 2, {5_fx, 0_fx, 0_fx}, pose);
    CHECK(missed && missed.code() == Code::out_of_reach && near(missed->distance, 3_fx));

    const Result<uint16_t> nameless = rig2_find({}, "jaw");
    CHECK(!nameless && !nameless.failed() && nameless.value_or(7) == 7);
    CHECK(fx_from_f32(1e9f).code() == Code::out_of_range && *angle_from_f32(1.5707964f) == 90_deg);

    Telemetry telemetry;
    must(telemetry_record(missed, 10, telemetry));
    must(telemetry_record(refused, 10, telemetry));
    CHECK(telemetry.out_of_reach == 1 && telemetry.refused == 1);

    const Ccd2Options options;
    CHECK(options.struct_size == sizeof(sinew_ccd2_options) && options.chain_length == 2 && options.mix == 1_fx);
}

void operators() {
    const Quat about_z = must(quat_from_axis_angle(z_axis, 90_deg)), about_x = must(quat_from_axis_angle(x_axis, 90_deg));
    const Vec3 point = {1_fx, 2_fx, 3_fx};
    CHECK(about_z * about_x == must(quat_mul(about_z, about_x)) && about_z * about_x != about_x * about_z);
    CHECK(near(about_z * about_x * point, {3_fx, 1_fx, 2_fx}) && -about_z * point == about_z * point);
    CHECK((about_z * x_axis).y > 0.9999999_unit && (about_z * x_axis).z == 0_unit);
    Quat half_turn = about_z;
    half_turn *= about_z;
    CHECK(near(half_turn * point, {-1_fx, -2_fx, 3_fx}));
    const Quat too_long = {0_unit, 0_unit, 1.9_unit, 1.9_unit}, zero = {0_unit, 0_unit, 0_unit, 0_unit};
    CHECK(near(too_long * point, about_z * point) && near(too_long * too_long * point, half_turn * point));
    CHECK(zero * point == point);

    const Affine3 place = must(transform3_to_affine({point, about_z}));
    Affine3 matrix = must(transform3_to_affine({up, {}, {100_fx, 100_fx, 100_fx}}));
    CHECK(place * matrix == must(affine3_mul(place, matrix)) && place * matrix != matrix * place);
    CHECK(near(place * matrix * up, {-100_fx, 2_fx, 3_fx}));
    CHECK(matrix * Vec3{200_fx, -9000_fx, 9000_fx} == Vec3{20000_fx, least, most});
    matrix *= matrix;
    CHECK(matrix.rows[2][2] == INT32_MAX && matrix.rows[0][1] == 0 && matrix.translation().y == 101_fx);

    Affine2 flat = must(transform2_to_affine({{1_fx, 0_fx}, 90_deg, {20_fx, 20_fx}}));
    CHECK(flat * Vec2{1_fx, 0_fx} == Vec2{1_fx, 20_fx} && flat * Vec2{9000_fx, 0_fx} == Vec2{1_fx, most});
    CHECK(flat * Affine2{} == flat && flat != Affine2{});
    flat *= flat;
    CHECK(flat.rows[0][0] == INT32_MIN && flat.translation() == Vec2{1_fx, 20_fx});
}

void streams() {
    struct Vertex {
        char tag;
        float place[2];
    } vertices[3] = {};
    const Vec2 points[] = {{1_fx, 2_fx}, {3_fx, 4_fx}};
    const Stream<Floats<2>> places(vertices, &Vertex::place);
    must(stream_to_f32<Vec2>(points, places.substream(1, 99)));
    CHECK(vertices[0].place[0] == 0 && vertices[1].place[1] == 2 && vertices[2].place[0] == 3);
    CHECK(mismatched(stream_to_f32<Vec2>(points, places), "out") && places.substream(3, 1).empty());

    const Affine3 moved = must(transform3_to_affine({up}));
    CHECK((*affine3_to_f32(moved))[13] == 1 && (*affine3_to_f32(moved, MatrixOrder::row_major))[7] == 1);
    CHECK((*affine3_to_f64(moved))[13] == 1 && (*vec3_to_f64(up))[1] == 1 && (*quat_to_f64({}))[3] == 1);
    Doubles<2> doubles[2];
    must(stream_to_f64<Vec2>(points, doubles));
    CHECK(doubles[1][0] == 3);
}

void editing_and_modifiers() {
    Bone2 bones[4];
    BonePose2 pose[3];
    Node2 nodes[4];
    Editor2 editor(bones, pose, nodes);
    const NodeId upper = must(editor2_add_bone(editor, 0, "upper", {}, 10_fx));
    const NodeId lower = must(editor2_add_bone(editor, upper, "lower", {{10_fx, 0_fx}}, 10_fx));
    CHECK(editor.capacity == 3 && *editor2_find(editor, "lower") == lower);
    Skeleton2 skeleton;
    skeleton.transform.position = {100_fx, 50_fx};
    must(editor2_skeleton(editor, skeleton));

    const Modifier2 reach = must(modifier2_two_bone(skeleton, 0, 1, {110_fx, 60_fx}));
    uint32_t scratch[SINEW_MODIFIERS2_SCRATCH_LEN(2, 0)];
    IkReport reports[2];
    CHECK(mismatched(modifiers2_run(skeleton, one(reach), scratch, reports), "reports"));
    must(modifiers2_run(skeleton, one(reach), scratch, one(reports[0])));
    const Vec2 tip = must(skeleton2_world_tip(skeleton, 1));
    CHECK(near(tip.x, 110_fx) && near(tip.y, 60_fx));
    CHECK(mismatched(skeleton2_world_tip({bones, pose}, 1), "skeleton"));
}

void solvers() {
    constexpr uint16_t bones[] = {0, 1, 2};
    constexpr FabrikLimit limits[] = {{}, fabrik_hinge(z_axis, -150_deg, 150_deg), {}};
    constexpr Vec3 target = {1_fx, 1_fx, 0_fx};
    Transform3 pose[3];
    Affine3 world[3];
    FabrikJoint tree[3];
    Vec3 positions[3];
    Quat rotations[3];
    uint32_t scratch[SINEW_FABRIK_TREE_SCRATCH_LEN(3)];
    must(rig3_rest_pose(arm, pose));
    must(rig3_forward_kinematics(arm, pose, world));
    must(fabrik_from_pose(arm, pose, world, bones, limits, tree, positions, rotations));
    must(fabrik_tree_solve(tree, one(target), scratch, positions, rotations));
    must(fabrik_to_pose(arm, bones, positions, rotations, pose));
    CHECK(near(must(rig3_world_matrix(arm, pose, 2)).translation(), target));

    constexpr ChainJoint gantry[] = {chain_slide({}, x_axis, 0_fx, 2_fx), chain_hinge(up, z_axis)};
    JointValue values[2];
    must(chain_solve(gantry, {target, must(quat_from_axis_angle(z_axis, 30_deg))}, scratch, values));
    CHECK(near(values[0].length(), 1_fx) && near(angle_to_radians(values[1].angle()), 0.5236_fx));

    const ChainJoint ball = chain_ball(up, y_axis, 40_deg, -10_deg, 20_deg);
    const sinew_chain_joint in_c = SINEW_CHAIN_BALL(SINEW_VEC3(0, 1, 0), SINEW_DIR3(0, 1, 0), 40, -10, 20);
    CHECK(std::memcmp(to_c(&ball), &in_c, sizeof in_c) == 0);
    const Bone2 bone = bone2(3, {1_fx, 2_fx}, 5_fx, -10_deg, 20_deg);
    const sinew_bone2 bone_in_c = SINEW_BONE2_LIMITED(3, 1, 2, 5, -10, 20);
    CHECK(std::memcmp(to_c(&bone), &bone_in_c, sizeof bone_in_c) == 0);
    const Leg left = leg(1, 2, 3);
    const sinew_leg leg_in_c = SINEW_LEG(1, 2, 3, 0, 150);
    CHECK(std::memcmp(to_c(&left), &leg_in_c, sizeof leg_in_c) == 0);
    const GazeJoint neck = gaze_joint(5, 0.5_fx, 45_deg, 35_deg);
    const sinew_gaze_joint neck_in_c = SINEW_GAZE_JOINT(5, 0.5, 45, 35);
    CHECK(std::memcmp(to_c(&neck), &neck_in_c, sizeof neck_in_c) == 0);
}

void ropes_and_flat_limbs() {
    constexpr Fx lengths[] = {1_fx, 1_fx};
    Vec3 points[] = {{}, up, up + up};
    Quat rotations[2];
    uint32_t scratch[SINEW_FABRIK_SCRATCH_LEN(3) + SINEW_CCD2_SCRATCH_LEN(2)];
    must(fabrik_solve(lengths, {1_fx, 1_fx, 0_fx}, scratch, points, rotations));
    CHECK(near(points[2], {1_fx, 1_fx, 0_fx}) && near(rotations[1] * up, points[2] - points[1]));
    CHECK(mismatched(fabrik_solve(lengths, up, scratch, points, one(rotations[0])), "turns"));

    constexpr Bone2 bones[] = {bone2(no_parent, {}, 30_fx), bone2(0, {30_fx, 0_fx}, 40_fx)};
    BonePose2 pose[2];
    Affine2 world[2];
    const auto tip = [&] {
        must(skeleton2_forward_kinematics({bones, pose}, world));
        return world[1] * Vec2{40_fx, 0_fx};
    };
    must(rig2_rest_pose(bones, pose));
    must(two_bone2_solve_pose({bones, pose}, 0, 1, {0_fx, 50_fx}));
    CHECK(must(vec2_length(tip() - Vec2{0_fx, 50_fx})) < 0.002_fx);
    must(ccd2_solve({bones, pose}, 1, {20_fx, 40_fx}, scratch));
    CHECK(must(vec2_length(tip() - Vec2{20_fx, 40_fx})) <= 1_fx);
    CHECK(mismatched(skeleton2_forward_kinematics({bones, pose}, one(world[0])), "world"));
}

void flat_meshes() {
    struct Vertex {
        Vec2 rest;
        Uv uv;
        uint16_t joints[4], weights[4];
    } vertices[SINEW_RING_VERTICES_LEN(6, 0)];
    uint32_t indices[3 * SINEW_RING_TRIANGLES_LEN(6, 0)];
    const FlatMeshMut out = {{vertices, &Vertex::rest}, {vertices, &Vertex::uv},
                             {{vertices, &Vertex::joints}, {vertices, &Vertex::weights}}, indices};
    constexpr Vec2 window = {24_fx, 24_fx};
    constexpr Vec2 hull[] = {{20_fx, 12_fx}, {16_fx, 18_fx}, {8_fx, 18_fx}, {4_fx, 12_fx}, {8_fx, 6_fx}, {16_fx, 6_fx}};
    CHECK(must(ring_build({hull, window, {12_fx, 12_fx}, 0.5_unit}, out)).vertex_count == std::size(vertices));
    CHECK(vertices[6].rest == hull[0] && vertices[18].rest == Vec2{12_fx, 12_fx});

    const FlatCounts strip = must(ribbon_build({{}, window, 3, 1}, out));
    CHECK(strip.vertex_count == 6 && strip.triangle_count == 4);
    const Affine2 matrices[] = {{}, must(transform2_to_affine({{8_fx, 0_fx}}))};
    const Span used(vertices, 6);
    Vec2 posed[6];
    must(skin2(matrices, {{used, &Vertex::joints}, {used, &Vertex::weights}}, {used, &Vertex::rest}, posed));
    CHECK(posed[0] == Vec2{} && posed[2] == Vec2{8_fx, 24_fx});
}

void charts_and_dabs() {
    constexpr Vec3 corners[] = {{1_fx, 0_fx, 0_fx}, {1_fx, 1_fx, 0_fx}, {1_fx, 1_fx, 1_fx}};
    constexpr uint32_t indices[] = {0, 1, 2};
    constexpr uint16_t parents[] = {no_parent, 0}, vertex_joints[] = {1, 1, 1};
    const Affine3 frames[] = {{}, must(transform3_to_affine({up}))};
    Cylinder cylinders[2];
    uint16_t owner = 0;
    uint32_t scratch[SINEW_UNWRAP_SCRATCH_LEN(3, 1, 2)];
    must(charts_fit({corners, indices}, {parents, frames}, {}, vertex_joints, scratch, cylinders, one(owner)));
    CHECK(owner == 1 && cylinders[0].bottom == cylinders[0].top && cylinders[1].bottom > cylinders[1].top);

    // A dab of radius 1 on the cut covers two texels on each side of it.
    uint8_t texels[8 * 8] = {};
    const Map maps[] = {{{texels, 8, 8, Format::r8}}};
    const Canvas canvas = {maps, {}, {}, {1, 0}};
    constexpr Color white = {255, 255, 255, 255};
    CHECK(must(paint_seam_bleed(0, {0_fx, 4_fx}, one(white), canvas)) == 2 && texels[4 * 8 + 7] == 255 && !texels[4 * 8]);
    CHECK(must(paint_dab(0, {0_fx, 4_fx}, one(white), canvas)) == 4 && texels[4 * 8] == 255);
}

void servos() {
    constexpr Servo jaw = servo(0, 1000, 2000, 90_deg);
    const AngleRange reach = must(servo_reach(jaw));
    CHECK(reach.min == -45_deg && reach.max == 45_deg);
    constexpr uint16_t member = 0;
    constexpr Angle goal = 18_deg;
    ServoState state;
    ServoPulse pulse;
    must(servo_start(0, 0, one(state)));
    must(servo_update(one(jaw), 20000, one(state), one(pulse)));
    CHECK(must(servo_move_together(one(jaw), one(member), one(goal), 500000, one(state))) == 500000);
    must(servo_update(one(jaw), 600000, one(state), one(pulse)));
    CHECK(pulse.microseconds == 1700);
    const JointValue solved[] = {-9_deg};
    must(servo_set_goals(solved, one(state)));
    must(servo_update(one(jaw), 20000, one(state), one(pulse)));
    CHECK(pulse.microseconds == 1400);
}

void weights() {
    const Slots joints[] = {{0}, {0}}, shares[] = {{full_weight}, {full_weight}};
    const Influences influences = {joints, shares};
    CHECK(influences_check(influences, 1) && influences_check(influences, 0).code() == Code::index_out_of_range);
    const Vec2 points[] = {{1_fx, 2_fx}, {3_fx, 4_fx}};
    const Affine2 quarter = must(transform2_to_affine({{}, 90_deg}));
    Floats<2> floats[1];
    must(skin2_to_f32(one(quarter), influences, points, floats, 1));
    CHECK(floats[0] == Floats<2>{-4, 3});
    CHECK(mismatched(skin2_to_f32(one(quarter), {joints, one(shares[0])}, points, floats), "influences"));
    const Dir2 along_x[] = {{1_unit, 0_unit}, {1_unit, 0_unit}};
    Dir2 tangents[2], normals[2];
    must(skin2_tangents(one(quarter), influences, along_x, tangents));
    must(skin2_normals(one(quarter), influences, along_x, normals));
    CHECK(tangents[1].y > 0.999_unit && normals[1].y > 0.999_unit);

    const SetupBone2 bone = {quarter, 5};
    int32_t words[SINEW_WEIGHTED_VERTICES_LEN(2, 2)];
    Vec2 decoded[3];
    Slots decoded_joints[3], decoded_shares[3];
    CHECK(must(weighted_vertices_encode(points, influences, {one(bone)}, words)) == std::size(words) && words[1] == 5);
    CHECK(must(weighted_vertices_decode(words, {one(bone)}, decoded, {decoded_joints, decoded_shares})) == 2);
    CHECK(decoded[1] == points[1] && decoded_shares[1] == shares[1]);

    const Influence raw[] = {{4, 1}, {9, 4}};
    uint16_t kept[4];
    uint8_t bytes[4];
    CHECK(must(influences_clean_u8(raw, kept, bytes)) == 2 && kept[0] == 9 && bytes[0] == 204);

    const uint32_t sources[] = {1, 1, 0};
    Color colors[1];
    must(overlay_colors({influences, sources}, 0, colors, 2));
    CHECK(colors[0].r == 255 && colors[0].b == 0);
}

void pictures() {
    const Ray ray = must(camera_ray(camera_orthographic({}, 2_fx), {50_fx, 0_fx}, 100, 100));
    CHECK(near(ray.origin.y, 1_fx) && ray.direction.z == -1_unit);

    uint8_t pixels[3 * 8 + 2] = {};
    const Image padded = {pixels, 2, 4, Format::r8, 8};
    must(image_fill(band_of(padded, 2, 9).rows, {7, 0, 0, 255}));
    CHECK(pixels[8] == 0 && pixels[16] == 7 && pixels[18] == 0 && pixels[25] == 7);

    const Uv uvs[] = {{40000, 100}};
    uint8_t section[SINEW_TEXC_LEN(1)];
    AtlasPoint read[1];
    must(texc_write(uvs, {2, 0}, section));
    CHECK(must(texc_read(section, read)).grid == 2 && read[0].joint == 1 && read[0].uv.u == 40000);

    const Vec2 corners[3];
    const uint32_t indices[] = {0, 1, 2, 0};
    CHECK(mismatched(draw_triangles2(corners, indices, {}, {padded}), "indices"));
    CHECK(mismatched(draw_triangles2(corners, {indices, 3}, {padded, uvs}, {padded}), "appearance"));
}

} // namespace

int main() {
    statuses();
    operators();
    streams();
    editing_and_modifiers();
    solvers();
    ropes_and_flat_limbs();
    flat_meshes();
    charts_and_dabs();
    servos();
    weights();
    pictures();
}
