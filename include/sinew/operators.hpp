// Operators on rotations and matrices: `a * b` is b, and then a.
//
// They give the bits of quat_mul, affine3_mul and their kin. Like the operators on numbers they
// cannot fail; call those functions to be told of a result that does not fit.

#ifndef SINEW_OPERATORS_HPP
#define SINEW_OPERATORS_HPP

#include "functions.hpp"

namespace sinew {
namespace detail {

/// The rotation that a quaternion of any length stands for. Zero is no rotation.
inline Quat as_rotation(const Quat &any) { return quat_normalize(any).value_or({}); }

/// One row of a matrix times a column, with the row's translation if `translate`, saturated.
template <size_t Columns>
constexpr int32_t saturated_dot(const int32_t (&row)[Columns], const int32_t (&column)[Columns - 1], bool translate) {
    constexpr int64_t factor_one = 1 << 24;
    // Three whole products could pass 64 bits.
    constexpr int64_t headroom = 4;
    int64_t sum = 0;
    for (size_t i = 0; i + 1 < Columns; i++) sum += int64_t{row[i]} * column[i] / headroom;
    return saturate(sum / (factor_one / headroom) + (translate ? row[Columns - 1] : 0));
}

template <class Affine> constexpr Affine saturated_product(const Affine &second, const Affine &first) {
    constexpr size_t rows = std::extent_v<decltype(first.rows)>;
    Affine product;
    for (size_t j = 0; j <= rows; j++) {
        int32_t column[rows] = {};
        for (size_t i = 0; i < rows; i++) column[i] = first.rows[i][j];
        for (size_t i = 0; i < rows; i++) product.rows[i][j] = saturated_dot(second.rows[i], column, j == rows);
    }
    return product;
}

template <class Affine> constexpr bool same_elements(const Affine &a, const Affine &b) {
    for (size_t i = 0; i < std::size(a.rows); i++) {
        for (size_t j = 0; j < std::size(a.rows[i]); j++) {
            if (a.rows[i][j] != b.rows[i][j]) return false;
        }
    }
    return true;
}

} // namespace detail

/// Equal components. `q` and `-q` differ, though they are one rotation.
constexpr bool operator==(const Quat &a, const Quat &b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }
constexpr bool operator!=(const Quat &a, const Quat &b) { return !(a == b); }
constexpr Quat operator-(const Quat &a) { return {-a.x, -a.y, -a.z, -a.w}; }

/// The rotation `first`, and then `second`. Quaternions whose product is too long are normalised.
inline Quat operator*(const Quat &second, const Quat &first) {
    const Result<Quat> product = quat_mul(second, first);
    return product ? *product : *quat_mul(detail::as_rotation(second), detail::as_rotation(first));
}
inline Quat &operator*=(Quat &second, const Quat &first) { return second = second * first; }

/// A vector, rotated and saturated. A quaternion that is not of length 1 is normalised.
inline Vec3 operator*(const Quat &rotation, const Vec3 &vector) {
    const Result<Vec3> rotated = quat_rotate(rotation, vector);
    return rotated ? *rotated : *quat_rotate(detail::as_rotation(rotation), vector);
}

/// A direction, rotated.
inline Dir3 operator*(const Quat &rotation, const Dir3 &direction) {
    // Rotating is linear, so it serves any number format.
    const auto [x, y, z] = rotation * Vec3{Fx::from_bits(direction.x.bits), Fx::from_bits(direction.y.bits),
                                           Fx::from_bits(direction.z.bits)};
    return {Unit::from_bits(x.bits), Unit::from_bits(y.bits), Unit::from_bits(z.bits)};
}

constexpr bool operator==(const Affine2 &a, const Affine2 &b) { return detail::same_elements(a, b); }
constexpr bool operator!=(const Affine2 &a, const Affine2 &b) { return !(a == b); }

/// The map `first`, and then `second`, saturated.
inline Affine2 operator*(const Affine2 &second, const Affine2 &first) {
    const Result<Affine2> product = affine2_mul(second, first);
    return product ? *product : detail::saturated_product(second, first);
}
inline Affine2 &operator*=(Affine2 &second, const Affine2 &first) { return second = second * first; }

/// Where a point goes, saturated. For an offset, call affine2_transform_vector.
inline Vec2 operator*(const Affine2 &matrix, const Vec2 &point) {
    if (const Result<Vec2> moved = affine2_transform_point(matrix, point)) return *moved;
    const int32_t column[] = {point.x.bits, point.y.bits};
    const auto part = [&](size_t row) { return Fx::from_bits(detail::saturated_dot(matrix.rows[row], column, true)); };
    return {part(0), part(1)};
}

constexpr bool operator==(const Affine3 &a, const Affine3 &b) { return detail::same_elements(a, b); }
constexpr bool operator!=(const Affine3 &a, const Affine3 &b) { return !(a == b); }

/// The map `first`, and then `second`, saturated.
inline Affine3 operator*(const Affine3 &second, const Affine3 &first) {
    const Result<Affine3> product = affine3_mul(second, first);
    return product ? *product : detail::saturated_product(second, first);
}
inline Affine3 &operator*=(Affine3 &second, const Affine3 &first) { return second = second * first; }

/// Where a point goes, saturated. For an offset, call affine3_transform_vector.
inline Vec3 operator*(const Affine3 &matrix, const Vec3 &point) {
    if (const Result<Vec3> moved = affine3_transform_point(matrix, point)) return *moved;
    const int32_t column[] = {point.x.bits, point.y.bits, point.z.bits};
    const auto part = [&](size_t row) { return Fx::from_bits(detail::saturated_dot(matrix.rows[row], column, true)); };
    return {part(0), part(1), part(2)};
}

} // namespace sinew

#endif
