// C = alpha A B + beta C, for A of M by K and B of K by N.

__kernel void ref(const int M, const int N, const int K, const float alpha, const __global float* A, const __global float* B, const float beta, __global float* C) {
    const int m = get_global_id(0), n = get_global_id(1);
    if (m >= M || n >= N) return;
    float acc = 0.0f;
    for (int k = 0; k < K; k++)
        acc += A[m*K + k] * B[k*N + n];
    C[m*N + n] = alpha*acc + beta*C[m*N + n];
}

__kernel void original(const int M, const int N, const int K, const float alpha, const __global float* A, const __global float* B, const float beta, __global float* C) {
    const int row = get_global_id(0), col = get_global_id(1);
    if (row < M && col < N) {
        const __global float* a = A + row*K;
        const __global float* b = B + col;
        float acc = 0.0f;
        for (int k = 0; k < K; k++, b += N)
            acc = fma(a[k], *b, acc);
        const int at = row*N + col;
        C[at] = alpha*acc + beta*C[at];
    }
}
// bug shape: row*K ==> row*N
// bug shape: b += N ==> b += K
// bug shape: k < K ==> k < M
// bug shape: row*N + col ==> row*M + col
// bug scalars: alpha*acc + beta*C[at] ==> alpha*(acc + C[at])
// bug initial: int k = 0 ==> int k = 1
// bug bounds: col < N ==> col <= N

__kernel void rewrite_columns_first(const int M, const int N, const int K, const float alpha, const __global float* A, const __global float* B, const float beta, __global float* C) {
    const int col = get_global_id(0), row = get_global_id(1);
    if (row >= M || col >= N) return;
    float acc = 0.0f;
    for (int k = K - 1; k >= 0; k--)
        acc += A[row*K + k] * B[k*N + col];
    C[row*N + col] = beta*C[row*N + col] + alpha*acc;
}

__kernel void rewrite_scaled_terms(const int M, const int N, const int K, const float alpha, const __global float* A, const __global float* B, const float beta, __global float* C) {
    const int row = get_global_id(0), col = get_global_id(1);
    if (row >= M || col >= N) return;
    float acc = beta*C[row*N + col];
    for (int k = 0; k < K; k++)
        acc += (alpha*A[row*K + k]) * B[k*N + col];
    C[row*N + col] = acc;
}
