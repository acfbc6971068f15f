// An engine's frame loop: pose an arm, skin it, cast a ray, paint where it hits, and copy only the
// changed rectangles to the textures. Each stroke can be undone. The program checks itself.
//
//   cargo xtask dist
//   c++ -std=c++17 -Itarget/dist/host/include examples/cpp/engine_loop.cpp target/dist/host/lib/libsinew.a

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "sinew.h"

namespace {

constexpr uint32_t SIDE = 256;
constexpr uint16_t JOINTS = 2;
constexpr sinew_joint3 RIG[JOINTS] = {SINEW_JOINT3(SINEW_NO_PARENT, 0, 0, 0), SINEW_JOINT3(0, 0, 1, 0)};
constexpr sinew_layout LAYOUT = {2, 4 * 65536 / SIDE};

using Four = std::array<uint16_t, 4>;
using Bytes = std::vector<uint8_t>;

sinew_error error;

void expect(bool holds, const char *claim) {
    if (!holds) {
        std::fprintf(stderr, "not so: %s\n", claim);
        std::exit(1);
    }
}

sinew_status check(sinew_status status) {
    if (SINEW_FAILED(status)) {
        std::fprintf(stderr, "refused: %s: %s\n", error.subject, sinew_status_str(status));
        std::exit(1);
    }
    return status;
}

// A tube along y with its elbow at y = 1, unwrapped once and then posed in every frame.
class Arm {
public:
    Arm() {
        std::array<sinew_transform3, JOINTS> pose;
        std::array<sinew_affine3, JOINTS> bind;
        check(sinew_rig3_rest_pose(RIG, JOINTS, pose.data(), &error));
        check(sinew_rig3_forward_kinematics(RIG, JOINTS, pose.data(), bind.data(), &error));
        for (size_t joint = 0; joint < JOINTS; joint++) {
            check(sinew_affine3_inverse(&bind[joint], &inverse_bind[joint], &error));
        }
        build_tube();
        unwrap(bind.data());

        posed = rest;
        index.resize(sinew_pick_index_len(indices.size() / 3));
        const sinew_mesh at_rest = mesh(rest);
        check(sinew_pick_index_build(&at_rest, index.data(), index.size(), &error));
    }

    void bend(sinew_angle elbow) {
        const sinew_dir3 hinge = SINEW_DIR3(0, 0, 1);
        std::array<sinew_transform3, JOINTS> pose;
        std::array<sinew_affine3, JOINTS> world;
        check(sinew_rig3_rest_pose(RIG, JOINTS, pose.data(), &error));
        check(sinew_quat_from_axis_angle(&hinge, elbow, &pose[1].rotation, &error));
        check(sinew_rig3_forward_kinematics(RIG, JOINTS, pose.data(), world.data(), &error));
        check(sinew_palette_prepare(world.data(), inverse_bind.data(), JOINTS, SINEW_SKINNING_LINEAR,
                                    palette.data(), palette.size(), &error));

        const sinew_influences pulls = influences();
        sinew_vertices from = {};
        sinew_vertices_mut to = {};
        from.positions = {rest.data(), 0};
        to.positions = {posed.data(), 0};
        check(sinew_skin3(palette.data(), palette.size(), &pulls, &from, rest.size(), 0, rest.size(),
                          nullptr, &to, &error));
        const sinew_mesh moved = mesh(posed);
        check(sinew_pick_index_refit(&moved, index.data(), index.size(), &error));
    }

    sinew_picker picker() const {
        const sinew_stream uvs = {&vertices[0].uv, sizeof vertices[0]};
        return {{mesh(posed), uvs, LAYOUT}, index.data(), index.size()};
    }

private:
    void build_tube() {
        constexpr uint32_t SIDES = 16, RINGS = 17;
        for (uint32_t vertex = 0; vertex < SIDES * RINGS; vertex++) {
            const uint32_t ring = vertex / SIDES, next = ring * SIDES + (vertex + 1) % SIDES;
            const double angle = 6.283185307 * (vertex % SIDES) / SIDES, y = 2.0 * ring / (RINGS - 1);
            const auto lower = static_cast<uint16_t>(std::clamp(2 * y - 1.5, 0.0, 1.0) * SINEW_FULL_WEIGHT);
            rest.push_back(SINEW_VEC3(0.25 * std::sin(angle), y, 0.25 * std::cos(angle)));
            joints.push_back({0, 1, 0, 0});
            weights.push_back({static_cast<uint16_t>(SINEW_FULL_WEIGHT - lower), lower, 0, 0});
            if (ring > 0) {
                indices.insert(indices.end(), {vertex - SIDES, next - SIDES, next, vertex - SIDES, next, vertex});
            }
        }
    }

