/* The tuned matrix product, on this program's own row-major arrays: c = a·b. */
#include <kiln/kiln.h>
#include <stdio.h>

#define SIDE 512

static float a[SIDE][SIDE], b[SIDE][SIDE], c[SIDE][SIDE];

int main(void)
{
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            a[row][column] = (float)(row + 1);
            b[row][column] = (float)(column % 8 + 1);
        }
    }
    const kiln_arg arrays[] = {kiln_arg_in(a, sizeof a), kiln_arg_in(b, sizeof b),
                               kiln_arg_out(c, sizeof c)};

    kiln_error error = {.message = "Out of memory."};
    kiln_experiment *experiment = kiln_experiment_new();
    bool ok = experiment && kiln_experiment_set(experiment, "sample", "matmul", &error) &&
              kiln_experiment_set(experiment, "size", "512", &error);
    kiln_context *context = ok ? kiln_context_open(NULL, &error) : NULL;
    kiln_routine *matmul = context ? kiln_routine_new(context, experiment, &error) : NULL;
    kiln_profile time;
    ok = matmul && kiln_routine_launch(matmul, arrays, 3, &error) &&
         kiln_context_finish(context, &time, &error);

    if (ok)
        printf("c = %.0f … %.0f, at %.0f GFLOP/s\n", c[0][0], c[SIDE - 1][SIDE - 1],
               2.0 * SIDE * SIDE * SIDE / (double)time.kernel);
    else
        fprintf(stderr, "%s\n", error.message);
    kiln_routine_free(matmul);
    kiln_context_free(context);
    kiln_experiment_free(experiment);
    return !ok;
}
