// Write or paste any kernel. Kiln finds its arguments, fills them and shows what changed.
kernel void twice(global const float *input, global float *output, int n)
{
    int i = get_global_id(0);
    if (i < n)
        output[i] = 2 * input[i];
}
