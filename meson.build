project('kiln', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DKILN_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wwrite-strings',
    '-Wvla',
    '-Wformat-security',
    # Arrays are read through whichever element type a kernel declares.
    '-fno-strict-aliasing',
    # References must round as they are written.
    '-ffp-contract=off',
  ),
  language: 'c',
)

subdir('kernels')
subdir('libcore')

builds_cli = not get_option('cli').disabled()
builds_gui = not get_option('gui').disabled()
project_root = include_directories('.')
if builds_cli or builds_gui
  subdir('data')
  subdir('workbench')
endif
if builds_cli
  subdir('cli')
  subdir('data/terminal')
endif
if builds_gui
  subdir('gui')
  subdir('data/desktop')
endif
if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif
