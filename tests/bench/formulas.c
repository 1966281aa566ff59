/* How fast formulas fill an array of floats, on every core, as in a run. */
#include "base/bounds.h"
#include "base/host.h"
#include "execute/fill.h"
#include "tests/bench/peer.h"

#include <string.h>

int main(void)
{
    static const char *const formulas[] = {"i",           "random",  "i*0.25+0.5", "pow(i%1024,2)",
                                           "(row+col)%2", "sqrt(i)", "sin(i/1000)"};
    const size_t count = 64000000;
    float *values = kiln_pages_new(count * sizeof *values, NULL);
    require(values != NULL, "allocating the array");
    memset(values, 1, count * sizeof *values);
    for (size_t i = 0; i < KILN_LENGTH(formulas); i++) {
        kiln_pool pool = {0};
        const kiln_array array = {
            .name = "x", .type = {KILN_FLOAT, .components = 1}, .count = count};
        kiln_stored_array stored = {.array = &array};
        const kiln_contents_reader reader = {
            &pool, array.type, &(kiln_scope){.per_element = true, .columns = 8000}, 1, NULL};
        require(kiln_contents_parse(formulas[i], &reader, &stored.before, NULL), formulas[i]);
        const uint64_t start = kiln_clock_ns();
        require(kiln_fill_values(&stored, 0, count, values, NULL), formulas[i]);
        printf("%-16s %6.0f M elements/s\n", formulas[i],
               1e3 * (double)count / (double)(kiln_clock_ns() - start));
        kiln_pool_clear(&pool);
    }
    kiln_pages_free(values);
    return 0;
}
