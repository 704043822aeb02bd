/* Qt's meta-objects, with direct connections, and QPluginLoader. */
#include <QJsonObject>
#include <QMetaMethod>
#include <QPluginLoader>
#include <cstring>

#include "../harness.h"
#include "qt_callee.hpp"

static QObject *adder;

#define DECLARE(name, ...) static QMetaMethod name;
SHAPES(DECLARE)

static QMetaMethod find(const char *name)
{
    const QMetaObject *type = adder->metaObject();
    for (int i = 0; i < type->methodCount(); i++)
        if (type->method(i).name() == name) return type->method(i);
    return {};
}

static void prepare()
{
    adder = QtAdder::make();
#define FIND(name, ...) name = find(#name);
    SHAPES(FIND)
}

#define ARGUMENT(type, value) Q_ARG(type, value)
#define SHAPE_STEP(prefix, name, type, call, ...)                                   \
    STEP(prefix##_##name)                                                           \
    {                                                                               \
        type result = 0;                                                            \
        REQUIRE(call(__VA_ARGS__, Qt::DirectConnection, Q_RETURN_ARG(type, result), \
                     ARGUMENTS_##name(ARGUMENT)));                                  \
        return int64_t(result);                                                     \
    }
#define SHAPE_STEPS(name, type, ...)                                         \
    SHAPE_STEP(found, name, type, name.invoke, adder)                        \
    SHAPE_STEP(literal, name, type, QMetaObject::invokeMethod, adder, #name) \
    SHAPE_STEP(named, name, type, QMetaObject::invokeMethod, adder, unforeseen(#name))
SHAPES(SHAPE_STEPS)

/* A cast to a class compares pointers, and so is faster than Qt's cast to an interface. */
STEP(query) { return i + (qobject_cast<QtAdder *>(adder) != nullptr); }

STEP(create)
{
    const QObject *made = QtAdder::make();
    REQUIRE(made);
    delete made;
    return i + 1;
}

struct search {
    const char *wanted;
    int called;
};

static void visit(const char *path, void *data)
{
    auto *state = static_cast<search *>(data);
    QPluginLoader loader(QString::fromUtf8(path));
    const QString name = loader.metaData().value(QLatin1String("className")).toString();
    REQUIRE(!name.isEmpty());
    if (name != QLatin1String(state->wanted)) return;
    const QtTiny *plugin = qobject_cast<QtTiny *>(loader.instance());
    state->called += plugin && std::strcmp(plugin->answer(), state->wanted) == 0;
}

CASE(list)
{
    const bench_shelf shelf = bench_shelf_of(arguments);
    search state = {shelf.wanted, 0};

    /* Given a relative path, QPluginLoader searches the library paths for each file. */
    char directory[PATH_MAX];
    REQUIRE(realpath(shelf.directory, directory));
    const double start = bench_milliseconds();
    REQUIRE(bench_each_library(directory, visit, &state) == shelf.count && state.called == 1);
    return bench_milliseconds() - start;
}
