// Checked conversions from floats, and back. Single numbers are in functions.hpp.

#ifndef SINEW_FLOATS_HPP
#define SINEW_FLOATS_HPP

#include "status.hpp"
#include "types.hpp"

namespace sinew {
namespace detail {

template <class Real, size_t N, class V> auto *reals_of(V &vector) {
    static_assert(stands_for<std::remove_cv_t<V>, std::array<Real, N>>,
                  "sinew: the type does not hold that many floats of that width");
    return reinterpret_cast<std::conditional_t<std::is_const_v<V>, const Real, Real> *>(&vector);
}

template <Element Kind, size_t N> struct ElementTraits {
    static constexpr uint32_t kind = static_cast<uint32_t>(Kind);
    using AsFloats = std::conditional_t<N == 1, float, Floats<N>>;
    using AsDoubles = std::conditional_t<N == 1, double, Doubles<N>>;
};

template <class T> struct Convertible;
template <> struct Convertible<Fx> : ElementTraits<Element::fx, 1> {};
template <> struct Convertible<Angle> : ElementTraits<Element::angle, 1> {};
template <> struct Convertible<Unit> : ElementTraits<Element::unit, 1> {};
template <> struct Convertible<Vec2> : ElementTraits<Element::vec2, 2> {};
template <> struct Convertible<Vec3> : ElementTraits<Element::vec3, 3> {};
template <> struct Convertible<Dir2> : ElementTraits<Element::dir2, 2> {};
template <> struct Convertible<Dir3> : ElementTraits<Element::dir3, 3> {};
template <> struct Convertible<Quat> : ElementTraits<Element::quat, 4> {};

} // namespace detail

/// The nearest point to three floats, such as a glm::vec3.
template <class V = Floats<3>> Result<Vec3> vec3_from_f32(const V &floats) {
    return detail::fetch<Vec3>(sinew_vec3_from_f32, detail::reals_of<float, 3>(floats), detail::here);
}

/// A point as three floats: `vec3_to_f32<glm::vec3>(point)`.
template <class V = Floats<3>> Result<V> vec3_to_f32(const Vec3 &value) {
    V out{};
    return {detail::call(sinew_vec3_to_f32, to_c(&value), detail::reals_of<float, 3>(out)), out};
}

/// The nearest rotation to x, y, z and w. It takes no other library's type, as some store w first.
inline Result<Quat> quat_from_f32(const Floats<4> &xyzw) {
    return detail::fetch<Quat>(sinew_quat_from_f32, xyzw.data(), detail::here);
}

/// A rotation as x, y, z and w.
inline Result<Floats<4>> quat_to_f32(const Quat &value) {
    Floats<4> out{};
    return {detail::call(sinew_quat_to_f32, to_c(&value), out.data()), out};
}

/// The nearest map to a 4 x 4 matrix, such as a glm::mat4.
template <class M = Floats<16>>
Result<Affine3> affine3_from_f32(const M &floats, MatrixOrder order = MatrixOrder::column_major) {
    return detail::fetch<Affine3>(sinew_affine3_from_f32, detail::reals_of<float, 16>(floats),
                                  static_cast<uint32_t>(order), detail::here);
}

/// A map as a 4 x 4 matrix: `affine3_to_f32<glm::mat4>(world)`.
template <class M = Floats<16>>
Result<M> affine3_to_f32(const Affine3 &value, MatrixOrder order = MatrixOrder::column_major) {
    M out{};
    return {detail::call(sinew_affine3_to_f32, to_c(&value), static_cast<uint32_t>(order),
                         detail::reals_of<float, 16>(out)),
            out};
}

/// Converts every element, or none: `stream_from_f32<Vec3>({vertices, &Vertex::position}, points)`.
template <class T>
Status stream_from_f32(Stream<const typename detail::Convertible<T>::AsFloats> floats, Stream<T> out) {
    if (out.size() != floats.size()) return detail::mismatch("out");
    return detail::call(sinew_stream_from_f32, detail::Convertible<T>::kind, &floats.c(), &out.c(), out.size());
}

/// Converts every element to floats.
template <class T>
Status stream_to_f32(Stream<const T> values, Stream<typename detail::Convertible<T>::AsFloats> out) {
    if (out.size() != values.size()) return detail::mismatch("out");
    return detail::call(sinew_stream_to_f32, detail::Convertible<T>::kind, &values.c(), &out.c(), out.size());
}

} // namespace sinew

#endif
