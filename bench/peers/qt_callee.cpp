#include "qt_callee.hpp"

QObject *QtAdder::make() { return new QtAdder(); }
