cli_tests = [
  'data',
  'driver_code',
  'arguments',
  'awkward',
  'check',
  'docs',
  'doctor',
  'drivers',
  'experiments',
  'gallery',
  'guesses',
  'layout',
  'lessons',
  'mistakes',
  'peak',
  'samples',
  'tune',
  'verdicts',
]
foreach name : cli_tests
  test(name, python,
    args: files('test_' + name + '.py'),
    suite: 'cli',
    env: test_environment,
    depends: [kiln_cli, mock_driver],
    timeout: 600,
  )
endforeach
