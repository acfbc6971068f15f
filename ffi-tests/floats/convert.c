/* convert CASES BITS: converts what tools/calls/src/bin/floats.rs wrote. */

#include <sinew.h>
#include <stdio.h>

enum { FLOAT_CASES = 10000, QUAT = 0, DIRECTION = 4, MATRIX = 7, POINT = 23, ANGLE = 26, NUMBERS = 27 };

struct bits {
    sinew_quat quat;
    sinew_dir3 direction;
    sinew_affine3 matrix;
    sinew_vec3 point;
    sinew_angle angle;
};

static int from_floats(const double *doubles, struct bits *out) {
    float in[NUMBERS];
    const sinew_stream direction = {in + DIRECTION, 0};
    const sinew_stream_mut converted = {&out->direction, 0};
    for (int at = 0; at < NUMBERS; at++) in[at] = (float)doubles[at];
    return sinew_quat_from_f32(in + QUAT, &out->quat, NULL) ||
           sinew_stream_from_f32(SINEW_ELEMENT_DIR3, &direction, &converted, 1, NULL) ||
           sinew_affine3_from_f32(in + MATRIX, SINEW_ROW_MAJOR, &out->matrix, NULL) ||
           sinew_vec3_from_f32(in + POINT, &out->point, NULL) || sinew_angle_from_f32(in[ANGLE], &out->angle, NULL);
}

static int from_doubles(const double *in, struct bits *out) {
    const sinew_stream direction = {in + DIRECTION, 0};
    const sinew_stream_mut converted = {&out->direction, 0};
    return sinew_quat_from_f64(in + QUAT, &out->quat, NULL) ||
           sinew_stream_from_f64(SINEW_ELEMENT_DIR3, &direction, &converted, 1, NULL) ||
           sinew_affine3_from_f64(in + MATRIX, SINEW_ROW_MAJOR, &out->matrix, NULL) ||
           sinew_vec3_from_f64(in + POINT, &out->point, NULL) || sinew_angle_from_f64(in[ANGLE], &out->angle, NULL);
}

int main(int argc, char **argv) {
    FILE *cases, *out;
    double in[NUMBERS];
    struct bits bits = {0};
    if (argc != 3 || !(cases = fopen(argv[1], "rb"))) return 2;
    out = fopen(argv[2], "wb");
    for (int at = 0; out && fread(in, sizeof in, 1, cases) == 1; at++) {
        if ((at < FLOAT_CASES ? from_floats : from_doubles)(in, &bits)) break;
        fwrite(&bits, sizeof bits, 1, out);
    }
    fclose(cases);
    return !out || fclose(out);
}
