/* A program that opens the loader itself, as OpenCV does, looks past what is preloaded. */
#include "workbench/layer/layer.h"

#include <dlfcn.h>
#include <string.h>

typedef void *lookup_fn(void *library, const char *name);

/* Sanitizers call this before anything has been set up. */
static lookup_fn *real_lookup(void)
{
    static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17"};
    static void *_Atomic found;
    for (size_t i = 0; !found && i < sizeof versions / sizeof *versions; i++)
        found = dlvsym(RTLD_NEXT, "dlsym", versions[i]);
    return __extension__(lookup_fn *) found;
}

/* Not a tail call: RTLD_NEXT is to mean what follows the layer. */
void *kiln_real_symbol(void *library, const char *name)
{
    void *volatile found = real_lookup()(library, name);
    return found;
}

/* A driver has functions of the same names, which the loader must get as they are. */
__attribute__((noinline)) static void *stand_in(void *library, const char *name)
{
    void *own = kiln_layer_function(name);
    void *real = own ? kiln_real_symbol(library, name) : NULL;
    Dl_info place;
    return real && dladdr(real, &place) && strstr(place.dli_fname, "/libOpenCL") ? own : NULL;
}

/* What RTLD_NEXT finds depends on the return address, so the last line must compile to a jump. */
__attribute__((visibility("default"))) void *dlsym(void *restrict handle, const char *restrict name)
{
    void *own = handle != RTLD_NEXT && handle != RTLD_DEFAULT && name[0] == 'c' && name[1] == 'l'
                    ? stand_in(handle, name)
                    : NULL;
    return own ? own : real_lookup()(handle, name);
}
