// fails limits: writes global memory
kernel void tally(global const int *digits, global int *bins)
{
    global int *bin = bins + digits[get_global_id(0)];
    atomic_add(bin, 2);
    atomic_dec(bin);
}
