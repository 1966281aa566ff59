/* Parsed once for all of the window's files, which still include what they use. */
#include <adwaita.h>
#include <gtksourceview/gtksource.h>
