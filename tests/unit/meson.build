unit_tests = [
  'array_charts',
  'build_log',
  'command_line',
  'contents',
  'csv',
  'device',
  'digest',
  'error',
  'explain',
  'format',
  'formula',
  'lesson',
  'result_json',
  'size',
  'tune_noise',
  'tune_search',
  'tune_space',
  'type',
]
foreach name : unit_tests
  test(name, executable('test-' + name, name + '.c', dependencies: workbench_dep),
    suite: 'unit',
    env: test_environment,
    protocol: 'tap',
    timeout: 120,
  )
endforeach
