/* SLOPE comes from the command line. */
#define I get_global_id(0)
#define CUBIC(v) (0.3f * v * v * v - 1.1f * v * v + SLOPE * v)

float horner(float v)
{
    return fma(fma(0.3f, v, -1.1f), v, SLOPE) * v;
}
