// Blurs an RGBA picture: each pixel becomes a weighted mean of the 5 by 5 around it. The weights
// are 1 4 6 4 1 each way, which add up to 256. Past an edge, the edge's pixel counts again.

constant ushort weights[5] = {1, 4, 6, 4, 1};

size_t place(int x, int y, int width, int height)
{
    return (size_t)clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);
}

uchar4 mean(ushort4 sum)
{
    return convert_uchar4((sum + (ushort)128) / (ushort)256);
}

// naive: the whole 2-D neighbourhood, 25 loads for each pixel.
kernel void blur(global const uchar4 *picture, global uchar4 *blurred, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    ushort4 sum = 0;
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++)
            sum += (ushort)(weights[j] * weights[i]) *
                   convert_ushort4(picture[place(x + i - 2, y + j - 2, width, height)]);
    blurred[place(x, y, width, height)] = mean(sum);
}

// separable: blurring across and then down gives the same result with 10 loads. The price is
// a second pass, and an array between the two.
kernel void blur_across(global const uchar4 *picture, global ushort4 *across, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    ushort4 sum = 0;
    for (int i = 0; i < 5; i++)
        sum += weights[i] * convert_ushort4(picture[place(x + i - 2, y, width, height)]);
    across[place(x, y, width, height)] = sum;
}

kernel void blur_down(global const ushort4 *across, global uchar4 *blurred, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    ushort4 sum = 0;
    for (int j = 0; j < 5; j++)
        sum += weights[j] * across[place(x, y + j - 2, width, height)];
    blurred[place(x, y, width, height)] = mean(sum);
}

// tiled: both passes in one kernel, with the array between them a tile in local memory. The tile
// has a halo: two more rows above the work-group, and two below.
kernel void blur_tiled(global const uchar4 *picture, global uchar4 *blurred, int width, int height,
                       local ushort4 *tile)
{
    int x = get_global_id(0), y = get_global_id(1), top = y - get_local_id(1) - 2;
    int pitch = get_local_size(0), column = get_local_id(0);
    for (int row = get_local_id(1); row < get_local_size(1) + 4; row += get_local_size(1)) {
        ushort4 sum = 0;
        for (int i = 0; i < 5; i++)
            sum += weights[i] *
                   convert_ushort4(picture[place(x + i - 2, top + row, width, height)]);
        tile[row * pitch + column] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    ushort4 sum = 0;
    for (int j = 0; j < 5; j++)
        sum += weights[j] * tile[(get_local_id(1) + j) * pitch + column];
    if (x < width && y < height)
        blurred[place(x, y, width, height)] = mean(sum);
}

// tuned, for a GPU: a work-item walks down 16 pixels and keeps the last five rows in registers.
// No sum passes 16 bits, so one 32-bit addition serves two channels.
kernel void blur_gpu(global const uchar4 *picture, global uchar4 *blurred, int width, int height)
{
    int x = get_global_id(0), top = get_global_id(1) * 16;
    if (x >= width || top >= height)
        return;
    uint2 rows[5];
#pragma unroll
    for (int j = 0; j < 16 + 4; j++) {
        global const uint *line =
            (global const uint *)picture + place(0, top + j - 2, width, height);
        uint2 sum = 0;
#pragma unroll
        for (int i = 0; i < 5; i++) {
            uint pixel = line[clamp(x + i - 2, 0, width - 1)];
            sum += (uint)weights[i] * ((uint2)(pixel, pixel >> 8) & 0x00ff00ffu);
        }
        rows[j % 5] = sum;
        if (j < 4 || top + j - 4 >= height)
            continue;
        sum = 0x00800080u;
#pragma unroll
        for (int i = 0; i < 5; i++)
            sum += (uint)weights[i] * rows[(j + 1 + i) % 5];
        ((global uint *)blurred)[place(x, top + j - 4, width, height)] =
            (sum.x >> 8 & 0x00ff00ff) | (sum.y & 0xff00ff00);
    }
}

// tuned, for a CPU: plain loops over the bytes of 256 pixels of a row, which the compiler
// vectorises. The edges are dealt with outside them.
kernel void blur_cpu(global const uchar4 *picture, global uchar4 *blurred, int width, int height)
{
    int left = get_global_id(0) * 256, y = get_global_id(1);
    if (left >= width || y >= height)
        return;
    int count = min(256, width - left), first = max(-2, -left), end = min(count + 2, width - left);
    global const uchar *rows[5];
    for (int j = 0; j < 5; j++)
        rows[j] = (global const uchar *)(picture + place(left, y + j - 2, width, height));

    ushort room[4 * (256 + 4)], *down = room + 8;
    for (int i = 4 * first; i < 4 * end; i++)
        down[i] = rows[0][i] + 4 * rows[1][i] + 6 * rows[2][i] + 4 * rows[3][i] + rows[4][i];
    for (int i = 4 * first - 1; i >= -8; i--)
        down[i] = down[i + 4];
    for (int i = 4 * end; i < 4 * (count + 2); i++)
        down[i] = down[i - 4];

    global uchar *to = (global uchar *)(blurred + place(left, y, width, height));
    for (int i = 0; i < 4 * count; i++)
        to[i] = (ushort)(down[i - 8] + 4 * down[i - 4] + 6 * down[i] + 4 * down[i + 4] +
                         down[i + 8] + 128) / 256;
}
