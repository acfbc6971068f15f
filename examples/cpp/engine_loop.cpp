// An engine's frame loop: pose an arm, skin it, cast a ray, spray or shoot a decal where it hits, and
// copy only the changed rectangles to the textures. The arm keeps the UVs that its artist gave it.
// Each stroke can be undone. The program checks itself.

#include "arm.hpp"

namespace {

constexpr uint32_t side = 256;
// One tile with no gutter: any UVs that are not sinew's own grid.
constexpr sinew::Layout layout = {1, 0};
constexpr int frames = 20, shots = 4;

using Bytes = std::vector<uint8_t>;

// The arm, posed in every frame.
class Model {
public:
    Model() {
        arm.lay_out_in_halves();
        posed.resize(arm.vertices.size());
        index.resize(sinew::pick_index_with_joints_len(arm.mesh().triangle_count()));
        must(sinew::pick_index_build(arm.mesh(), index));
        must(sinew::pick_index_assign_joints(arm.mesh(), arm.influences(), index));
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

// A bullet hole, prepared once: black in a pale ring, and transparent around that.
std::vector<uint32_t> bullet_hole() {
    constexpr int radius = 64;
    Bytes pixels;
    for (int y = -radius; y < radius; y++) {
        for (int x = -radius; x < radius; x++) {
            const uint8_t level = 3 * (x * x + y * y) < radius * radius ? 0 : 240;
            const uint8_t alpha = x * x + y * y < radius * radius ? 255 : 0;
            pixels.insert(pixels.end(), {level, level, level, alpha});
        }
    }
    std::vector<uint32_t> words(sinew::decal_image_len(2 * radius, 2 * radius));
    must(sinew::decal_image_build({pixels, 2 * radius, 2 * radius, sinew::Format::rgba8}, words));
    return words;
}

class Painter {
public:
    Texture albedo = {sinew::Format::rgb8, 3}, gloss = {sinew::Format::r8, 1};
    size_t uploaded_texels = 0;

    // Which texels the mesh covers, and which pad them, is the same in every pose.
    explicit Painter(const sinew::AtlasMesh &surface) {
        must(sinew::padded_coverage_build(surface, side, side, coverage));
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
        upload(changed);
        return hit;
    }

    // The image goes on the albedo, and its shape dulls the gloss.
    sinew::Hit shoot(const sinew::Picker &picker, const sinew::Ray &ray) {
        const sinew::Hit hit = must(sinew::pick_ray(picker, ray.origin, ray.direction));
        const sinew::DecalLayer layers[] = {{hole, {255, 255, 255, 255}}, {{}, {0, 0, 0, 255}}};
        sinew::DecalOptions box;
        box.width = 0.2_fx;
        sinew::Rect changed[4];
        const sinew::Canvas canvas = {maps, {}, changed, layout};
        must(sinew::paint_decal(picker, hit.position, ray.direction, sinew::y_axis, layers, {}, coverage, canvas, box));
        upload(changed);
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

    void upload(const sinew::Rect (&changed)[4]) {
        for (const sinew::Rect &area : changed) {
            if (area.width == 0) continue;
            history.back().push_back({area, albedo.upload(area), gloss.upload(area)});
            uploaded_texels += area.width * area.height;
        }
    }

    sinew::BrushOptions brush;
    std::vector<uint32_t> hole = bullet_hole();
    std::array<sinew::Map, 2> maps = {albedo.map(), gloss.map()};
    Bytes mask = Bytes(sinew::paint_mask_len(side, side, albedo.texel_size + gloss.texel_size));
    std::vector<uint16_t> coverage = std::vector<uint16_t>(sinew::padded_coverage_len(side, side));
    std::vector<std::vector<Patch>> history;
};

size_t texel_of(const sinew::Hit &hit) { return hit.uv.v * side / 65536 * side + hit.uv.u * side / 65536; }

// One stroke: while the elbow bends away, a ray from +x climbs the seam between the charts.
void play(Model &model, Painter &painter, sinew::Color color) {
    const Bytes before = painter.albedo.painted;
    sinew::Hit hit;
    painter.begin_stroke();
    for (int frame = 0; frame < frames; frame++) {
        model.bend(2_deg * frame);
        hit = painter.spray(model.picker(), {{3_fx, 0.5_fx + 0.06_fx * frame, 0.02_fx}, -sinew::x_axis}, color);

        expect(painter.albedo.gpu == painter.albedo.painted && painter.gloss.gpu == painter.gloss.painted,
               "the changed rectangles hold every change");
        const size_t red = 3 * texel_of(hit);
        expect(std::abs(2 * painter.albedo.gpu[red] - before[red] - color.r) <= 2,
               "the texel that was hit has half the colour, however many dabs cover it");
    }
    painter.end_stroke();
    expect(hit.joint == 1 && hit.position.x < 0_fx, "the last ray meets the forearm where it has bent to");
}

// A burst at the same seam. Each hole must show on both sides of it.
void fire(Model &model, Painter &painter) {
    painter.begin_stroke();
    for (int shot = 0; shot < shots; shot++) {
        model.bend(10_deg * shot);
        const sinew::Picker picker = model.picker();
        const auto ray = [&](sinew::Fx z) { return sinew::Ray{{3_fx, 0.3_fx + 0.3_fx * shot, z}, -sinew::x_axis}; };
        painter.shoot(picker, ray(0_fx));
        for (const sinew::Fx z : {-0.025_fx, 0.025_fx}) {
            const size_t texel = texel_of(must(sinew::pick_ray(picker, ray(z).origin, ray(z).direction)));
            expect(painter.albedo.gpu[3 * texel] == 0 && painter.gloss.gpu[texel] == 0, "the hole crosses the seam");
        }
    }
    expect(painter.albedo.gpu == painter.albedo.painted, "the changed rectangles hold every decal and its padding");
}

} // namespace

int main() {
    Model model;
    Painter painter(model.picker().surface);
    const Texture blank_albedo = painter.albedo, blank_gloss = painter.gloss;

    play(model, painter, {0, 60, 255, 255});
    const Bytes after_first = painter.albedo.gpu;
    play(model, painter, {255, 30, 0, 255});
    fire(model, painter);
    constexpr int all = 2 * frames + shots;
    const double percent = 100.0 * static_cast<double>(painter.uploaded_texels) / (all * side * side);
    expect(percent < 5, "a frame uploads a small part of the maps");

    painter.undo();
    painter.undo();
    expect(painter.albedo.gpu == after_first && painter.albedo.painted == after_first, "two undos leave one stroke");
    painter.undo();
    expect(painter.albedo.painted == blank_albedo.painted && painter.gloss.gpu == blank_gloss.gpu,
           "a third takes that back too");
    std::printf("%d frames painted and undone; each uploaded %.1f%% of the texels\n", all, percent);
}
