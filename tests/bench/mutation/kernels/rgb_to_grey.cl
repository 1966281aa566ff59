// The brightness of packed RGB pixels, in fixed point.

kernel void ref(global const uchar *rgb, global uchar *luma, uint width, uint height)
{
    uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    uint p = y * width + x;
    luma[p] = (77 * rgb[3 * p] + 150 * rgb[3 * p + 1] + 29 * rgb[3 * p + 2] + 128) / 256;
}

kernel void original(global const uchar *rgb, global uchar *luma, uint width, uint height)
{
    uint x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height) {
        uint pixel = y * width + x;
        int3 c = convert_int3(vload3(pixel, rgb));
        int weighted = 77 * c.x + 150 * c.y + 29 * c.z;
        luma[pixel] = (weighted + 128) >> 8;
    }
}
// bug division: (weighted + 128) ==> weighted
// bug index: vload3(pixel, rgb) ==> vload3(pixel, rgb).zyx
// bug sign: vload3(pixel, rgb) ==> vload3(pixel, (global const char *)rgb)
// bug shape: y * width ==> y * get_global_size(0)
// bug guard: x < width && y < height ==> x < width
// bug overflow: uint pixel ==> ushort pixel

kernel void rewrite_float(global const uchar *rgb, global uchar *luma, uint width, uint height)
{
    uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float3 c = convert_float3(vload3(y * width + x, rgb));
    luma[y * width + x] = (uchar)(dot(c, (float3)(77, 150, 29) * 0x1p-8f) + 0.5f);
}

kernel void rewrite_flat(global const uchar *rgb, global uchar *luma, uint width, uint height)
{
    for (uint p = get_global_id(0); p < width * height; p += get_global_size(0))
        luma[p] = mad24(77, (int)rgb[3 * p], mad24(150, (int)rgb[3 * p + 1], mad24(29, (int)rgb[3 * p + 2], 128))) >> 8;
}
