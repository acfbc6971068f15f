/* A talking mouth and a swinging tail on a 128 x 96 RGB565 display with no frame buffer.
 *
 * The mouth is a ring mesh that a jaw bone pulls open, and the tail is a ribbon on a chain of three
 * bones. Everything lives in static buffers, and the picture is drawn eight rows at a time.
 *
 *     cc -std=c99 -Iinclude talking_mouth.c lib/libsinew.a -o talking_mouth
 *     ./talking_mouth frames.ppm
 *
 * On a board, replace send_band with a write to the display and loop in main for ever.
 */

#include <stdio.h>
#include <stdlib.h>

#include "sinew.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { WIDTH = 128, HEIGHT = 96, BAND_ROWS = 8, FRAMES = 4 };
enum { FACE_SIDE = 72, TAIL_WIDTH = 14, TAIL_LENGTH = 60, TAIL_ROWS = 10 };

/* The rig, in the display's pixels with y down. Each picture hangs from its anchor's origin. */
enum { FACE, JAW, RUMP, TAIL1, TAIL2, TAIL3, BONES };

static const sinew_bone2 bones[BONES] = {
    [FACE] = SINEW_BONE2(SINEW_NO_PARENT, 2, 14, 0),
    [JAW] = SINEW_BONE2(FACE, 36, 50, 0),
    [RUMP] = SINEW_BONE2(SINEW_NO_PARENT, 93, 16, 0),
    [TAIL1] = SINEW_BONE2(RUMP, 7, 0, 0),
    [TAIL2] = SINEW_BONE2(TAIL1, 0, 20, 0),
    [TAIL3] = SINEW_BONE2(TAIL2, 0, 20, 0),
};

static sinew_bone_pose2 pose[BONES];
static const sinew_skeleton2 skeleton = SINEW_SKELETON2(bones, pose, BONES);

/* What lies outside this outline stays still, however far the jaw drops. */
static const sinew_vec2 muzzle[] = {
    SINEW_VEC2(60, 50), SINEW_VEC2(55, 62), SINEW_VEC2(45, 69), SINEW_VEC2(36, 71),
    SINEW_VEC2(27, 69), SINEW_VEC2(17, 62), SINEW_VEC2(12, 50), SINEW_VEC2(20, 40),
    SINEW_VEC2(36, 38), SINEW_VEC2(52, 40),
};

enum {
    MAX_VERTICES = SINEW_RING_VERTICES_LEN(COUNT(muzzle), 1),
    MAX_TRIANGLES = SINEW_RING_TRIANGLES_LEN(COUNT(muzzle), 1)
};

typedef struct vertex {
    sinew_vec2 rest, posed;
    sinew_uv uv;
    uint16_t joints[4], weights[4];
} vertex;

/* A picture, and the mesh that deforms it. */
typedef struct part {
    sinew_image texture;
    sinew_flat_counts counts;
    vertex vertices[MAX_VERTICES];
    uint32_t indices[3 * MAX_TRIANGLES];
    /* From the picture's pixels to each bone's own space, at rest. */
    sinew_affine2 unbind[BONES];
} part;

/* One field of every vertex of a part, as a stream. */
#define FIELD(part, field) {&(part)->vertices[0].field, sizeof(vertex)}

static part face, tail;
static sinew_affine2 world[BONES];
static sinew_error error;

static void check(sinew_status status) {
    if (SINEW_FAILED(status)) {
        fprintf(stderr, "%s: %s\n", error.subject, sinew_status_str(status));
        exit(EXIT_FAILURE);
    }
}

/* The pictures. Firmware would keep these in flash; painting them here saves a page of hex. */

static const sinew_color SKY = {32, 44, 72, 255}, FUR = {240, 152, 56, 255}, STRIPE = {176, 88, 32, 255},
                         CREAM = {255, 236, 208, 255}, DARK = {48, 24, 32, 255}, LIP = {224, 96, 112, 255},
                         CLEAR = {0, 0, 0, 0};

