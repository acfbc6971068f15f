// The examples' model: a tube along y with its elbow at y = 1.

#ifndef SINEW_EXAMPLES_ARM_HPP
#define SINEW_EXAMPLES_ARM_HPP

#include <algorithm>
#include <vector>

#include "must.hpp"

using namespace sinew::literals;

struct Arm {
    struct Vertex {
        sinew::Vec3 position;
        sinew::Dir3 normal;
        sinew::Vec2 old_uv;
        sinew::Uv uv;
        uint16_t joints[4], weights[4];
    };

    static constexpr uint32_t sides = 16, rings = 17;
    static constexpr uint16_t parents[] = {sinew::no_parent, 0, 1};
    static constexpr size_t joint_count = std::size(parents);
    static constexpr sinew::Joint3 rig[] = {sinew::joint3(parents[0], {}), sinew::joint3(parents[1], {0_fx, 1_fx, 0_fx}),
                                            sinew::joint3(parents[2], {0_fx, 1_fx, 0_fx})};

    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    std::array<sinew::Affine3, joint_count> frames = bent(0_deg);

    Arm() {
        for (uint32_t vertex = 0; vertex < sides * rings; vertex++) {
            const uint32_t ring = vertex / sides, next = ring * sides + (vertex + 1) % sides;
            const sinew::Angle angle = sinew::Angle::from_bits(SINEW_TURN / sides) * vertex;
            const sinew::Dir3 normal = {sinew::angle_sin(angle), 0_unit, sinew::angle_cos(angle)};
            const sinew::Vec3 position = {0.25_fx * normal.x, 0.125_fx * ring, 0.25_fx * normal.z};
            const auto lower = static_cast<uint16_t>((std::clamp(ring, 6u, 10u) - 6) * sinew::full_weight / 4);
            const auto upper = static_cast<uint16_t>(sinew::full_weight - lower);
            vertices.push_back({position, normal, {position.x, position.y}, {}, {0, 1}, {upper, lower}});
            if (ring > 0) {
                indices.insert(indices.end(), {vertex - sides, next - sides, next, vertex - sides, next, vertex});
            }
        }
    }

    sinew::Mesh mesh() const { return {{vertices, &Vertex::position}, indices}; }
    sinew::Influences influences() const { return {{vertices, &Vertex::joints}, {vertices, &Vertex::weights}}; }
    sinew::BindPose bind_pose() const { return {parents, frames}; }

    static std::array<sinew::Affine3, joint_count> bent(sinew::Angle elbow) {
        std::array<sinew::Transform3, joint_count> pose;
        std::array<sinew::Affine3, joint_count> world;
        must(sinew::rig3_rest_pose(rig, pose));
        pose[1].rotation = must(sinew::quat_from_axis_angle(sinew::z_axis, elbow));
        must(sinew::rig3_forward_kinematics(rig, pose, world));
        return world;
    }

    std::array<uint32_t, SINEW_PALETTE_LEN(joint_count)> palette(sinew::Angle elbow) const {
        std::array<sinew::Affine3, joint_count> inverse_bind;
        std::transform(frames.begin(), frames.end(), inverse_bind.begin(),
                       [](const sinew::Affine3 &frame) { return must(sinew::affine3_inverse(frame)); });
        std::array<uint32_t, SINEW_PALETTE_LEN(joint_count)> words{};
        must(sinew::palette_prepare(bent(elbow), inverse_bind, sinew::Skinning::linear, words));
        return words;
    }

    // UVs as an artist might lay them: the front and the back side by side, with seams towards +x and -x.
    void lay_out_in_halves() {
        constexpr uint32_t across = sides / 2 + 1;
        std::vector<Vertex> split;
        indices.clear();
        for (uint32_t vertex = 0; vertex < 2 * rings * across; vertex++) {
            const uint32_t half = vertex / (rings * across), ring = vertex / across % rings, column = vertex % across;
            split.push_back(vertices[ring * sides + (sides / 4 + half * sides / 2 + column) % sides]);
            split.back().uv = {static_cast<uint16_t>(4096 + 32768 * half + 3072 * column),
                               static_cast<uint16_t>(61440 - 3584 * ring)};
            if (ring > 0 && column > 0) {
                const uint32_t below = vertex - across;
                indices.insert(indices.end(), {below - 1, below, vertex, below - 1, vertex, vertex - 1});
            }
        }
        vertices.swap(split);
    }

    // Splits the mesh along its cuts, and carries each attribute over to the new vertices.
    void unwrap(const sinew::Layout &layout) {
        const size_t triangle_count = mesh().triangle_count();
        std::vector<uint32_t> scratch(sinew::unwrap_scratch_len(vertices.size(), triangle_count, joint_count));
        std::vector<uint16_t> owners(triangle_count);
        sinew::Cylinder cylinders[joint_count];
        must(sinew::charts_fit(mesh(), bind_pose(), influences(), {}, scratch, cylinders, owners));

        const sinew::UnwrapCounts size = must(sinew::unwrap_count(mesh(), {cylinders, owners}, scratch));
        std::vector<sinew::AtlasVertex> made(size.vertex_count);
        std::vector<uint32_t> new_indices(3 * size.triangle_count);
        must(sinew::unwrap(mesh(), {cylinders, owners}, layout, scratch, made, new_indices));

        std::vector<Vertex> split(made.size());
        must(sinew::carry_vec3(made, {vertices, &Vertex::position}, {split, &Vertex::position}));
        must(sinew::carry_dir3(made, {vertices, &Vertex::normal}, {split, &Vertex::normal}));
        must(sinew::carry_vec2(made, {vertices, &Vertex::old_uv}, {split, &Vertex::old_uv}));
        must(sinew::carry_influences(made, influences(), {{split, &Vertex::joints}, {split, &Vertex::weights}}));
        for (size_t i = 0; i < made.size(); i++) split[i].uv = made[i].uv;
        vertices.swap(split);
        indices.swap(new_indices);
    }
};

#endif
