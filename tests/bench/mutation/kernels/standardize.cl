// Gives each row a mean of 0 and a variance of 1.

kernel void ref(global const float *x, global float *y, int rows, int cols, float eps)
{
    int r = get_global_id(0);
    if (r >= rows)
        return;
    float mean = 0, var = 0;
    for (int c = 0; c < cols; c++)
        mean += x[r * cols + c];
    mean /= cols;
    for (int c = 0; c < cols; c++)
        var += (x[r * cols + c] - mean) * (x[r * cols + c] - mean);
    for (int c = 0; c < cols; c++)
        y[r * cols + c] = (x[r * cols + c] - mean) / sqrt(var / cols + eps);
}

kernel void original(global const float *x, global float *y, int rows, int cols, float eps)
{
    int r = get_global_id(0);
    if (r >= rows)
        return;
    x += r * cols;
    y += r * cols;
    float sum = 0.0f, squares = 0.0f;
    for (int c = 0; c < cols; c++)
        sum += x[c];
    float mu = sum / cols;
    for (int c = 0; c < cols; c++)
        squares += (x[c] - mu) * (x[c] - mu);
    float rstd = rsqrt(squares / cols + eps);
    for (int c = 0; c < cols; c++)
        y[c] = (x[c] - mu) * rstd;
}
// bug epsilon: rsqrt(squares / cols + eps) ==> 1.0f / (sqrt(squares / cols) + eps)
// bug epsilon: squares / cols + eps ==> (squares + eps) / cols
// bug unstable: (x[c] - mu) * (x[c] - mu) ==> x[c] * x[c] - mu * mu
// bug shape: sum / cols ==> sum / rows
// bug shape: y += r * cols ==> y += r * rows
// bug bounds: squares / cols ==> squares / (cols - 1)

kernel void rewrite_welford(global const float *x, global float *y, int rows, int cols, float eps)
{
    int r = get_global_id(0);
    if (r >= rows)
        return;
    float mu = 0.0f, m2 = 0.0f;
    for (int c = 0; c < cols; c++) {
        float v = x[r * cols + c], delta = v - mu;
        mu += delta / (c + 1);
        m2 += delta * (v - mu);
    }
    for (int c = 0; c < cols; c++)
        y[r * cols + c] = (x[r * cols + c] - mu) * rsqrt(m2 / cols + eps);
}

kernel void rewrite_shifted(global const float *x, global float *y, int rows, int cols, float eps)
{
    int r = get_global_id(0);
    if (r >= rows)
        return;
    float origin = x[r * cols], mu = 0.0f, squares = 0.0f;
    for (int c = 0; c < cols; c++)
        mu += x[r * cols + c] - origin;
    mu /= cols;
    for (int c = 0; c < cols; c++)
        squares += pown(x[r * cols + c] - origin - mu, 2);
    for (int c = 0; c < cols; c++)
        y[r * cols + c] = (x[r * cols + c] - origin - mu) / sqrt(squares / cols + eps);
}
