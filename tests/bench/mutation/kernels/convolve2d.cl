// A square mask over an image, clamped to the edge.

kernel void ref(global const float *src, global const float *mask, global float *dst, int width, int height, int radius)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            sum += mask[(dy + radius) * (2 * radius + 1) + dx + radius] *
                   src[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    dst[y * width + x] = sum;
}

kernel void original(global const float *src, global const float *mask, global float *dst, int width, int height, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const int side = 2 * radius + 1;
    float sum = 0.0f;
    for (int my = 0; my < side; my++) {
        global const float *line = src + clamp(y + my - radius, 0, height - 1) * width;
        for (int mx = 0; mx < side; mx++)
            sum += line[clamp(x + mx - radius, 0, width - 1)] * mask[my * side + mx];
    }
    dst[y * width + x] = sum;
}
// bug shape: 0, height - 1) ==> 0, width - 1)
// bug shape: dst[y * width + x] ==> dst[y * height + x]
// bug bounds: 0, width - 1) ==> 0, width)
// bug index: my * side + mx ==> mx * side + my
// bug constant: 2 * radius + 1 ==> 7
// bug guard: x >= width || y >= height ==> y >= height

kernel void rewrite_columns(global const float *src, global const float *mask, global float *dst, int width, int height, int radius)
{
    int x = get_global_id(0), y = get_global_id(1), side = 2 * radius + 1;
    if (x >= width || y >= height)
        return;
    float sum = 0.0f;
    for (int mx = 0; mx < side; mx++) {
        float column = 0.0f;
        for (int my = 0; my < side; my++)
            column += mask[my * side + mx] * src[clamp(y + my - radius, 0, height - 1) * width + clamp(x + mx - radius, 0, width - 1)];
        sum += column;
    }
    dst[y * width + x] = sum;
}

kernel void rewrite_one_loop(global const float *src, global const float *mask, global float *dst, int width, int height, int radius)
{
    int side = 2 * radius + 1;
    for (int y = get_global_id(1); y < height; y += get_global_size(1))
        for (int x = get_global_id(0); x < width; x += get_global_size(0)) {
            float sum = 0.0f;
            for (int m = side * side - 1; m >= 0; m--) {
                int sx = min(max(x + m % side - radius, 0), width - 1), sy = min(max(y + m / side - radius, 0), height - 1);
                sum = fma(mask[m], src[sy * width + sx], sum);
            }
            dst[y * width + x] = sum;
        }
}
