// The examples' answer to any failure: say why, and stop.

#ifndef SINEW_EXAMPLES_MUST_HPP
#define SINEW_EXAMPLES_MUST_HPP

#include <cstdio>
#include <cstdlib>
#include <sinew.hpp>

inline void expect(bool holds, const char *claim) {
    if (!holds) {
        std::fprintf(stderr, "not so: %s\n", claim);
        std::exit(1);
    }
}

inline void must(sinew::Status status) {
    if (!status) {
        std::fprintf(stderr, "%s: %s\n", status.subject(), status.message());
        std::exit(1);
    }
}

template <class T> T must(const sinew::Result<T> &result) {
    must(sinew::Status(result));
    return *result;
}

#endif
