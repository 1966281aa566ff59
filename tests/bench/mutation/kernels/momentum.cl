// One step of gradient descent with momentum, in place, in a grid-stride loop.

kernel void ref(global float *weights, global float *velocity, global const float *grad, float lr, float mu, int n_params)
{
    int i = get_global_id(0);
    if (i < n_params) {
        velocity[i] = mu * velocity[i] + grad[i];
        weights[i] -= lr * velocity[i];
    }
}

kernel void original(global float *weights, global float *velocity, global const float *grad, float lr, float mu, int n_params)
{
    const int stride = get_global_size(0);
    for (int p = get_global_id(0); p < n_params; p += stride) {
        float v = mu * velocity[p] + grad[p];
        velocity[p] = v;
        weights[p] -= lr * v;
    }
}
// bug stride: get_global_size(0) ==> get_local_size(0)
// bug scalars: lr * v ==> mu * v
// bug bounds: p < n_params ==> p <= n_params
// bug sign: weights[p] -= ==> weights[p] +=
// bug index: grad[p] ==> grad[get_global_id(0)]
// bug accumulate: velocity[p] = v ==> velocity[p] += v

kernel void rewrite_chunks(global float *weights, global float *velocity, global const float *grad, float lr, float mu, int n_params)
{
    int chunk = (n_params + get_global_size(0) - 1) / get_global_size(0);
    int from = get_global_id(0) * chunk;
    for (int p = from; p < min(from + chunk, n_params); p++) {
        velocity[p] = fma(mu, velocity[p], grad[p]);
        weights[p] = fma(-lr, velocity[p], weights[p]);
    }
}

kernel void rewrite_expanded(global float *weights, global float *velocity, global const float *grad, float lr, float mu, int n_params)
{
    int p = get_global_id(0);
    if (p >= n_params)
        return;
    weights[p] = weights[p] - lr * mu * velocity[p] - lr * grad[p];
    velocity[p] = grad[p] + velocity[p] * mu;
}
