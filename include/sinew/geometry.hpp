// Vectors, rotations and matrices. Each starts as zero or as the identity.

#ifndef SINEW_GEOMETRY_HPP
#define SINEW_GEOMETRY_HPP

#include "numbers.hpp"

namespace sinew {

/// A point or an offset in the plane.
struct Vec2 {
    using CType = sinew_vec2;
    Fx x{}, y{};
};

/// A point or an offset in space.
struct Vec3 {
    using CType = sinew_vec3;
    Fx x{}, y{}, z{};
};

constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(Vec2 a, Vec2 b) { return !(a == b); }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, Fx factor) { return {a.x * factor, a.y * factor}; }

constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr bool operator!=(Vec3 a, Vec3 b) { return !(a == b); }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, Fx factor) { return {a.x * factor, a.y * factor, a.z * factor}; }

/// A direction in space: a vector of length 1.
struct Dir3 {
    using CType = sinew_dir3;
    Unit x{}, y{}, z{};
};

constexpr Dir3 operator-(Dir3 a) { return {-a.x, -a.y, -a.z}; }

inline constexpr Dir3 x_axis = {1_unit, 0_unit, 0_unit};
inline constexpr Dir3 y_axis = {0_unit, 1_unit, 0_unit};
inline constexpr Dir3 z_axis = {0_unit, 0_unit, 1_unit};

/// A rotation, as a quaternion of length 1. `w` is the scalar part.
struct Quat {
    using CType = sinew_quat;
    Unit x{}, y{}, z{}, w = 1_unit;
};

/// A placement in the plane: scale first, then rotate, then move.
struct Transform2 {
    using CType = sinew_transform2;
    Vec2 position{};
    Angle rotation{};
    Vec2 scale = {1_fx, 1_fx};
};

/// A placement in space: scale first, then rotate, then move.
struct Transform3 {
    using CType = sinew_transform3;
    Vec3 position{};
    Quat rotation{};
    Vec3 scale = {1_fx, 1_fx, 1_fx};
};

/// An affine map of the plane, acting on column vectors.
struct Affine2 {
    using CType = sinew_affine2;
    /// Each row is two Q8.24 factors and then a Q16.16 translation.
    int32_t rows[2][3] = {{1 << 24, 0, 0}, {0, 1 << 24, 0}};

    constexpr Vec2 translation() const { return {Fx::from_bits(rows[0][2]), Fx::from_bits(rows[1][2])}; }
};

/// An affine map of space, acting on column vectors.
struct Affine3 {
    using CType = sinew_affine3;
    /// Each row is three Q8.24 factors and then a Q16.16 translation.
    int32_t rows[3][4] = {{1 << 24, 0, 0, 0}, {0, 1 << 24, 0, 0}, {0, 0, 1 << 24, 0}};

    constexpr Vec3 translation() const {
        return {Fx::from_bits(rows[0][3]), Fx::from_bits(rows[1][3]), Fx::from_bits(rows[2][3])};
    }
};

} // namespace sinew

#endif
