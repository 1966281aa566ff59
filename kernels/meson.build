sample_names = [
  'hello', 'mult', 'saxpy', 'vadd', 'square',
  'sum', 'dot', 'scan', 'histogram', 'transpose', 'matmul', 'blur', 'mandelbrot', 'life', 'nbody',
]

embed = find_program('embed.sh')
kernel_includes = include_directories('.')
embedded_kernels = []
foreach name : sample_names + ['reduce', 'peak']
  embedded_kernels += custom_target(
    input: name + '.cl',
    output: name + '.cl.inc',
    command: [embed, '@INPUT@'],
    capture: true,
  )
endforeach
