/* The drivers that the OpenCL loader would load, found by ocl-icd's rules without loading any. */
#pragma once

#include <glib.h>

#define KILN_VENDORS_VARIABLE "OCL_ICD_VENDORS"

typedef struct {
    char *file;    /* absolute; NULL when the variable names the library itself */
    char *library; /* NULL when the file gives none */
    char *fault;   /* why not, as a sentence */
} kiln_vendor;

typedef struct {
    const char *variable; /* that chose the place; NULL for the system's folder */
    char *place;          /* a folder, a vendor file or a library */
    int folder_errno;     /* why the folder could not be read, or 0 */
    GArray *entries;      /* of kiln_vendor, sorted by file */
} kiln_vendors;

kiln_vendors kiln_vendors_find(char **environment);
void kiln_vendors_clear(kiln_vendors *vendors);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_vendors, kiln_vendors_clear)

/* The file, else the library. As KILN_VENDORS_VARIABLE, it selects this driver alone. */
const char *kiln_vendor_name(const kiln_vendor *vendor);

/* A copy of `environment` whose loader looks at `place` only. */
char **kiln_vendors_restrict(char **environment, const char *place);

/* A folder that holds just these vendor files, given by their paths; NULL if none can be made. */
char *kiln_vendors_make_folder(const GPtrArray *files);
