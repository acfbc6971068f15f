// The scenario of examples/scenario through sinew.hpp. It must print the same digests.

#include "../../examples/cpp/must.hpp"

using namespace sinew;

namespace {

uint32_t digest = 2166136261u;
uint8_t texels[32 * 32 * 3];
constexpr Image texture = {texels, 32, 32, Format::rgb8};
constexpr Vec3 link = {0_fx, 4_fx, 0_fx}, target = {3_fx, 9_fx, 2_fx};

template <class Array> void hash(const Array &array) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(std::data(array));
    for (const uint8_t byte : Span(bytes, std::size(array) * sizeof array[0])) digest = (digest ^ byte) * 16777619u;
}

void hash_words(std::initializer_list<uint32_t> words) { hash(Span(words)); }

void report(const char *stage) { std::printf("%s %08lx\n", stage, static_cast<unsigned long>(digest)); }

// A square tube: four rings of four vertices, one at each joint.
struct Tube {
    struct Vertex {
        Vec3 position;
        Slots joints, weights;
    } vertices[16] = {};
    uint32_t indices[24 * 3] = {};

    constexpr Tube() {
        for (uint16_t i = 0; i < 16; i++) {
            const auto ring = static_cast<uint16_t>(i / 4), before = static_cast<uint16_t>(ring ? ring - 1 : 0);
            vertices[i] = {{i % 4 < 2 ? 1_fx : -1_fx, 4_fx * ring, (i + 1) % 4 < 2 ? 1_fx : -1_fx},
                           {ring, before},
                           ring ? Slots{25535, 40000} : Slots{full_weight}};
        }
        uint32_t *corner = indices;
        for (uint32_t here = 0; here < 12; here++) {
            const uint32_t next = here / 4 * 4 + (here + 1) % 4;
            for (const uint32_t vertex : {here, next, next + 4, here, next + 4, here + 4}) *corner++ = vertex;
        }
    }
};

constexpr Tube tube;
const Mesh mesh = {{tube.vertices, &Tube::Vertex::position}, tube.indices};
const Influences influences = {{tube.vertices, &Tube::Vertex::joints}, {tube.vertices, &Tube::Vertex::weights}};

// Each joint's frame at rest, or with a sign of -1 its inverse.
std::array<Affine3, 4> bind_frames(int sign) {
    std::array<Affine3, 4> frames;
    for (int joint = 0; joint < 4; joint++) {
        frames[joint] = must(transform3_to_affine({{0_fx, 4_fx * (sign * joint), 0_fx}}));
    }
    return frames;
}

void pose_and_skin() {
    constexpr Joint3 arm[] = {joint3(no_parent, {}), joint3(0, link), joint3(1, link), joint3(2, link)};
    Transform3 pose[4];
    Affine3 world[4];
    TwoBone3Options reach;
    reach.use_pole = true;
    reach.pole = {0_fx, 2_fx, 9_fx};
    must(rig3_rest_pose(arm, pose));
    must(two_bone3_solve_pose(arm, 0, 1, 2, {3_fx, 5_fx, 1_fx}, pose, reach));
    must(look_at_solve_pose(arm, 2, {y_axis, z_axis}, {9_fx, 7_fx, -2_fx}, pose));
    must(rig3_forward_kinematics(arm, pose, world));
    hash(world);

    for (const Skinning skinning : {Skinning::linear, Skinning::dual_quaternion}) {
        uint32_t palette[SINEW_PALETTE_LEN(4)];
        Vec3 posed[16];
        must(palette_prepare(world, bind_frames(-1), skinning, palette));
        must(skin3(palette, influences, {mesh.positions}, {posed}));
        hash(posed);
    }
}

void unwrap_and_paint() {
    constexpr uint16_t parents[] = {no_parent, 0, 1, 2};
    constexpr Layout layout = {2, 2048};
    Cylinder cylinders[4];
    AtlasVertex vertices[96];
    uint16_t owners[24];
    uint32_t scratch[SINEW_UNWRAP_SCRATCH_LEN(16, 24, 4)], indices[96 * 3];
    must(charts_fit(mesh, {parents, bind_frames(1)}, influences, {}, scratch, cylinders, owners));
    const UnwrapCounts size = must(unwrap(mesh, {cylinders, owners}, layout, scratch, vertices, indices));
    for (const AtlasVertex &vertex : Span(vertices, size.vertex_count)) {
        hash_words({vertex.joint, vertex.uv.u, vertex.uv.v});
    }

    constexpr Map maps[] = {{texture}};
    constexpr Color orange = {255, 128, 32, 255};
    const Canvas canvas = {maps, {}, {}, layout};
    BrushOptions brush;
    brush.radius = 6_fx;
    brush.hardness = 0.5_fx;
    hash_words({must(paint_dab(1, {18_fx, 7_fx}, one(orange), canvas, brush)),
                must(paint_seam_bleed(3, {18_fx, 24_fx}, one(orange), canvas, brush))});
    hash(texels);
}

