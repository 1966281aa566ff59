fuzz_targets = [
  'build_log',
  'build_options',
  'checker_log',
  'contents',
  'csv',
  'experiment',
  'formula',
  'lesson_text',
  'message',
  'npy',
  'outline',
  'result_json',
  'survey',
]

# Each program takes from this the one driver whose entry point it lacks. An archive also lets any
# compiler build fuzzer.c, which links only against libFuzzer.
fuzz_support = static_library('fuzz-support', 'arrays.c', 'fuzzer.c', 'property_test.c',
  dependencies: test_dep,
)
has_fuzzer_coverage = '-fsanitize=fuzzer-no-link' in get_option('c_args')

foreach name : fuzz_targets
  properties = executable('test-' + name, name + '.c',
    link_with: fuzz_support,
    dependencies: test_dep,
  )
  test(name + '-properties', properties,
    suite: 'unit',
    env: test_environment,
    protocol: 'tap',
    timeout: 120,
  )
  if has_fuzzer_coverage
    executable('fuzz-' + name,
      objects: properties.extract_objects(name + '.c'),
      link_args: '-fsanitize=fuzzer',
      link_with: fuzz_support,
      dependencies: test_dep,
    )
  endif
endforeach
