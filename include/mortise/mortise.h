/* The host's side of Mortise: link with libmortise.
 *
 * A function that can fail returns false or NULL and fills its `error`, which may be NULL. Unless
 * it says otherwise, any thread may call it, and what it returns lasts until mt_host_free. */
#ifndef MORTISE_MORTISE_H
#define MORTISE_MORTISE_H

#include "any.h"
#include "call.h"
#include "catalog.h"
#include "create.h"
#include "host.h"
#include "interface.h"
#include "proxy.h"
#include "support.h"
#include "type.h"
#include "watch.h"

#endif
