/* Keeps a document in step with its files and headers when another program changes them.
 *
 * Signal: "conflict", when a file changed under unsaved edits. */
#pragma once

#include "gui/model/builder.h"

#define KILN_TYPE_DISK_WATCH (kiln_disk_watch_get_type())
G_DECLARE_FINAL_TYPE(KilnDiskWatch, kiln_disk_watch, KILN, DISK_WATCH, GObject)

KilnDiskWatch *kiln_disk_watch_new(KilnDocument *document, KilnBuilder *builder);
