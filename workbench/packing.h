/* A GVariant as bytes, for the bodies of messages. */
#pragma once

#include <glib.h>

GBytes *kiln_pack(GVariant *floating);
/* Any bytes read as some value of `type`. */
GVariant *kiln_unpack(const char *type, const void *data, size_t length);