static int in_oval(int x, int y, int center_x, int center_y, int radius_x, int radius_y) {
    int dx = (2 * (x - center_x) + 1) * radius_y, dy = (2 * (y - center_y) + 1) * radius_x;
    return dx * dx + dy * dy <= 4 * radius_x * radius_x * radius_y * radius_y;
}

static sinew_color face_color(int x, int y) {
    int left = x < FACE_SIDE / 2 ? x : FACE_SIDE - 1 - x;
    if (in_oval(x, y, 36, 51, 10, 2) || in_oval(left, y, 23, 30, 3, 5)) return DARK;
    if (in_oval(x, y, 36, 51, 12, 4) || in_oval(x, y, 36, 41, 4, 2)) return LIP;
    if (in_oval(x, y, 36, 53, 19, 16)) return CREAM;
    if (in_oval(x, y, 36, 42, 34, 29)) return y < 24 && left > 26 && left % 6 < 2 ? STRIPE : FUR;
    return left >= 8 && y < 30 && y > left - 8 ? STRIPE : CLEAR;
}

static sinew_color tail_color(int x, int y) {
    int capsule_y = y < 6 ? 6 : y > 53 ? 53 : y;
    if (!in_oval(x, y, 7, capsule_y, 6, 6)) return CLEAR;
    return y > 48 ? CREAM : y / 6 % 2 ? STRIPE : FUR;
}

static sinew_image paint(sinew_color *texels, int width, int height, sinew_color (*color)(int, int)) {
    for (int i = 0; i < width * height; i++) texels[i] = color(i % width, i / width);
    return (sinew_image){.pixels = (uint8_t *)texels,
                         .size = sizeof *texels * (size_t)(width * height),
                         .width = (uint32_t)width,
                         .height = (uint32_t)height,
                         .format = SINEW_FORMAT_RGBA8};
}

/* Setting up. */

static sinew_flat_mesh_mut room_in(part *part) {
    return (sinew_flat_mesh_mut){
        .positions = FIELD(part, rest),
        .uvs = FIELD(part, uv),
        .influences = {.joints = FIELD(part, joints), .weights = FIELD(part, weights)},
        .vertex_capacity = MAX_VERTICES,
        .indices = part->indices,
        .triangle_capacity = MAX_TRIANGLES,
    };
}

static void bind(part *part, int anchor) {
    for (int bone = 0; bone < BONES; bone++) {
        sinew_affine2 inverse;
        check(sinew_affine2_inverse(&world[bone], &inverse, &error));
        check(sinew_affine2_mul(&inverse, &world[anchor], &part->unbind[bone], &error));
    }
}

static void build_face(void) {
    static sinew_color texels[FACE_SIDE * FACE_SIDE];
    static const uint16_t joints[] = {FACE, JAW};
    static const sinew_ring ring = {
        .hull = muzzle,
        .hull_count = COUNT(muzzle),
        .control_count = 1,
        .joints = joints,
        .joint_count = COUNT(joints),
        .size = SINEW_VEC2(FACE_SIDE, FACE_SIDE),
        .center = SINEW_VEC2(36, 50),
        .inner = SINEW_UNIT(0.2),
    };
    sinew_ring_options options;
    check(sinew_ring_options_init(&options, sizeof options));
    options.cover_corners = 1;
    /* Only what lies below the centre follows the jaw, so the upper lip stays. */
    options.biased = 1;
    options.bias.ramp_start = SINEW_FX(-0.5);
    options.bias.ramp_end = SINEW_FX(2.5);

    sinew_flat_mesh_mut room = room_in(&face);
    check(sinew_ring_build(&ring, &options, &room, &face.counts, &error));
    face.texture = paint(texels, FACE_SIDE, FACE_SIDE, face_color);
    bind(&face, FACE);
}

