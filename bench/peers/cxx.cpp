/* Virtual calls, dynamic_cast and factory functions. */
#include <string_view>
#include <unordered_map>

#include "../harness.h"
#include "cxx.hpp"

static single *kinds[8];
static factory *found_factory;
static std::unordered_map<std::string_view, factory *> factories;

static void prepare()
{
#define PREPARE_KIND(n)            \
    kinds[n] = cxx_factories[n](); \
    factories["kind" #n] = cxx_factories[n];
    EIGHT(PREPARE_KIND)
    found_factory = cxx_factories[0];
}

STEP_AT_MANY_SITES(typed) { return kinds[0]->add(i, 1); }

STEP(typed_mixed) { return kinds[i & 7]->add(i, 1 - (i & 7)); }

STEP(query) { return i + (dynamic_cast<twin *>(kinds[0]) != nullptr); }

STEP(query_mixed) { return i + (dynamic_cast<twin *>(kinds[i & 7]) != nullptr); }

static inline int64_t create(factory *make, int64_t i)
{
    const single *made = make();
    REQUIRE(made);
    delete made;
    return i + 1;
}

STEP(create) { return create(found_factory, i); }

STEP(create_named) { return create(factories.at(unforeseen("kind0")), i); }
