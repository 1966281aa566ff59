test('whole-api-1.0', executable('test-whole-api-1.0', '1.0/whole_api.c', dependencies: [kiln_dep, quick_build]),
  suite: 'release',
  env: test_environment,
  workdir: meson.current_source_dir() / '1.0',
  timeout: 600,
)

test('stored', python, args: files('test_stored.py'), suite: 'release', env: test_environment, timeout: 600)
