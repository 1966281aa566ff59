// The maximum of each 2 by 2 cell. An odd side ends in a smaller cell.

__kernel void ref(__global const float *fmap, __global float *pooled, int w, int h)
{
    int ox = get_global_id(0), oy = get_global_id(1);
    if (2 * ox >= w || 2 * oy >= h) return;
    float m = -INFINITY;
    for (int y = 2 * oy; y < 2 * oy + 2 && y < h; y++)
        for (int x = 2 * ox; x < 2 * ox + 2 && x < w; x++)
            m = fmax(m, fmap[y * w + x]);
    pooled[oy * ((w + 1) / 2) + ox] = m;
}

__kernel void original(__global const float *fmap, __global float *pooled, int w, int h)
{
    int ox = get_global_id(0), oy = get_global_id(1);
    int ow = (w + 1) / 2, oh = (h + 1) / 2;
    if (ox >= ow || oy >= oh) return;
    int x0 = 2 * ox, y0 = 2 * oy;
    int x1 = min(x0 + 1, w - 1), y1 = min(y0 + 1, h - 1);
    float upper = fmax(fmap[y0 * w + x0], fmap[y0 * w + x1]);
    float lower = fmax(fmap[y1 * w + x0], fmap[y1 * w + x1]);
    pooled[oy * ow + ox] = fmax(upper, lower);
}
// bug division: (h + 1) / 2 ==> h / 2
// bug edge: min(x0 + 1, w - 1) ==> x0 + 1
// bug shape: oy * ow ==> oy * oh
// bug shape: y0 + 1, h - 1 ==> y0 + 1, w - 1
// bug index: fmap[y1 * w + x1] ==> fmap[y1 * w + x0]
// bug abs: fmax(upper, lower) ==> maxmag(upper, lower)

__kernel void rewrite_rows_first(__global const float *fmap, __global float *pooled, int w, int h)
{
    int oy = get_global_id(0), ox = get_global_id(1);
    if (2 * ox >= w || 2 * oy >= h) return;
    float m = fmap[2 * oy * w + 2 * ox];
    for (int k = 1; k < 4; k++)
        m = fmax(m, fmap[min(2 * oy + k / 2, h - 1) * w + min(2 * ox + k % 2, w - 1)]);
    pooled[oy * ((w + 1) / 2) + ox] = m;
}

__kernel void rewrite_corner_owner(__global const float *fmap, __global float *pooled, int w, int h)
{
    int ow = (w + 1) >> 1;
    for (int y = 2 * get_global_id(1); y < h; y += 2 * get_global_size(1))
        for (int x = 2 * get_global_id(0); x < w; x += 2 * get_global_size(0)) {
            int p = y * w + x, right = x + 1 < w, down = y + 1 < h ? w : 0;
            pooled[y / 2 * ow + x / 2] = fmax(fmax(fmap[p], fmap[p + down]), fmax(fmap[p + right], fmap[p + down + right]));
        }
}
