// A leaky rectifier, several elements for each work-item.
#define PER_THREAD 4

__kernel void ref(__global const float* input, __global float* output, float slope, int numElements) {
    int idx = get_global_id(0);
    if (idx < numElements)
        output[idx] = input[idx] > 0 ? input[idx] : slope * input[idx];
}

__kernel void original(__global const float* input, __global float* output, float slope, int numElements) {
    int start = get_global_id(0) * PER_THREAD;
    int end = min(start + PER_THREAD, numElements);
    for (int idx = start; idx < end; ++idx) {
        float val = input[idx];
        output[idx] = (val > 0.0f) ? val : val * slope;
    }
}
// bug sign: val * slope ==> -val * slope
// bug operator: val * slope ==> slope
// bug bounds: idx < end ==> idx <= end
// bug guard: min(start + PER_THREAD, numElements) ==> start < numElements ? start + PER_THREAD : 0
// bug bounds: start + PER_THREAD, ==> start + PER_THREAD - 1,
// bug precision: float val ==> int val

__kernel void rewrite_branchless(__global const float* input, __global float* output, float slope, int numElements) {
    int idx = get_global_id(0);
    if (idx < numElements)
        output[idx] = fmax(input[idx], 0.0f) + slope * fmin(input[idx], 0.0f);
}

__kernel void rewrite_coalesced(__global const float* input, __global float* output, float slope, int numElements) {
    int first = get_group_id(0) * get_local_size(0) * PER_THREAD + get_local_id(0);
    for (int k = 0; k < PER_THREAD; ++k) {
        int idx = first + k * get_local_size(0);
        if (idx < numElements)
            output[idx] = input[idx] * (input[idx] > 0.0f ? 1.0f : slope);
    }
}
