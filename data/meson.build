# Generated code, which is not held to the project's warnings.
lesson_resources = import('gnome').compile_resources('lesson_resources', 'lessons.gresource.xml',
  source_dir: 'lessons',
  c_name: 'kiln_lessons',
)
lessons_dep = declare_dependency(
  link_with: static_library('lessons', lesson_resources,
    c_args: '-w',
    dependencies: dependency('gio-2.0'),
  ),
)

# For teachers to copy and to test. The programs do not read them from here.
datadir = get_option('datadir')
install_subdir('experiments', install_dir: datadir / 'kiln')
install_subdir('lessons', install_dir: datadir / 'kiln')

install_data('../LICENSE', '../README.md', install_dir: datadir / 'doc/kiln')
install_subdir(meson.project_source_root() / 'docs', install_dir: datadir / 'doc/kiln')

man_values = {'VERSION': meson.project_version(), 'DATADIR': get_option('prefix') / datadir}
