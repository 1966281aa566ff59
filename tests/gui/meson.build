with_display = find_program('with-display.sh')
driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', 'plotting.c', 'widgets.c', dependencies: gui_dep),
  dependencies: gui_dep,
)

test_environment.set('KILN_GUI', kiln_gui.full_path())
foreach name : ['devices', 'drivers', 'editing', 'exporting', 'files', 'help', 'lessons', 'mistakes', 'peak', 'plots', 'running', 'sweeping', 'tuning']
  program = executable('test-' + name, name + '.c', dependencies: driver_dep)
  test('window-' + name, with_display,
    args: name == 'devices' ? [several_platforms.full_path(), program] : [program],
    suite: 'gui',
    env: test_environment,
    depends: kiln_gui,
    timeout: 600,
  )
endforeach

foreach name : ['plots', 'window']
  benchmark(name, with_display,
    args: executable('bench-' + name, '../bench/' + name + '.c', dependencies: driver_dep),
    timeout: 600,
  )
endforeach
