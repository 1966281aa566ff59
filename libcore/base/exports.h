/* Read before each of the library's files, which are built with hidden visibility. So libkiln.so
 * shows what the public headers declare, and nothing else. */
#pragma once

#pragma GCC visibility push(default)
#include <kiln/kiln.h>
#pragma GCC visibility pop
