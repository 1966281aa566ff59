// The mean of two integers, rounded down.

kernel void ref(global const int *lo, global const int *hi, global int *mid, int n)
{
    int i = get_global_id(0);
    if (i < n)
        mid[i] = (int)(((long)lo[i] + hi[i]) >> 1);
}

kernel void original(global const int *lo, global const int *hi, global int *mid, int n)
{
    int i = get_global_id(0);
    if (i < n) {
        int a = lo[i], b = hi[i];
        mid[i] = (a & b) + ((a ^ b) >> 1);
    }
}
// bug overflow: (a & b) + ((a ^ b) >> 1) ==> (a + b) >> 1
// bug division: (a ^ b) >> 1 ==> (a ^ b) / 2
// bug sign: int a = ==> uint a =
// bug precision: (a & b) + ((a ^ b) >> 1) ==> floor(0.5f * a + 0.5f * b)
// bug division: (a & b) + ((a ^ b) >> 1) ==> (a >> 1) + (b >> 1)

kernel void rewrite_hadd(global const int *lo, global const int *hi, global int *mid, int n)
{
    int i = get_global_id(0);
    if (i < n)
        mid[i] = hadd(lo[i], hi[i]);
}

kernel void rewrite_halves(global const int *lo, global const int *hi, global int *mid, int n)
{
    int i = get_global_id(0);
    if (i < n)
        mid[i] = (lo[i] >> 1) + (hi[i] >> 1) + (lo[i] & hi[i] & 1);
}
