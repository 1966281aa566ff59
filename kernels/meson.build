sample_names = ['hello', 'mult', 'saxpy', 'vadd', 'square']

embed = find_program('embed.sh')
kernel_includes = include_directories('.')
embedded_kernels = []
foreach name : sample_names + ['peak']
  embedded_kernels += custom_target(
    input: name + '.cl',
    output: name + '.cl.inc',
    command: [embed, '@INPUT@'],
    capture: true,
  )
endforeach
