/* call_every_way PLUGIN calls each generated method by every route, and prints those whose
 * arguments or results did not arrive bit for bit. */
#include <mortise/mortise.h>
#include <stdlib.h>
#include <string.h>

#include "probe.h"

enum { VALUE_SIZE = 4096, GUARD = 0xA5, ROUNDS = 4 };

static const struct route {
    const char *name;
    unsigned options;
    bool by_name, from_manifest, proxied;
} routes[] = {
    {.name = "typed"},
    {"by name with shortcuts", .by_name = true},
    {"by name through libffi", MT_NO_SHORTCUTS, .by_name = true},
    {"by name from the manifest", .by_name = true, .from_manifest = true},
    {"typed through a proxy", .proxied = true},
    {"by name through a proxy and libffi", MT_NO_SHORTCUTS, .by_name = true, .proxied = true},
};

static mt_error error;

static bool count_and_proceed(mt_invocation *call, void *count)
{
    ++*(size_t *)count;
    return mt_proceed(call);
}

/* Gives what went wrong, or NULL. */
static const char *call_once(const struct route *route, mt_object object, witness *plugin,
                             const struct signature *signature, uint64_t seed)
{
    static _Alignas(16) unsigned char values[MT_MAX_PARAMETERS + 1][VALUE_SIZE];
    unsigned char *result = values[MT_MAX_PARAMETERS];
    void *places[MT_MAX_PARAMETERS];
    mt_any arguments[MT_MAX_PARAMETERS];
    const mt_method *method = mt_method_find(object, signature->name, &error);
    if (!method) return error.message;

    memset(values, GUARD, sizeof values);
    struct probe sent = probe_writer(seed);
    size_t count = 0;
    for (const struct parameter *at = signature->parameters; at->visit; at++, count++) {
        places[count] = values[count];
        arguments[count] = mt_any_at(method->parameters[count].type, values[count]);
        if (at->read) at->visit(&sent, values[count]);
    }
    *plugin = (witness){seed, 0};
    error.code = MT_OK;
    bool succeeded = route->by_name
                         ? mt_method_call(method, object, mt_arguments_at(arguments, count),
                                          method->result->size ? mt_any_at(method->result, result)
                                                               : MT_NO_RESULT,
                                          &error)
                         : signature->call(object, places, result, &error);
    if (!succeeded && error.code != MT_ERROR_USER) return error.message;
    if (plugin->received != sent.digest) return "the arguments changed";
    if (succeeded != !(method->traits & MT_METHOD_FALLIBLE && sent.digest % 4 == 0))
        return "the status changed";
    if (result[method->result->size] != GUARD) return "it wrote past the result";
    if (!succeeded) return strcmp(error.message, "on purpose") ? "the message changed" : NULL;

    struct probe got = {sent.digest, false};
    for (size_t i = 0; i < count; i++)
        if (signature->parameters[i].written) signature->parameters[i].visit(&got, values[i]);
    signature->result(&got, result);
    return got.digest == plugin->answered ? NULL : "the results changed";
}

static void require(bool succeeded)
{
    if (succeeded) return;
    puts(error.message);
    exit(EXIT_FAILURE);
}

static int count_faults(const struct route *route, const char *path)
{
    mt_object object;
    size_t intercepted = 0;
    int faults = 0;
    mt_host *host = mt_host_new(&error);
    require(host);
    mt_host_configure(host, route->options);
    require(mt_host_scan_file(host, path, &error));
    require(route->from_manifest ? mt_object_create(host, "witness", NULL, &object, &error)
                                 : create_typed(host, &object, &error));
    witness *plugin = object.self;
    if (route->proxied)
        require(mt_object_proxy(host, object, count_and_proceed, &intercepted, &object, &error));

    for (size_t i = 0; i < signature_count; i++) {
        const char *fault = NULL;
        for (size_t round = 0; !fault && round < ROUNDS; round++)
            fault = call_once(route, object, plugin, &signatures[i], 1 + i * ROUNDS + round);
        if (fault) printf("%s, %s: %s\n", signatures[i].name, route->name, fault);
        faults += fault != NULL;
    }
    if (route->proxied && !faults && intercepted != signature_count * ROUNDS)
        faults += printf("%s: the hook saw %zu calls\n", route->name, intercepted) > 0;
    mt_object_drop(object);
    mt_host_free(host);
    return faults;
}

int main(int count, char **arguments)
{
    int faults = 0;
    if (count != 2) return EXIT_FAILURE;
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        faults += count_faults(&routes[i], arguments[1]);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