static void build_tail(void) {
    static sinew_color texels[TAIL_WIDTH * TAIL_LENGTH];
    static const uint16_t joints[] = {RUMP, TAIL1, TAIL2, TAIL3};
    static const sinew_ribbon ribbon = {
        .joints = joints,
        .joint_count = COUNT(joints),
        .size = SINEW_VEC2(TAIL_WIDTH, TAIL_LENGTH),
        .rows = TAIL_ROWS,
        .control_count = COUNT(joints) - 1,
    };
    sinew_flat_mesh_mut room = room_in(&tail);
    check(sinew_ribbon_build(&ribbon, &room, &tail.counts, &error));
    tail.texture = paint(texels, TAIL_WIDTH, TAIL_LENGTH, tail_color);
    bind(&tail, RUMP);
}

/* Each frame. */

static sinew_fx wave(sinew_fx height, sinew_angle phase) {
    return sinew_fx_mul_unit(height, sinew_angle_sin(phase));
}

static void animate(sinew_angle phase) {
    sinew_fx drop = SINEW_FX(5) + wave(SINEW_FX(5), phase - SINEW_DEG(90));
    pose[JAW].local.position.y = bones[JAW].rest.position.y + drop;
    /* Each bone lags the one above it, so a wave runs down the tail. */
    for (int bone = TAIL1; bone <= TAIL3; bone++) {
        pose[bone].angle = wave(SINEW_DEG(6) * (bone - RUMP + 1), phase - SINEW_DEG(40) * (bone - TAIL1));
    }
    check(sinew_skeleton2_forward_kinematics(&skeleton, world, &error));
}

static void skin(part *part) {
    static sinew_affine2 matrices[BONES];
    for (int bone = 0; bone < BONES; bone++) {
        check(sinew_affine2_mul(&world[bone], &part->unbind[bone], &matrices[bone], &error));
    }
    sinew_influences influences = {.joints = FIELD(part, joints), .weights = FIELD(part, weights)};
    sinew_stream rest = FIELD(part, rest);
    sinew_stream_mut posed = FIELD(part, posed);
    size_t count = part->counts.vertex_count;
    check(sinew_skin2(matrices, BONES, &influences, &rest, count, 0, count, &posed, &error));
}

static void draw(const part *part, const sinew_band *band) {
    sinew_stream points = FIELD(part, posed);
    sinew_appearance look = {.texture = &part->texture, .uvs = FIELD(part, uv)};
    check(sinew_draw_triangles2(&points, part->counts.vertex_count, part->indices,
                                part->counts.triangle_count, &look, NULL, band, NULL, &error));
}

/* Stands in for the display: it appends the rows to a PPM picture. */
static void send_band(const sinew_band *band, FILE *file) {
    for (uint32_t i = 0; i < WIDTH * BAND_ROWS; i++) {
        sinew_color color;
        check(sinew_image_get(&band->rows, i % WIDTH, i / WIDTH, &color, &error));
        fwrite(&color, 1, 3, file);
    }
}

static void show_frame(FILE *file) {
    static uint8_t pixels[WIDTH * BAND_ROWS * 2];
    sinew_band band = {{pixels, sizeof pixels, 0, WIDTH, BAND_ROWS, SINEW_FORMAT_RGB565}, 0, HEIGHT};
    skin(&face);
    skin(&tail);
    for (band.top = 0; band.top < HEIGHT; band.top += BAND_ROWS) {
        check(sinew_image_fill(&band.rows, &SKY, &error));
        draw(&tail, &band);
        draw(&face, &band);
        send_band(&band, file);
    }
}

int main(int argc, char **argv) {
    check(sinew_rig2_rest_pose(bones, BONES, pose, &error));
    check(sinew_skeleton2_forward_kinematics(&skeleton, world, &error));
    build_face();
    build_tail();

    const char *path = argc > 1 ? argv[1] : "talking_mouth.ppm";
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return EXIT_FAILURE;
    }
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT * FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        animate(SINEW_TURN / FRAMES * frame);
        show_frame(file);
    }
    if (ferror(file) | fclose(file)) {
        perror(path);
        return EXIT_FAILURE;
    }
    printf("wrote %d frames to %s\n", FRAMES, path);
    return EXIT_SUCCESS;
}
