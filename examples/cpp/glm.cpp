// An engine that keeps its poses and vertices in GLM's floats has sinew reach and skin. The program
// checks every result against GLM's own maths.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <vector>

#include "must.hpp"

namespace {

struct Node {
    glm::vec3 position;
    glm::quat rotation;
    glm::vec3 scale;
};

sinew::Transform3 to_sinew(const Node &node) {
    const glm::quat &q = node.rotation;
    return {must(sinew::vec3_from_f32(node.position)), must(sinew::quat_from_f32({q.x, q.y, q.z, q.w})),
            must(sinew::vec3_from_f32(node.scale))};
}

glm::quat to_glm(const sinew::Quat &rotation) {
    const auto [x, y, z, w] = must(sinew::quat_to_f32(rotation));
    return {w, x, y, z};
}

// Shoulder, elbow and hand, each the child of the one before.
using Pose = std::array<Node, 3>;
using Matrices = std::array<glm::mat4, 3>;

const Pose rest = {{
    {{0.2f, 1.4f, 0}, glm::angleAxis(0.6f, glm::normalize(glm::vec3(1, 2, 3))), glm::vec3(1.25f)},
    {{0.3f, 0, 0}, glm::angleAxis(0.4f, glm::vec3(0, 1, 0)), glm::vec3(1)},
    {{0.25f, 0, 0}, {1, 0, 0, 0}, glm::vec3(1)},
}};

// Sinew's steps are 1.5e-5, and a few roundings add up.
constexpr float tolerance = 1e-4f;
float worst = 0;

void expect_near(glm::vec4 ours, glm::vec4 theirs, const char *claim) {
    worst = glm::max(worst, glm::distance(ours, theirs));
    expect(glm::distance(ours, theirs) < tolerance, claim);
}

Matrices world_by_glm(const Pose &pose) {
    Matrices world;
    glm::mat4 matrix(1);
    for (size_t joint = 0; joint < pose.size(); joint++) {
        const Node &node = pose[joint];
        matrix = glm::scale(glm::translate(matrix, node.position) * glm::mat4_cast(node.rotation), node.scale);
        world[joint] = matrix;
    }
    return world;
}

// The engine's skeleton stays its own: sinew sees two matrices and two points, and gives two turns.
void reach(Pose &pose, glm::vec3 target) {
    const Matrices world = world_by_glm(pose);
    const sinew::Limb3Turns turns = must(sinew::two_bone3_solve_local(
        must(sinew::affine3_from_f32(world[0])), must(sinew::affine3_from_f32(world[1])),
        must(sinew::vec3_from_f32(glm::vec3(world[2][3]))), must(sinew::vec3_from_f32(target))));
    pose[0].rotation *= to_glm(turns.upper);
    pose[1].rotation *= to_glm(turns.lower);
}

void check_forward_kinematics(const Pose &pose) {
    const sinew::Joint3 rig[] = {sinew::joint3(sinew::no_parent, {}), sinew::joint3(0, {}), sinew::joint3(1, {})};
    const sinew::Transform3 local[] = {to_sinew(pose[0]), to_sinew(pose[1]), to_sinew(pose[2])};
    sinew::Affine3 world[3];
    must(sinew::rig3_forward_kinematics(rig, local, world));
    const glm::mat4 ours = must(sinew::affine3_to_f32<glm::mat4>(world[2])), theirs = world_by_glm(pose)[2];
    for (int column = 0; column < 4; column++) expect_near(ours[column], theirs[column], "the hand's matrix is GLM's");
}

struct Vertex {
    glm::vec3 position;
    glm::u16vec4 joints, weights;
};

std::vector<Vertex> sleeve() {
    std::vector<Vertex> vertices;
    const glm::mat4 shoulder = world_by_glm(rest)[0];
    for (int step = 0; step <= 50; step++) {
        const float along = static_cast<float>(step) / 50;
        const glm::vec4 place(0.55f * along, 0.05f * glm::sin(40 * along), 0.05f * glm::cos(40 * along), 1);
        const int lower = step * sinew::full_weight / 50;
        vertices.push_back({glm::vec3(shoulder * place), {0, 1, 0, 0}, {sinew::full_weight - lower, lower, 0, 0}});
    }
    return vertices;
}

void check_skinning(const Pose &pose) {
    const std::vector<Vertex> vertices = sleeve();
    Matrices matrices = world_by_glm(pose);
    sinew::Affine3 products[3];
    for (size_t joint = 0; joint < 3; joint++) {
        matrices[joint] *= glm::inverse(world_by_glm(rest)[joint]);
        products[joint] = must(sinew::affine3_from_f32(matrices[joint]));
    }
    uint32_t palette[SINEW_PALETTE_LEN(3)];
    must(sinew::palette_prepare(products, {}, sinew::Skinning::linear, palette));

    std::vector<sinew::Vec3> positions(vertices.size());
    must(sinew::stream_from_f32<sinew::Vec3>({vertices, &Vertex::position}, positions));

    std::vector<glm::vec3> posed(vertices.size());
    const sinew::Influences influences = {{vertices, &Vertex::joints}, {vertices, &Vertex::weights}};
    must(sinew::skin3_to_f32(palette, influences, {positions}, {posed}));

    for (size_t i = 0; i < vertices.size(); i++) {
        const glm::vec4 shares = glm::vec4(vertices[i].weights) / float{sinew::full_weight};
        const glm::mat4 blend = shares[0] * matrices[0] + shares[1] * matrices[1];
        expect_near({posed[i], 1}, blend * glm::vec4(vertices[i].position, 1), "a skinned vertex is GLM's");
    }
}

} // namespace

int main() {
    for (const glm::vec3 target : {glm::vec3(0.5f, 1.1f, 0.3f), {-0.2f, 1.7f, 0.1f}, {0.2f, 1.4f, -0.6f}}) {
        Pose pose = rest;
        reach(pose, target);
        expect_near(world_by_glm(pose)[2][3], {target, 1}, "by GLM's maths the hand is on its target");
        check_forward_kinematics(pose);
        check_skinning(pose);
    }
    expect(sinew::vec3_from_f32(glm::normalize(glm::vec3(0))).code() == sinew::Code::not_finite, "NaN is refused");
    std::printf("sinew and GLM agree within %.1e\n", worst);
}
