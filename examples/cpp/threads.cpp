// Binding, skinning, texture transfer and drawing, each shared among threads. The program checks that
// any number of threads gives the bytes that one whole call gives.

#include <cstring>
#include <thread>

#include "arm.hpp"

namespace {

constexpr uint32_t side = 96;
constexpr sinew::Layout layout = {2, 2048};

using Bytes = std::vector<uint8_t>;
using Vertex = Arm::Vertex;

// Runs job(thread, first, count) on each thread's share of `total` items, and waits for them all.
template <class Job> void share(uint32_t threads, size_t total, Job job) {
    std::vector<std::thread> pool;
    for (uint32_t thread = 0; thread < threads; thread++) {
        const auto first = static_cast<uint32_t>(total * thread / threads);
        const auto end = static_cast<uint32_t>(total * (thread + 1) / threads);
        if (first < end) pool.emplace_back(job, thread, first, end - first);
    }
    for (std::thread &worker : pool) worker.join();
}

// Each thread measures some joints in its own copy of the scratch.
void bind(Arm &arm, uint32_t threads) {
    sinew::BindOptions options;
    options.resolution = 32;
    std::vector<uint32_t> scratch(sinew::bind_scratch_len(arm.mesh(), Arm::joint_count, options));
    const auto room = [&](size_t first, size_t count) -> sinew::InfluencesMut {
        const auto some = sinew::Span(arm.vertices).subspan(first, count);
        return {{some, &Vertex::joints}, {some, &Vertex::weights}};
    };
    if (threads == 0) {
        return must(sinew::bind(arm.mesh(), arm.bind_pose(), {}, scratch, room(0, arm.vertices.size()), options));
    }
    must(sinew::bind_prepare(arm.mesh(), arm.bind_pose(), {}, scratch, options));
    std::vector<std::vector<uint32_t>> copies(threads, scratch);
    share(threads, Arm::joint_count, [&](uint32_t thread, uint32_t first, uint32_t count) {
        must(sinew::bind_measure(first, count, copies[thread]));
    });
    for (const std::vector<uint32_t> &copy : copies) must(sinew::bind_merge(copy, scratch));
    share(threads, arm.vertices.size(), [&](uint32_t, uint32_t first, uint32_t count) {
        must(sinew::bind_write(scratch, room(first, count), first));
    });
}

std::vector<Vertex> skin(const Arm &arm, uint32_t threads) {
    std::vector<Vertex> posed = arm.vertices;
    const auto palette = arm.palette(50_deg);
    const sinew::Vertices rest = {{arm.vertices, &Vertex::position}, {arm.vertices, &Vertex::normal}};
    share(threads, posed.size(), [&](uint32_t, uint32_t first, uint32_t count) {
        const auto some = sinew::Span(posed).subspan(first, count);
        must(sinew::skin3(palette, arm.influences(), rest, {{some, &Vertex::position}, {some, &Vertex::normal}}, first));
    });
    return posed;
}

Bytes transfer(const Arm &arm, uint32_t threads) {
    static constexpr uint8_t checks[] = {240, 120, 40, 40, 90, 200, 40, 90, 200, 240, 120, 40};
    const auto old_map = sinew::Image::read_only(checks, 2, 2, sinew::Format::rgb8);
    const sinew::TransferMesh mesh = {{arm.vertices, &Vertex::old_uv}, {arm.vertices, &Vertex::uv}, arm.indices};
    Bytes texels(side * side * 3);
    std::vector<uint16_t> written(side * side);
    const sinew::Image map = {texels, side, side, sinew::Format::rgb8};
    const auto written_in = [&](const sinew::Band &band) {
        return sinew::Span(written).subspan(band.top * side, band.rows.height * side);
    };
    share(threads, side, [&](uint32_t, uint32_t top, uint32_t rows) {
        const sinew::Band band = sinew::band_of(map, top, rows);
        must(sinew::texture_transfer(old_map, mesh, written_in(band), band));
    });
    // Padding and gutters need whole tiles, so they are shared by rows of tiles.
    share(threads, layout.grid, [&](uint32_t, uint32_t first, uint32_t count) {
        const sinew::Band band = sinew::band_of(map, first * side / layout.grid, count * side / layout.grid);
        const uint32_t first_joint = first * layout.grid, joint_count = count * layout.grid;
        must(sinew::texture_pad_charts(layout, first_joint, joint_count, written_in(band), band));
        must(sinew::texture_fill_gutters(layout, first_joint, joint_count, band));
    });
    return texels;
}

Bytes draw(const Arm &arm, const std::vector<Vertex> &posed, const Bytes &texels, uint32_t threads) {
    const sinew::Mesh mesh = {{posed, &Vertex::position}, arm.indices};
    sinew::Appearance look = {sinew::Image::read_only(texels, side, side, sinew::Format::rgb8), {posed, &Vertex::uv}};
    look.normals = {posed, &Vertex::normal};
    const sinew::Camera camera = sinew::camera_perspective({-0.3_fx, 0.9_fx, 3_fx}, 40_deg);
    const sinew::Lighting lighting = must(sinew::lighting_studio(camera));
    Bytes pixels(side * side * 4);
    const sinew::Image picture = {pixels, side, side, sinew::Format::rgba8};
    share(threads, picture.height, [&](uint32_t, uint32_t top, uint32_t rows) {
        std::vector<sinew::Fx> depth(sinew::depth_len(picture.width, rows), sinew::farthest);
        must(sinew::draw_triangles3(mesh, look, camera, &lighting, depth, sinew::band_of(picture, top, rows)));
    });
    return pixels;
}

struct Products {
    std::vector<Vertex> bound, posed;
    Bytes texels, pixels;
};

// With 0 threads, each job is one whole call.
Products produce(uint32_t threads) {
    Arm arm;
    Products made;
    bind(arm, threads);
    made.bound = arm.vertices;
    arm.unwrap(layout);
    threads = std::max(threads, 1u);
    made.posed = skin(arm, threads);
    made.texels = transfer(arm, threads);
    made.pixels = draw(arm, made.posed, made.texels, threads);
    return made;
}

template <class T> bool same_bytes(const std::vector<T> &a, const std::vector<T> &b) {
    static_assert(std::has_unique_object_representations_v<T>);
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

} // namespace

int main() {
    const Products whole = produce(0);
    expect(whole.bound.front().joints[0] == 0 && whole.bound.back().joints[0] != 0, "each end follows its own bone");
    size_t orange = 0, blue = 0;
    for (size_t at = 0; at < whole.pixels.size(); at += 4) {
        orange += whole.pixels[at] > whole.pixels[at + 2];
        blue += whole.pixels[at] < whole.pixels[at + 2];
    }
    expect(orange > 300 && blue > 300, "the picture shows both colours of the old map");

    for (const uint32_t threads : {1, 2, 3, 7}) {
        const Products shared = produce(threads);
        expect(same_bytes(shared.bound, whole.bound), "the weights are the same");
        expect(same_bytes(shared.posed, whole.posed), "the skinned vertices are the same");
        expect(same_bytes(shared.texels, whole.texels), "the transferred map is the same");
        expect(same_bytes(shared.pixels, whole.pixels), "the picture is the same");
    }
    std::puts("1, 2, 3 and 7 threads give the same weights, vertices, map and picture");
}
