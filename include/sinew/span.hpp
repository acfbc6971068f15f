// Borrowed arrays, packed and strided.

#ifndef SINEW_SPAN_HPP
#define SINEW_SPAN_HPP

#include <array>
#include <type_traits>
#include <utility>

#include "../sinew.h"

namespace sinew {

/// `N` floats. Any type that holds just that many, such as float[3] or glm::vec3, may stand for it.
template <size_t N> using Floats = std::array<float, N>;

/// `N` doubles, for which double[3] or glm::dvec3 may stand likewise.
template <size_t N> using Doubles = std::array<double, N>;

/// Four joints or four weights of one vertex; uint16_t[4] may stand for it.
using Slots = std::array<uint16_t, 4>;

namespace detail {

template <class Array> using ElementOf = std::remove_pointer_t<decltype(std::data(std::declval<Array &>()))>;

template <class From, class To> using IfViewable = std::enable_if_t<std::is_convertible_v<From (*)[], To (*)[]>, int>;

/// The scalar that an array, vector or matrix is made of, found through `[0]` or `.x`.
template <class T, class = void> struct ByMember { using Type = T; };
template <class T> struct ByMember<T, std::void_t<decltype(T::x)>> { using Type = decltype(T::x); };
template <class T, class = void> struct Component : ByMember<T> {};
template <class T>
struct Component<T, std::enable_if_t<!std::is_pointer_v<T>, std::void_t<decltype(std::declval<T &>()[0])>>>
    : Component<std::remove_cv_t<std::remove_reference_t<decltype(std::declval<T &>()[0])>>> {};

template <class Given, class Wanted> constexpr bool stands_for = std::is_same_v<Given, Wanted>;
template <class Given, class Scalar, size_t N>
constexpr bool stands_for<Given, std::array<Scalar, N>> =
    sizeof(Given) == N * sizeof(Scalar) && std::is_standard_layout_v<Given> &&
    std::is_same_v<typename Component<Given>::Type, Scalar>;

template <class From, class To>
using IfStreamable = std::enable_if_t<stands_for<std::remove_cv_t<From>, std::remove_cv_t<To>> &&
                                          (std::is_const_v<To> || !std::is_const_v<From>), int>;

} // namespace detail

/// Contiguous elements of the caller's: from an array, std::array, std::vector or std::span. An
/// empty one stands wherever sinew.h allows null.
template <class T> class Span {
public:
    constexpr Span() = default;
    constexpr Span(T *first, size_t count) : data_(count ? first : nullptr), size_(count) {}
    template <class Array, detail::IfViewable<detail::ElementOf<Array>, T> = 0>
    constexpr Span(Array &&array) : Span(std::data(array), std::size(array)) {}

    constexpr T *data() const { return data_; }
    constexpr size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr T *begin() const { return data_; }
    constexpr T *end() const { return data_ + size_; }
    constexpr T &operator[](size_t index) const { return data_[index]; }

    /// As many of the `count` elements from `first` on as there are.
    constexpr Span subspan(size_t first, size_t count) const {
        if (first >= size_) return {};
        return {data_ + first, count < size_ - first ? count : size_ - first};
    }

private:
    T *data_ = nullptr;
    size_t size_ = 0;
};

template <class Array> Span(Array &&) -> Span<detail::ElementOf<Array>>;

/// A span of one element.
template <class T> constexpr Span<T> one(T &element) { return {&element, 1}; }

/// One attribute of each vertex: a whole array, or a member of each element, as in
/// `{vertices, &Vertex::normal}`. An empty one stands wherever sinew.h allows null.
template <class T> class Stream {
    using Raw = std::conditional_t<std::is_const_v<T>, sinew_stream, sinew_stream_mut>;
    template <class U> using Like = std::conditional_t<std::is_const_v<T>, const U, U>;

public:
    constexpr Stream() = default;

    /// `count` elements, `stride` bytes apart, such as in a mapped vertex buffer.
    constexpr Stream(Like<void> *first, size_t count, size_t stride)
        : raw_{count ? first : nullptr, stride ? stride : sizeof(T)}, size_(count) {}

    template <class Array, detail::IfStreamable<detail::ElementOf<Array>, T> = 0>
    constexpr Stream(Array &&array) : Stream(std::data(array), std::size(array), sizeof(T)) {}

    template <class Array, class Member, class Vertex, detail::IfStreamable<Member, T> = 0,
              class = std::enable_if_t<std::is_convertible_v<detail::ElementOf<Array> *, Like<Vertex> *>>>
    constexpr Stream(Array &&array, Member Vertex::*member)
        : Stream(std::size(array) ? &(std::data(array)->*member) : nullptr, std::size(array),
                 sizeof(detail::ElementOf<Array>)) {}

    template <class U, detail::IfViewable<U, T> = 0>
    constexpr Stream(const Stream<U> &other) : Stream(other.c().data, other.size(), other.c().stride) {}

    constexpr size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr const Raw &c() const { return raw_; }

    /// As many of the `count` elements from `first` on as there are.
    Stream substream(size_t first, size_t count) const {
        if (first >= size_) return {};
        return {static_cast<Like<char> *>(raw_.data) + first * raw_.stride,
                count < size_ - first ? count : size_ - first, raw_.stride};
    }

private:
    Raw raw_ = {nullptr, 0};
    size_t size_ = 0;
};

/// The same address as sinew.h's type, which is laid out alike.
template <class T> auto *to_c(T *pointer) {
    if constexpr (std::is_arithmetic_v<T>) {
        return pointer;
    } else {
        using C = typename T::CType;
        static_assert(sizeof(T) == sizeof(C) && alignof(T) == alignof(C));
        return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const C, C> *>(pointer);
    }
}

template <class T> auto *to_c(Span<T> span) { return to_c(span.data()); }

} // namespace sinew

#endif
