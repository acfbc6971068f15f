// What calls return.

#ifndef SINEW_STATUS_HPP
#define SINEW_STATUS_HPP

#include "constants.hpp"
#include "span.hpp"

namespace sinew {

/// How a call ended, and for a refusal where its fault lay.
class [[nodiscard]] Status {
public:
    constexpr Status() = default;
    constexpr Status(Code outcome, const char *about = "", uint32_t element = no_index)
        : subject_(about), code_(outcome), index_(element) {}

    constexpr Code code() const { return code_; }

    /// Whether the input was refused. A missed target and a search that finds nothing are not.
    constexpr bool failed() const { return code_ < Code::ok; }

    /// Whether the outputs are valid: the call was not refused, and a search found something.
    constexpr explicit operator bool() const { return !failed() && code_ != Code::not_found; }

    /// Static text for the code.
    const char *message() const { return sinew_status_str(static_cast<sinew_status>(code_)); }

    /// What was wrong or what index() counts, such as "mix" or "joint"; it may be empty.
    constexpr const char *subject() const { return subject_; }

    /// The offending element, or no_index.
    constexpr uint32_t index() const { return index_; }

private:
    const char *subject_ = "";
    Code code_ = Code::ok;
    uint32_t index_ = no_index;
};

/// A status and a value. Where the status is false, the value is a default one.
template <class T> class [[nodiscard]] Result : public Status {
public:
    constexpr Result(Status status, const T &value = T{}) : Status(status), value_(value) {}

    constexpr const T &operator*() const & { return value_; }
    constexpr T operator*() const && { return value_; }
    constexpr const T *operator->() const { return &value_; }
    constexpr T value_or(const T &fallback) const { return *this ? value_ : fallback; }

private:
    T value_;
};

namespace detail {

/// Calls an export, whose last argument is the error.
template <class Export, class... Arguments> Status call(Export function, Arguments... arguments) {
    sinew_error error = {"", SINEW_OK, SINEW_NO_INDEX, {0, 0}};
    const sinew_status status = function(arguments..., &error);
    return {static_cast<Code>(status), error.subject, error.index};
}

/// Stands for the argument that fetch() supplies.
struct Here {};
inline constexpr Here here;

template <class T, class Argument> auto place(Argument argument, [[maybe_unused]] T *value) {
    if constexpr (std::is_same_v<Argument, Here>) {
        return to_c(value);
    } else {
        return argument;
    }
}

/// Calls an export that writes one T, at the argument `here`.
template <class T, class Export, class... Arguments> Result<T> fetch(Export function, Arguments... arguments) {
    T value{};
    const Status status = call(function, place(arguments, &value)...);
    return {status, value};
}

/// The address of a temporary, which lasts for the call that it is an argument of.
template <class T> const T *address(const T &temporary) { return &temporary; }

constexpr Status mismatch(const char *subject) { return {Code::length_mismatch, subject}; }

/// Whether an optional span or stream is left out or has `count` elements.
template <class Array> constexpr bool absent_or(const Array &array, size_t count) {
    return array.empty() || array.size() == count;
}

} // namespace detail

} // namespace sinew

#endif
