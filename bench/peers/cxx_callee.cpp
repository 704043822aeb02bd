#include "cxx.hpp"

single::~single() = default;
twin::~twin() = default;

#define KIND(n)                                                                      \
    struct kind##n final : single, twin {                                            \
        int64_t add(int64_t a, int64_t b) const override { return NUMBERED_SUM(n); } \
    };
EIGHT(KIND)

template <class Kind> static single *make() { return new Kind(); }

#define FACTORY(n) make<kind##n>,
factory *const cxx_factories[] = {EIGHT(FACTORY)};
