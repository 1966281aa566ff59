/* Filters as video code writes them, with their faults beside them. */
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define AT (int2)(get_global_id(0), get_global_id(1))
#define AT_3D (int4)(AT, get_global_id(2), 0)

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* The mean of a pixel, the one to its left and the one above it. */
float4 mean(read_only image2d_t src, int2 at)
{
    return (read_imagef(src, edge, at) + read_imagef(src, edge, at - (int2)(1, 0)) +
            read_imagef(src, edge, at - (int2)(0, 1))) / 3;
}

/* `fault` brightens by so many levels; -1 leaves the last column out, and -2 the odd rows of odd heights. */
kernel void smooth(write_only image2d_t dst, read_only image2d_t src, int fault)
{
    const int2 at = AT, size = get_image_dim(dst);
    if (!(fault == -1 && at.x == size.x - 1) && !(fault == -2 && size.y % 2 && at.y % 2))
        write_imagef(dst, at, mean(src, at) + max(fault, 0) / 255.0f);
}

kernel void copy(write_only image2d_t dst, read_only image2d_t src) { write_imagef(dst, AT, read_imagef(src, edge, AT)); }
kernel void halve(write_only image2d_t dst, read_only image2d_t src) { write_imagef(dst, AT, read_imagef(src, edge, 2 * AT)); }
kernel void count_up(write_only image2d_t dst, read_only image2d_t src) { write_imageui(dst, AT, read_imageui(src, edge, AT) + 1); }

kernel void gather(read_only image1d_buffer_t table, global float *out)
{
    const float4 pixel = read_imagef(table, (int)get_global_id(0));
    out[get_global_id(0)] = pixel.x + 2 * pixel.y + 3 * pixel.z + 4 * pixel.w;
}

kernel void transpose(read_only image1d_buffer_t src, write_only image1d_buffer_t dst)
{
    write_imagef(dst, (int)(AT.x * get_global_size(1) + AT.y), read_imagef(src, (int)(AT.y * get_global_size(0) + AT.x)));
}

/* Any `by` but 0 writes outside the image, so it is for the checker alone. */
#define INVERT(at) write_imagef(dst, at + by, 1 - read_imagef(src, at))
kernel void line(read_only image1d_t src, write_only image1d_t dst, int by) { INVERT((int)get_global_id(0)); }
kernel void buffer(read_only image1d_buffer_t src, write_only image1d_buffer_t dst, int by) { INVERT((int)get_global_id(0)); }
kernel void lines(read_only image1d_array_t src, write_only image1d_array_t dst, int by) { INVERT(AT); }
kernel void planes(read_only image2d_array_t src, write_only image2d_array_t dst, int by) { INVERT(AT_3D); }
#ifdef cl_khr_3d_image_writes
kernel void volume(read_only image3d_t src, write_only image3d_t dst, int by) { INVERT(AT_3D); }
#endif
