/* For each kind of image, a kernel that reads three images into buffers and writes three from
 * buffers, so that a mistake on the way in cannot undo one on the way out. */
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)

#define PARAMETERS(type, t, pixel) \
    read_only type in_##t, global pixel *read_##t, global const pixel *write_##t, write_only type out_##t

#define KERNEL(name, type, at) \
    kernel void name(PARAMETERS(type, f, float4), PARAMETERS(type, i, int4), PARAMETERS(type, u, uint4), \
                     int add_alpha) \
    { \
        const size_t k = (Z * get_global_size(1) + Y) * get_global_size(0) + X; \
        read_f[k] = read_imagef(in_f, at); \
        read_i[k] = read_imagei(in_i, at) | (int4)(0, 0, 0, add_alpha); \
        read_u[k] = read_imageui(in_u, at) | (uint4)(0, 0, 0, add_alpha); \
        write_imagef(out_f, at, write_f[k]); \
        write_imagei(out_i, at, write_i[k]); \
        write_imageui(out_u, at, write_u[k]); \
    }

KERNEL(line, image1d_t, X)
KERNEL(buffer, image1d_buffer_t, X)
KERNEL(lines, image1d_array_t, (int2)(X, Y))
KERNEL(plane, image2d_t, (int2)(X, Y))
KERNEL(planes, image2d_array_t, (int4)(X, Y, Z, 0))
#ifdef cl_khr_3d_image_writes
KERNEL(volume, image3d_t, (int4)(X, Y, Z, 0))
#endif
