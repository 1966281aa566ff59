/* Between a place in a box of `sides` and its number, with x fastest. */
#pragma once

#include <stddef.h>

static inline size_t kiln_place_number(const size_t place[3], const size_t sides[3])
{
    return place[0] + sides[0] * (place[1] + sides[1] * place[2]);
}

static inline void kiln_number_place(size_t number, const size_t sides[3], size_t place[3])
{
    for (size_t d = 0; d < 3; number /= sides[d++])
        place[d] = number % sides[d];
}
