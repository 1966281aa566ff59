# Programs to capture. They stand for other people's, and release nothing, so they get no sanitizer.
stranger = declare_dependency(
  compile_args: '-fno-sanitize=all',
  link_args: '-fno-sanitize=all',
  include_directories: project_root,
  dependencies: quick_build,
)
captured_host = executable('host', 'faults.c', 'host.c', 'memory.c', 'order.c', 'programs.c',
  custom_target(input: 'kernels.cl', output: 'kernels.cl.inc', command: [embed, '@INPUT@'], capture: true),
  dependencies: [stranger, opencl, dependency('threads')],
)
opener = executable('opener', 'opener.c',
  dependencies: [stranger, opencl.partial_dependency(compile_args: true, includes: true), dependency('dl')],
)
test_environment.set('KILN_CAPTURED_HOST', captured_host.full_path())
test_environment.set('KILN_CAPTURED_OPENER', opener.full_path())

foreach name : ['saving', 'watching']
  test('capture-' + name, python,
    args: files('test_' + name + '.py'),
    suite: 'capture',
    env: test_environment,
    depends: [kiln_cli, captured_host, opener],
    timeout: 600,
  )
endforeach
