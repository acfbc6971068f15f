// Lengths, angles and unit numbers as distinct types, and their literals.

#ifndef SINEW_NUMBERS_HPP
#define SINEW_NUMBERS_HPP

#include <initializer_list>
#include <type_traits>

#include "../sinew.h"

namespace sinew {
namespace detail {

constexpr int32_t saturate(int64_t value) {
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : static_cast<int32_t>(value);
}

/// What the three formats share. Arithmetic saturates.
template <class Self> struct Number {
    using CType = int32_t;

    /// The stored integer.
    int32_t bits = 0;

    static constexpr Self from_bits(int32_t stored) {
        Self number;
        number.bits = stored;
        return number;
    }

    friend constexpr Self operator-(Self a) { return from_bits(saturate(-int64_t{a.bits})); }
    friend constexpr Self operator+(Self a, Self b) { return from_bits(saturate(int64_t{a.bits} + b.bits)); }
    friend constexpr Self operator-(Self a, Self b) { return from_bits(saturate(int64_t{a.bits} - b.bits)); }
    friend constexpr Self &operator+=(Self &a, Self b) { return a = a + b; }
    friend constexpr Self &operator-=(Self &a, Self b) { return a = a - b; }

    /// Whole factors only: a float would be cut to one without a word.
    template <class Int, std::enable_if_t<std::is_integral_v<Int>, int> = 0>
    friend constexpr Self operator*(Self a, Int factor) {
        // A factor past 2^31 in size saturates every product but 0, just as 2^31 does.
        constexpr int64_t most = int64_t{1} << 31;
        const bool huge = factor > 0 && static_cast<uint64_t>(factor) > uint64_t{most};
        const int64_t wide = huge ? most : static_cast<int64_t>(factor);
        return from_bits(saturate(a.bits * (wide < -most ? -most : wide)));
    }
    template <class Int, std::enable_if_t<std::is_integral_v<Int>, int> = 0>
    friend constexpr Self operator*(Int factor, Self a) {
        return a * factor;
    }

    friend constexpr bool operator==(Self a, Self b) { return a.bits == b.bits; }
    friend constexpr bool operator!=(Self a, Self b) { return a.bits != b.bits; }
    friend constexpr bool operator<(Self a, Self b) { return a.bits < b.bits; }
    friend constexpr bool operator<=(Self a, Self b) { return a.bits <= b.bits; }
    friend constexpr bool operator>(Self a, Self b) { return a.bits > b.bits; }
    friend constexpr bool operator>=(Self a, Self b) { return a.bits >= b.bits; }
};

} // namespace detail

/// A Q16.16 length, position or scale in any unit: `0.35_fx`.
struct Fx : detail::Number<Fx> {};

/// An angle in Q8.24 turns: `90_deg`, `0.5_rad`, `0.25_turn`.
struct Angle : detail::Number<Angle> {};

/// A Q2.30 sine, or component of a direction or quaternion: `0.6_unit`.
struct Unit : detail::Number<Unit> {};

inline Fx operator*(Fx a, Fx b) { return Fx::from_bits(sinew_fx_mul(a.bits, b.bits)); }
inline Fx operator/(Fx a, Fx b) { return Fx::from_bits(sinew_fx_div(a.bits, b.bits)); }
inline Fx operator*(Fx a, Unit b) { return Fx::from_bits(sinew_fx_mul_unit(a.bits, b.bits)); }
inline Angle operator*(Angle a, Fx b) { return Angle::from_bits(sinew_fx_mul(a.bits, b.bits)); }
inline Angle operator/(Angle a, Fx b) { return Angle::from_bits(sinew_fx_div(a.bits, b.bits)); }
inline Angle operator*(Angle a, Unit b) { return Angle::from_bits(sinew_fx_mul_unit(a.bits, b.bits)); }

/// One number of a chain's pose: an angle for a hinge or a ball, and a length for a slide.
struct JointValue {
    using CType = sinew_joint_value;

    int32_t bits = 0;

    constexpr JointValue() = default;
    constexpr JointValue(Angle value) : bits(value.bits) {}
    constexpr JointValue(Fx value) : bits(value.bits) {}
    constexpr Angle angle() const { return Angle::from_bits(bits); }
    constexpr Fx length() const { return Fx::from_bits(bits); }
};

namespace detail {

/// The value of a decimal literal, or -1 for one in another base.
constexpr double parse_decimal(std::initializer_list<char> text) {
    double digits = 0;
    int decimals = 0, exponent = 0, exponent_sign = 0;
    bool after_point = false;
    for (const char c : text) {
        if (c == '.') {
            after_point = true;
        } else if (c == 'e' || c == 'E') {
            exponent_sign = 1;
        } else if (c == '-') {
            exponent_sign = -1;
        } else if (c == '+' || c == '\'') {
            continue;
        } else if (c < '0' || c > '9') {
            return -1;
        } else if (exponent_sign != 0) {
            exponent = 10 * exponent + (c - '0');
        } else {
            digits = 10 * digits + (c - '0');
            decimals += after_point;
        }
    }
    if (*text.begin() == '0' && digits > 0 && !after_point && exponent_sign == 0) return -1;
    const int shift = exponent_sign * exponent - decimals;
    double power = 1;
    for (int i = 0; i < shift || i < -shift; i++) power *= 10;
    return shift < 0 ? digits / power : digits * power;
}

// The stored integer is `bits` for each `per` of a literal.
struct FxScale { static constexpr double bits = SINEW_FX_ONE, per = 1; };
struct UnitScale { static constexpr double bits = SINEW_UNIT_ONE, per = 1; };
struct DegreeScale { static constexpr double bits = SINEW_TURN, per = 360; };
struct RadianScale { static constexpr double bits = SINEW_TURN, per = 6.283185307179586; };
struct TurnScale { static constexpr double bits = SINEW_TURN, per = 1; };

/// Taking the text as template arguments leaves no floating point for run time, even unoptimised.
template <class T, class Scale, char... Text> constexpr T literal() {
    constexpr double value = parse_decimal({Text...});
    static_assert(value >= 0, "sinew: write the literal in decimal");
    constexpr double rounded = value * Scale::bits / Scale::per + 0.5;
    static_assert(rounded < 2147483648.0, "sinew: the literal is out of range");
    return T::from_bits(std::integral_constant<int32_t, static_cast<int32_t>(rounded)>::value);
}

} // namespace detail

/// `using namespace sinew::literals;` One that does not fit its type does not compile.
inline namespace literals {

template <char... Text> constexpr Fx operator""_fx() {
    return detail::literal<Fx, detail::FxScale, Text...>();
}
template <char... Text> constexpr Unit operator""_unit() {
    return detail::literal<Unit, detail::UnitScale, Text...>();
}
template <char... Text> constexpr Angle operator""_deg() {
    return detail::literal<Angle, detail::DegreeScale, Text...>();
}
template <char... Text> constexpr Angle operator""_rad() {
    return detail::literal<Angle, detail::RadianScale, Text...>();
}
template <char... Text> constexpr Angle operator""_turn() {
    return detail::literal<Angle, detail::TurnScale, Text...>();
}

} // namespace literals

} // namespace sinew

#endif
