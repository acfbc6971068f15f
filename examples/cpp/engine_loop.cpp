// An engine's frame loop: pose an arm, skin it, cast a ray, paint where it hits, and copy only the
// changed rectangles to the textures. Each stroke can be undone. The program checks itself.

#include "arm.hpp"

namespace {

constexpr uint32_t side = 256;
constexpr sinew::Layout layout = {2, 4 * 65536 / side};
constexpr int frames = 20;

using Bytes = std::vector<uint8_t>;

// The arm, unwrapped once and then posed in every frame.
class Model {
public:
    Model() {
        arm.unwrap(layout);
        posed.resize(arm.vertices.size());
        index.resize(sinew::pick_index_len(arm.mesh().triangle_count()));
        must(sinew::pick_index_build(arm.mesh(), index));
        bend(0_deg);
    }

    void bend(sinew::Angle elbow) {
        must(sinew::skin3(arm.palette(elbow), arm.influences(), {arm.mesh().positions}, {posed}));
        must(sinew::pick_index_refit({posed, arm.indices}, index));
    }

    sinew::Picker picker() const { return {{{posed, arm.indices}, {arm.vertices, &Arm::Vertex::uv}, layout}, index}; }

private:
    Arm arm;
    std::vector<sinew::Vec3> posed;
    std::vector<uint32_t> index;
};

// A map that sinew paints, and the copy that stands for its texture on the GPU.
struct Texture {
    sinew::Format format;
    uint32_t texel_size;
    Bytes painted = Bytes(side * side * texel_size, 200);
    Bytes gpu = painted;

    sinew::Map map() { return {{painted, side, side, format}, sinew::MapKind::color}; }

    // Exchanges a rectangle of the GPU's copy with `texels`, which holds it with no padding.
    void exchange(sinew::Rect area, Bytes &texels) {
        const size_t row = area.width * texel_size;
        for (uint32_t y = 0; y < area.height; y++) {
            std::swap_ranges(&texels[y * row], &texels[y * row] + row, &gpu[offset(area, y)]);
        }
    }

    // Uploads a rectangle, and returns what it replaced.
    Bytes upload(sinew::Rect area) {
        Bytes texels;
        for (uint32_t y = 0; y < area.height; y++) {
            const uint8_t *row = &painted[offset(area, y)];
            texels.insert(texels.end(), row, row + area.width * texel_size);
        }
        exchange(area, texels);
        return texels;
    }

    void restore(sinew::Rect area, Bytes texels) {
        exchange(area, texels);
        for (uint32_t y = 0; y < area.height; y++) {
            std::copy_n(&gpu[offset(area, y)], area.width * texel_size, &painted[offset(area, y)]);
        }
    }

    size_t offset(sinew::Rect area, uint32_t y) const { return ((area.y + y) * side + area.x) * texel_size; }
};

class Painter {
public:
    Texture albedo = {sinew::Format::rgb8, 3}, gloss = {sinew::Format::r8, 1};
    size_t uploaded_texels = 0;

    // Which texels the mesh covers is the same in every pose.
    explicit Painter(const sinew::AtlasMesh &surface) {
        must(sinew::surface_coverage_build(surface, side, side, coverage));
        brush.radius = 0.12_fx;
        brush.hardness = brush.opacity = 0.5_fx;
    }

    void begin_stroke() { history.emplace_back(); }

    sinew::Hit spray(const sinew::Picker &picker, const sinew::Ray &ray, sinew::Color color) {
        const sinew::Hit hit = must(sinew::pick_ray(picker, ray.origin, ray.direction));
        sinew::SurfaceOptions facing;
        facing.direction = ray.direction;
        const sinew::Color values[] = {color, {255, 255, 255, 255}};
        sinew::Rect changed[4];
        const sinew::Canvas canvas = {maps, mask, changed, layout};
        must(sinew::paint_surface_dab(picker, hit.position, values, coverage, canvas, brush, facing));
        for (const sinew::Rect &area : changed) {
            if (area.width == 0) continue;
            history.back().push_back({area, albedo.upload(area), gloss.upload(area)});
            uploaded_texels += area.width * area.height;
        }
        return hit;
    }

    void end_stroke() {
        for (const Patch &patch : history.back()) {
            must(sinew::canvas_clear_mask({maps, mask, {}, layout}, sinew::one(patch.area)));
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
        sinew::Rect area;
        Bytes albedo, gloss;
    };

    sinew::BrushOptions brush;
    std::array<sinew::Map, 2> maps = {albedo.map(), gloss.map()};
    Bytes mask = Bytes(sinew::paint_mask_len(side, side, albedo.texel_size + gloss.texel_size));
    std::vector<uint16_t> coverage = std::vector<uint16_t>(sinew::surface_coverage_len(side, side));
    std::vector<std::vector<Patch>> history;
};

// One stroke: while the elbow bends away, a ray from +x climbs the side where the charts are cut.
void play(Model &model, Painter &painter, sinew::Color color) {
    const Bytes before = painter.albedo.painted;
    sinew::Hit hit;
    painter.begin_stroke();
    for (int frame = 0; frame < frames; frame++) {
        model.bend(2_deg * frame);
        hit = painter.spray(model.picker(), {{3_fx, 0.5_fx + 0.06_fx * frame, 0.02_fx}, -sinew::x_axis}, color);

        expect(painter.albedo.gpu == painter.albedo.painted && painter.gloss.gpu == painter.gloss.painted,
               "the changed rectangles hold every change");
        const size_t red = 3 * (hit.uv.v * side / 65536 * side + hit.uv.u * side / 65536);
        expect(std::abs(2 * painter.albedo.gpu[red] - before[red] - color.r) <= 2,
               "the texel that was hit has half the colour, however many dabs cover it");
    }
    painter.end_stroke();
    expect(hit.joint == 1 && hit.position.x < 0_fx, "the last ray meets the forearm where it has bent to");
}

} // namespace

int main() {
    Model model;
    Painter painter(model.picker().surface);
    const Texture blank_albedo = painter.albedo, blank_gloss = painter.gloss;

    play(model, painter, {0, 60, 255, 255});
    const Bytes after_first = painter.albedo.gpu;
    play(model, painter, {255, 30, 0, 255});
    const double share = 100.0 * static_cast<double>(painter.uploaded_texels) / (2 * frames * side * side);
    expect(share < 5, "a frame uploads a small part of the maps");

    painter.undo();
    expect(painter.albedo.gpu == after_first && painter.albedo.painted == after_first, "undo takes back one stroke");
    painter.undo();
    expect(painter.albedo.painted == blank_albedo.painted && painter.gloss.gpu == blank_gloss.gpu,
           "a second undo takes back the other");
    std::printf("%d frames painted and undone; each uploaded %.1f%% of the texels\n", 2 * frames, share);
}
