/* Interception: an object that shows each call to a hook. */
#ifndef MORTISE_PROXY_H
#define MORTISE_PROXY_H

#include "call.h"

MT__BEGIN

/* One call, for as long as the hook runs. The hook may change what the arguments and the result
 * point to, with mt_any_set for instance. */
typedef struct mt_invocation {
    mt_object inner; /* zeroed in a mock */
    const mt_method *method;
    mt_arguments arguments;
    mt_any result; /* starts zeroed; MT_NO_RESULT for void */
    mt_error *error;
} mt_invocation;

/* Returns false, with `call->error` filled, to fail the call. The caller of a method that is not
 * fallible then gets zero. */
typedef bool mt_hook(mt_invocation *call, void *data);

/* Passes the call on to the object behind the proxy.
 * Fails:   as the method does, or in a mock. */
MT__EXPORTED bool mt_proceed(mt_invocation *call);

/* Puts in `*result` an owned proxy with all the interfaces of the inner object. Dropping the proxy
 * drops the inner object: pass mt_borrow of it to keep it. `result` may be the inner pointer's own
 * address.
 * Fails:   leaving both as they were; for one, if libffi cannot express a method. */
#define mt_proxy(host, fat, hook, data, result, error) \
    mt_object_proxy(host, (fat).object, hook, data, MT__OBJECT_LIKE(fat, result), error)
MT__EXPORTED bool mt_object_proxy(mt_host *host, mt_object inner, mt_hook *hook, void *data,
                                  mt_object *result, mt_error *error);

/* A proxy with no object behind it. It has every optional method. */
#define mt_mock(host, interface, hook, data, result, error)                     \
    mt__mock(host, &mt__view_##interface, MT__SHORTCUTS(interface), hook, data, \
             MT__OBJECT_IN(interface, result), error)
MT__EXPORTED bool mt__mock(mt_host *host, const mt_view *view, mt_invoker *const *shortcuts,
                           mt_hook *hook, void *data, mt_object *result, mt_error *error);

MT__END

#endif