    // Splits the mesh along its cuts, and carries positions and weights over to the new vertices.
    void unwrap(const sinew_affine3 *bind) {
        const uint16_t parents[JOINTS] = {RIG[0].parent, RIG[1].parent};
        const sinew_bind_pose pose = {parents, bind, JOINTS};
        const sinew_mesh whole = mesh(rest);
        const sinew_influences pulls = influences();
        std::vector<uint32_t> scratch(sinew_unwrap_scratch_len(rest.size(), whole.triangle_count, JOINTS));
        std::vector<uint16_t> owners(whole.triangle_count);
        sinew_cylinder cylinders[JOINTS];
        check(sinew_charts_fit(&whole, &pose, &pulls, nullptr, nullptr, scratch.data(), scratch.size(),
                               cylinders, owners.data(), &error));

        const sinew_charts charts = {cylinders, JOINTS, owners.data()};
        sinew_unwrap_size size;
        check(sinew_unwrap_count(&whole, &charts, scratch.data(), scratch.size(), &size, &error));
        const size_t count = size.vertex_count;
        vertices.resize(count);
        std::vector<uint32_t> new_indices(3 * size.triangle_count);
        check(sinew_unwrap(&whole, &charts, &LAYOUT, scratch.data(), scratch.size(), vertices.data(), count,
                           new_indices.data(), nullptr, size.triangle_count, &size, &error));

        std::vector<sinew_vec3> new_rest(count);
        std::vector<Four> new_joints(count), new_weights(count);
        const sinew_stream_mut positions = {new_rest.data(), 0};
        const sinew_influences_mut new_pulls = {{new_joints.data(), 0}, {new_weights.data(), 0}, {}, {}};
        check(sinew_carry_vec3(vertices.data(), count, &whole.positions, rest.size(), &positions, &error));
        check(sinew_carry_influences(vertices.data(), count, &pulls, rest.size(), &new_pulls, &error));
        indices.swap(new_indices);
        rest.swap(new_rest);
        joints.swap(new_joints);
        weights.swap(new_weights);
    }

    sinew_mesh mesh(const std::vector<sinew_vec3> &positions) const {
        return {{positions.data(), 0}, positions.size(), indices.data(), indices.size() / 3};
    }

    sinew_influences influences() const { return {{joints.data(), 0}, {weights.data(), 0}, {}, {}}; }

    std::array<sinew_affine3, JOINTS> inverse_bind;
    std::vector<sinew_vec3> rest, posed;
    std::vector<Four> joints, weights;
    std::vector<sinew_atlas_vertex> vertices;
    std::vector<uint32_t> indices, index;
    std::vector<uint32_t> palette = std::vector<uint32_t>(sinew_palette_len(JOINTS));
};

// A map that sinew paints, and the copy that stands for its texture on the GPU.
struct Texture {
    uint32_t format, texel_size;
    Bytes painted = Bytes(SIDE * SIDE * texel_size, 200);
    Bytes gpu = painted;

    sinew_map map() { return {{painted.data(), painted.size(), 0, SIDE, SIDE, format}, SINEW_MAP_COLOR, 0}; }

    // Exchanges a rectangle of the GPU's copy with `texels`, which holds it with no padding.
    void exchange(sinew_rect area, Bytes &texels) {
        const size_t row = area.width * texel_size;
        for (uint32_t y = 0; y < area.height; y++) {
            std::swap_ranges(&texels[y * row], &texels[y * row] + row, &gpu[offset(area, y)]);
        }
    }

    // Uploads a rectangle, and returns what it replaced.
    Bytes upload(sinew_rect area) {
        Bytes texels;
        for (uint32_t y = 0; y < area.height; y++) {
            const uint8_t *row = &painted[offset(area, y)];
            texels.insert(texels.end(), row, row + area.width * texel_size);
        }
        exchange(area, texels);
        return texels;
    }

    void restore(sinew_rect area, Bytes texels) {
        exchange(area, texels);
        for (uint32_t y = 0; y < area.height; y++) {
            std::copy_n(&gpu[offset(area, y)], area.width * texel_size, &painted[offset(area, y)]);
        }
    }

    size_t offset(sinew_rect area, uint32_t y) const { return ((area.y + y) * SIDE + area.x) * texel_size; }
};

class Painter {
public:
    Texture albedo = {SINEW_FORMAT_RGB8, 3}, gloss = {SINEW_FORMAT_R8, 1};
    size_t uploaded_texels = 0;

    // Which texels the mesh covers is the same in every pose.
    explicit Painter(const sinew_atlas_mesh &surface) {
        check(sinew_surface_coverage_build(&surface, SIDE, SIDE, coverage.data(), coverage.size(), &error));
    }

    void begin_stroke() { history.emplace_back(); }

