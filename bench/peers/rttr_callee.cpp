#include <rttr/registration>

#include "cxx.hpp"

EXPORTED void rttr_register()
{
#define METHOD(name, ...) .method(#name, &adder::name)
#define FIELD(name) .property(#name, &quad::name)
    rttr::registration::class_<adder>("adder") SHAPES(METHOD);
    rttr::registration::class_<quad>("quad") FIELD(x) FIELD(y) FIELD(z) FIELD(w);
}
