// log(1 + e^x), without overflow.

__kernel void ref(const int N, __global const float *X, __global float *Y)
{
  const int i = get_global_id(0);
  if (i < N)
    Y[i] = X[i] > 30.0f ? X[i] : log1p(exp(X[i]));
}

__kernel void original(const int N, __global const float *X, __global float *Y)
{
  const int i = get_global_id(0);
  if (i >= N) return;
  const float x = X[i];
  Y[i] = fmax(x, 0.0f) + log1p(exp(-fabs(x)));
}
// bug unstable: fmax(x, 0.0f) + log1p(exp(-fabs(x))) ==> log1p(exp(x))
// bug abs: -fabs(x) ==> -x
// bug sign: fmax(x, 0.0f) ==> x
// bug operator: log1p( ==> log(
// bug guard: if (i >= N) return; ==>

__kernel void rewrite_branches(const int N, __global const float *X, __global float *Y)
{
  const int i = get_global_id(0);
  if (i >= N) return;
  if (X[i] > 0.0f)
    Y[i] = X[i] + log1p(exp(-X[i]));
  else
    Y[i] = log1p(exp(X[i]));
}
