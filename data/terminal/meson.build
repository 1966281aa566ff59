completions = datadir / 'bash-completion/completions'
install_data('kiln.bash', rename: 'kiln', install_dir: completions)
if builds_gui
  install_data('kiln.bash', rename: 'kiln-gui', install_dir: completions)
endif

# The page is made from `kiln --help`, so a cross build that cannot run kiln goes without.
man_page = []
if meson.can_run_host_binaries()
  man_page = custom_target('kiln.1',
    input: configure_file(input: 'kiln.1.in', output: 'kiln.1.in', configuration: man_values),
    output: 'kiln.1',
    command: [find_program('python3'), files('man_page.py'), kiln_cli, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