void solve_by_fabrik() {
    constexpr FabrikLimit cone = fabrik_cone(y_axis, 45_deg);
    constexpr FabrikJoint tail[] = {fabrik_joint(no_parent, {}, cone), fabrik_joint(0, link, cone),
                                    fabrik_joint(1, link, cone), fabrik_joint(2, link)};
    constexpr Fx lengths[] = {4_fx, 4_fx, 4_fx};
    Vec3 positions[] = {{}, link, link + link, link * 3_fx};
    Quat rotations[4];
    uint32_t scratch[SINEW_FABRIK_TREE_SCRATCH_LEN(4)];
    must(fabrik_solve(lengths, target, scratch, positions));
    hash(positions);
    must(fabrik_tree_solve(tail, one(target), scratch, positions, rotations));
    hash(positions);
}

constexpr Servo limited_servo(uint16_t channel) {
    Servo made = servo(channel, 500, 2500, 180_deg);
    made.max_speed = 180_deg;
    made.max_acceleration = 720_deg;
    return made;
}

void solve_chains() {
    constexpr ChainJoint arm[] = {chain_hinge({}, z_axis, -90_deg, 90_deg), chain_hinge(link, x_axis, -90_deg, 90_deg),
                                  chain_hinge(link, z_axis, -90_deg, 90_deg), chain_fixed(link)};
    constexpr Servo servos[] = {limited_servo(0), limited_servo(1), limited_servo(2)};
    uint32_t scratch[SINEW_CHAIN_SCRATCH_LEN(3)];
    JointValue values[3];
    ServoState states[3];
    ServoPulse pulses[3];
    must(chain_solve(arm, target, scratch, values));
    hash(values);
    must(servo_start(0, 20000, states));
    must(servo_set_goals(values, states));
    for (int frame = 0; frame < 25; frame++) {
        must(servo_update(servos, 20000, states, pulses));
        for (const ServoPulse &pulse : pulses) hash_words({pulse.microseconds});
    }
}

struct FlatVertex {
    Vec2 rest;
    Uv uv;
    uint16_t joints[4], weights[4];
} flat[SINEW_RING_VERTICES_LEN(6, 0)];
uint32_t flat_indices[3 * SINEW_RING_TRIANGLES_LEN(6, 0)];

void draw(Span<const Affine2> matrices, const FlatCounts &counts) {
    static uint8_t screen[24 * 24 * 2];
    Vec2 room[std::size(flat)];
    const Span used(flat, counts.vertex_count);
    const Span posed(room, counts.vertex_count);
    must(skin2(matrices, {{used, &FlatVertex::joints}, {used, &FlatVertex::weights}}, {used, &FlatVertex::rest}, posed));
    hash(posed);
    must(draw_triangles2(posed, {flat_indices, 3 * counts.triangle_count}, {texture, {used, &FlatVertex::uv}},
                         {{screen, 24, 24, Format::rgb565}}));
    hash(screen);
}

void pose_and_draw() {
    constexpr Vec2 along = {4_fx, 0_fx}, window = {24_fx, 24_fx};
    constexpr Bone2 bones[] = {bone2(no_parent, {}, 4_fx), bone2(0, along, 4_fx), bone2(1, along, 4_fx),
                               bone2(2, along, 4_fx)};
    constexpr Vec2 hull[] = {{20_fx, 12_fx}, {16_fx, 18_fx}, {8_fx, 18_fx}, {4_fx, 12_fx}, {8_fx, 6_fx}, {16_fx, 6_fx}};
    BonePose2 pose[4];
    Affine2 world[4];
    uint32_t scratch[SINEW_CCD2_SCRATCH_LEN(2)];
    must(rig2_rest_pose(bones, pose));
    must(two_bone2_solve_pose({bones, pose}, 0, 1, {7_fx, 1_fx}));
    must(ccd2_solve({bones, pose}, 3, {12_fx, 4_fx}, scratch));
    must(skeleton2_forward_kinematics({bones, pose}, world));
    hash(world);

    const FlatMeshMut room = {{flat, &FlatVertex::rest}, {flat, &FlatVertex::uv},
                              {{flat, &FlatVertex::joints}, {flat, &FlatVertex::weights}}, flat_indices};
    draw(world, must(ring_build({hull, window, {12_fx, 12_fx}, 0.5_unit}, room)));
    draw(world, must(ribbon_build({{}, window, 5, 3}, room)));
}

} // namespace

int main() {
    pose_and_skin();
    report("skin");
    unwrap_and_paint();
    report("paint");
    solve_by_fabrik();
    solve_chains();
    report("chains");
    pose_and_draw();
    report("digest");
}
