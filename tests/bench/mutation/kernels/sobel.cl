// The strength of the edges in a grey image; the border is black.
#define AT(dx, dy) grey[(y + (dy)) * imageWidth + x + (dx)]

__kernel void ref(__global const uchar* grey, __global uchar* edges, int imageWidth, int imageHeight)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= imageWidth || y >= imageHeight) return;
    int gx = 0, gy = 0;
    if (x > 0 && y > 0 && x < imageWidth - 1 && y < imageHeight - 1)
        for (int d = -1; d <= 1; d++) {
            gx += (d == 0 ? 2 : 1) * (AT(1, d) - AT(-1, d));
            gy += (d == 0 ? 2 : 1) * (AT(d, 1) - AT(d, -1));
        }
    edges[y * imageWidth + x] = min(abs(gx) + abs(gy), 255u);
}

__kernel void original(__global const uchar* grey, __global uchar* edges, int imageWidth, int imageHeight)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= imageWidth || y >= imageHeight) return;
    uchar strength = 0;
    if (x >= 1 && y >= 1 && x + 1 < imageWidth && y + 1 < imageHeight) {
        int gx = AT(1, -1) + 2 * AT(1, 0) + AT(1, 1) - AT(-1, -1) - 2 * AT(-1, 0) - AT(-1, 1);
        int gy = AT(-1, 1) + 2 * AT(0, 1) + AT(1, 1) - AT(-1, -1) - 2 * AT(0, -1) - AT(1, -1);
        strength = convert_uchar_sat(abs(gx) + abs(gy));
    }
    edges[y * imageWidth + x] = strength;
}
// bug overflow: convert_uchar_sat ==> convert_uchar
// bug overflow: int gx ==> char gx
// bug abs: abs(gx) + abs(gy) ==> abs(gx + gy)
// bug bounds: y + 1 < imageHeight ==> y < imageHeight
// bug shape: edges[y * imageWidth ==> edges[y * imageHeight
// bug shape: x + 1 < imageWidth ==> x + 1 < imageHeight

__kernel void rewrite_diagonals(__global const uchar* grey, __global uchar* edges, int imageWidth, int imageHeight)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= imageWidth || y >= imageHeight) return;
    if (x == 0 || y == 0 || x == imageWidth - 1 || y == imageHeight - 1) {
        edges[y * imageWidth + x] = 0;
        return;
    }
    int falling = AT(1, 1) - AT(-1, -1), rising = AT(1, -1) - AT(-1, 1);
    int gx = falling + rising + 2 * (AT(1, 0) - AT(-1, 0)), gy = falling - rising + 2 * (AT(0, 1) - AT(0, -1));
    edges[y * imageWidth + x] = clamp(max(gx, -gx) + max(gy, -gy), 0, 255);
}