    void spray(const sinew_picker &picker, const sinew_hit &hit, sinew_dir3 direction, sinew_color color) {
        sinew_brush_options brush;
        sinew_surface_options options;
        sinew_brush_options_init(&brush, sizeof brush);
        sinew_surface_options_init(&options, sizeof options);
        brush.radius = SINEW_FX(0.12);
        brush.hardness = brush.opacity = SINEW_FX(0.5);
        options.direction = direction;

        const sinew_color values[] = {color, {255, 255, 255, 255}};
        std::array<sinew_rect, 4> changed = {};
        const sinew_canvas target = canvas(changed.data(), changed.size());
        check(sinew_paint_surface_dab(&picker, &hit.position, values, 2, &brush, &options, coverage.data(),
                                      coverage.size(), &target, nullptr, &error));
        for (const sinew_rect area : changed) {
            if (area.width > 0) {
                history.back().push_back({area, albedo.upload(area), gloss.upload(area)});
                uploaded_texels += area.width * area.height;
            }
        }
    }

    void end_stroke() {
        const sinew_canvas target = canvas(nullptr, 0);
        for (const Patch &patch : history.back()) {
            check(sinew_canvas_clear_mask(&target, &patch.area, 1, &error));
        }
    }

    // Patches overlap, so the latest goes back first.
    void undo() {
        for (auto patch = history.back().rbegin(); patch != history.back().rend(); ++patch) {
            albedo.restore(patch->area, patch->albedo);
            gloss.restore(patch->area, patch->gloss);
        }
        history.pop_back();
    }

private:
    struct Patch {
        sinew_rect area;
        Bytes albedo, gloss;
    };

    sinew_canvas canvas(sinew_rect *changed, size_t changed_count) {
        return {maps.data(), maps.size(), mask.data(), mask.size(), changed, changed_count, LAYOUT};
    }

    std::array<sinew_map, 2> maps = {albedo.map(), gloss.map()};
    Bytes mask = Bytes(SINEW_PAINT_MASK_LEN(SIDE, SIDE, 3 + 1));
    std::vector<uint16_t> coverage = std::vector<uint16_t>(sinew_surface_coverage_len(SIDE, SIDE));
    std::vector<std::vector<Patch>> history;
};

constexpr int FRAMES = 20;

// One stroke: while the elbow bends away, a ray from +x climbs the side where the charts are cut.
void play(Arm &arm, Painter &painter, sinew_color color) {
    const Bytes before = painter.albedo.painted;
    const sinew_dir3 direction = SINEW_DIR3(-1, 0, 0);
    sinew_hit hit = {};
    painter.begin_stroke();
    for (int frame = 0; frame < FRAMES; frame++) {
        arm.bend(SINEW_DEG(2.0 * frame));
        const sinew_picker picker = arm.picker();
        const sinew_vec3 origin = SINEW_VEC3(3, 0.5 + 0.06 * frame, 0.02);
        const sinew_status found = check(sinew_pick_ray(&picker, &origin, &direction, nullptr, &hit, &error));
        expect(found == SINEW_OK, "the ray meets the arm");
        painter.spray(picker, hit, direction, color);

        expect(painter.albedo.gpu == painter.albedo.painted && painter.gloss.gpu == painter.gloss.painted,
               "the changed rectangles hold every change");
        const size_t red = 3 * (hit.uv.v * SIDE / 65536 * SIDE + hit.uv.u * SIDE / 65536);
        expect(std::abs(2 * painter.albedo.gpu[red] - before[red] - color.r) <= 2,
               "the texel that was hit has half the colour, however many dabs cover it");
    }
    painter.end_stroke();
    expect(hit.joint == 1 && hit.position.x < 0, "the last ray meets the forearm where it has bent to");
}

} // namespace

int main() {
    Arm arm;
    Painter painter(arm.picker().surface);
    const Texture blank_albedo = painter.albedo, blank_gloss = painter.gloss;

    play(arm, painter, {0, 60, 255, 255});
    const Bytes after_first = painter.albedo.gpu;
    play(arm, painter, {255, 30, 0, 255});
    const double share = 100.0 * static_cast<double>(painter.uploaded_texels) / (2 * FRAMES * SIDE * SIDE);
    expect(share < 5, "a frame uploads a small part of the maps");

    painter.undo();
    expect(painter.albedo.gpu == after_first && painter.albedo.painted == after_first, "undo takes back one stroke");
    painter.undo();
    expect(painter.albedo.painted == blank_albedo.painted && painter.gloss.gpu == blank_gloss.gpu,
           "a second undo takes back the other");
    std::printf("%d frames painted and undone; each uploaded %.1f%% of the texels\n", 2 * FRAMES, share);
}
