cli_tests = [
  'data',
  'driver_code',
  'arguments',
  'awkward',
  'check',
  'docs',
  'experiments',
  'guesses',
  'layout',
  'mistakes',
  'samples',
]
foreach name : cli_tests
  test(name, python,
    args: files('test_' + name + '.py'),
    suite: 'cli',
    env: test_environment,
    depends: kiln_cli,
    timeout: 600,
  )
endforeach
