# Tests run on PoCL alone unless they ask for more. GLib's own allocator would hide leaks.
test_environment = environment({
  'OCL_ICD_VENDORS': 'libpocl.so.2',
  'POCL_CACHE_DIR': meson.project_build_root() / 'pocl-cache',
  'XDG_CACHE_HOME': meson.project_build_root() / 'cache', # not the user's, with its peaks
  'ASAN_OPTIONS': 'use_sigaltstack=0', # LLVM gives each thread its own, which ASan fails to free
  'G_SLICE': 'always-malloc',
  'KILN_SOURCE_ROOT': meson.project_source_root(),
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'MESA_SHADER_CACHE_DIR': meson.project_build_root() / 'mesa-cache', # even with another home
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})
several_platforms = find_program('support/several-platforms.sh')

# Tests spend their time in the product and the drivers, so theirs is built the quickest way. Not
# for fuzzing, which wants speed, and whose sanitizers make gold warn.
quick_build = get_option('buildtype') != 'release' ? declare_dependency() : declare_dependency(
  compile_args: '-O0',
  link_args: cc.get_supported_link_arguments('-fuse-ld=gold'),
)

if builds_cli or builds_gui
  test_dep = [workbench_dep, quick_build]
  subdir('support')
endif
if builds_cli
  # The system's own comes first: that is the one for which packages install NumPy.
  python = find_program('/usr/bin/python3', 'python3')
  test_environment.set('KILN', kiln_cli.full_path())
  test_environment.set('KILN_PYTHON', python.full_path())
  subdir('unit')
  subdir('fuzz')
  subdir('device')
  subdir('cli')
  subdir('capture')
  subdir('embed')
  subdir('release')
endif
if builds_gui
  subdir('gui')
endif
subdir('bench')
