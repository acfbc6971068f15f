// The conversions of floats.hpp, for doubles.

#ifndef SINEW_DOUBLES_HPP
#define SINEW_DOUBLES_HPP

#include "floats.hpp"

namespace sinew {

/// The nearest point to three doubles, such as a glm::dvec3.
template <class V = Doubles<3>> Result<Vec3> vec3_from_f64(const V &doubles) {
    return detail::fetch<Vec3>(sinew_vec3_from_f64, detail::reals_of<double, 3>(doubles), detail::here);
}

/// A point as three doubles: `vec3_to_f64<glm::dvec3>(point)`.
template <class V = Doubles<3>> Result<V> vec3_to_f64(const Vec3 &value) {
    V out{};
    return {detail::call(sinew_vec3_to_f64, to_c(&value), detail::reals_of<double, 3>(out)), out};
}

/// The nearest rotation to x, y, z and w. It takes no other library's type, as some store w first.
inline Result<Quat> quat_from_f64(const Doubles<4> &xyzw) {
    return detail::fetch<Quat>(sinew_quat_from_f64, xyzw.data(), detail::here);
}

/// A rotation as x, y, z and w.
inline Result<Doubles<4>> quat_to_f64(const Quat &value) {
    Doubles<4> out{};
    return {detail::call(sinew_quat_to_f64, to_c(&value), out.data()), out};
}

/// The nearest map to a 4 x 4 matrix, such as a glm::dmat4.
template <class M = Doubles<16>>
Result<Affine3> affine3_from_f64(const M &doubles, MatrixOrder order = MatrixOrder::column_major) {
    return detail::fetch<Affine3>(sinew_affine3_from_f64, detail::reals_of<double, 16>(doubles),
                                  static_cast<uint32_t>(order), detail::here);
}

/// A map as a 4 x 4 matrix: `affine3_to_f64<glm::dmat4>(world)`.
template <class M = Doubles<16>>
Result<M> affine3_to_f64(const Affine3 &value, MatrixOrder order = MatrixOrder::column_major) {
    M out{};
    return {detail::call(sinew_affine3_to_f64, to_c(&value), static_cast<uint32_t>(order),
                         detail::reals_of<double, 16>(out)),
            out};
}

/// Converts every element, or none: `stream_from_f64<Vec3>({vertices, &Vertex::position}, points)`.
template <class T>
Status stream_from_f64(Stream<const typename detail::Convertible<T>::AsDoubles> doubles, Stream<T> out) {
    if (out.size() != doubles.size()) return detail::mismatch("out");
    return detail::call(sinew_stream_from_f64, detail::Convertible<T>::kind, &doubles.c(), &out.c(), out.size());
}

/// Converts every element to doubles.
template <class T>
Status stream_to_f64(Stream<const T> values, Stream<typename detail::Convertible<T>::AsDoubles> out) {
    if (out.size() != values.size()) return detail::mismatch("out");
    return detail::call(sinew_stream_to_f64, detail::Convertible<T>::kind, &values.c(), &out.c(), out.size());
}

} // namespace sinew

#endif
