/* Parsed once for all of the workbench's files, which still include what they use. */
#include <gio/gio.h>
#include <math.h>
