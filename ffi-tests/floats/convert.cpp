// convert CASES BITS: converts what tools/calls/src/bin/floats.rs wrote.

#include <algorithm>
#include <fstream>

#include "../../examples/cpp/must.hpp"

using namespace sinew;

namespace {

constexpr int float_cases = 10000;

struct Case {
    Doubles<4> quat;
    Doubles<3> direction;
    Doubles<16> matrix;
    Doubles<3> point;
    double angle;
};

struct Bits {
    Quat quat;
    Dir3 direction;
    Affine3 matrix;
    Vec3 point;
    Angle angle;
};

template <size_t N> Floats<N> narrow(const Doubles<N> &doubles) {
    Floats<N> floats;
    std::copy(doubles.begin(), doubles.end(), floats.begin());
    return floats;
}

Bits from_floats(const Case &in) {
    const Floats<3> floats = narrow(in.direction);
    Dir3 direction;
    must(stream_from_f32<Dir3>(one(floats), one(direction)));
    return {must(quat_from_f32(narrow(in.quat))), direction, must(affine3_from_f32(narrow(in.matrix), MatrixOrder::row_major)),
            must(vec3_from_f32(narrow(in.point))), must(angle_from_f32(static_cast<float>(in.angle)))};
}

Bits from_doubles(const Case &in) {
    Dir3 direction;
    must(stream_from_f64<Dir3>(one(in.direction), one(direction)));
    return {must(quat_from_f64(in.quat)), direction, must(affine3_from_f64(in.matrix, MatrixOrder::row_major)),
            must(vec3_from_f64(in.point)), must(angle_from_f64(in.angle))};
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    std::ifstream cases(argv[1], std::ios::binary);
    std::ofstream out(argv[2], std::ios::binary);
    Case in;
    for (int at = 0; cases.read(reinterpret_cast<char *>(&in), sizeof in); at++) {
        const Bits bits = at < float_cases ? from_floats(in) : from_doubles(in);
        out.write(reinterpret_cast<const char *>(&bits), sizeof bits);
    }
}
