// Scales each row by its root mean square. The work-groups share out the rows.
#define MAX_GROUP 256

kernel void ref(global const float *in, global const float *gamma, global float *out, int tokens, int hidden, float epsilon)
{
    int t = get_global_id(0);
    if (t >= tokens)
        return;
    float ss = 0;
    for (int h = 0; h < hidden; h++)
        ss += in[t * hidden + h] * in[t * hidden + h];
    for (int h = 0; h < hidden; h++)
        out[t * hidden + h] = gamma[h] * in[t * hidden + h] / sqrt(ss / hidden + epsilon);
}

kernel void original(global const float *in, global const float *gamma, global float *out, int tokens, int hidden, float epsilon)
{
    local float red[MAX_GROUP];
    const int tid = get_local_id(0), threads = get_local_size(0);
    for (int t = get_group_id(0); t < tokens; t += get_num_groups(0)) {
        float ss = 0.0f;
        for (int h = tid; h < hidden; h += threads)
            ss += in[t * hidden + h] * in[t * hidden + h];
        red[tid] = ss;
        for (int s = threads / 2; s > 0; s /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (tid < s)
                red[tid] += red[tid + s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const float scale = rsqrt(red[0] / hidden + epsilon);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = tid; j < hidden; j += threads)
            out[t * hidden + j] = in[t * hidden + j] * scale * gamma[j];
    }
}
// bug barrier #2: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug barrier #3: barrier(CLK_LOCAL_MEM_FENCE); ==>
// bug epsilon: hidden + epsilon) ==> hidden) + epsilon
// bug group-size: h += threads ==> h += 32
// bug index: gamma[j] ==> gamma[tid]
// bug shape: red[0] / hidden ==> red[0] / tokens

kernel void rewrite_reciprocal(global const float *in, global const float *gamma, global float *out, int tokens, int hidden, float epsilon)
{
    int t = get_global_id(0);
    if (t >= tokens)
        return;
    float ss = epsilon * hidden;
    for (int h = hidden - 1; h >= 0; h--)
        ss = fma(in[t * hidden + h], in[t * hidden + h], ss);
    float scale = sqrt(hidden / ss);
    for (int h = 0; h < hidden; h++)
        out[t * hidden + h] = in[t * hidden + h] * (gamma[h] * scale);
}
