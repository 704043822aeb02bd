/* Registering here lets EnTT inline each method into its invoker, which is its best case. */
#include <entt/meta/factory.hpp>

#include "cxx.hpp"

EXPORTED void entt_register(entt::meta_ctx &context)
{
#define METHOD(name, ...) .func<&adder::name>(#name)
#define NUMBERED(n) .func<&broad::method_##n>("method_" #n)
#define FIELD(name) .data<&quad::name>(#name)
    entt::meta_factory<adder>(context) SHAPES(METHOD) EXTRAS(METHOD) METHOD(try_add, ~);
    entt::meta_factory<broad>(context) SIXTY_FOUR(NUMBERED);
    entt::meta_factory<quad>(context) FIELD(x) FIELD(y) FIELD(z) FIELD(w);
    entt::meta_factory<single>(context).func<&single::add>("add");
}
