foreach release : ['1.0', '1.1']
  test('whole-api-' + release,
    executable('test-whole-api-' + release, release / 'whole_api.c', dependencies: [kiln_dep, quick_build]),
    suite: 'release',
    env: test_environment,
    workdir: meson.current_source_dir() / release,
    timeout: 600,
  )
endforeach

test('stored', python,
  args: files('test_stored.py'),
  suite: 'release',
  env: test_environment,
  depends: [kiln_cli, captured_host],
  timeout: 600,
)
