workbench_sources = files(
  'capture.c',
  'check.c',
  'check_scale.c',
  'checker_log.c',
  'checker_report.c',
  'client.c',
  'command_line.c',
  'data/codec.c',
  'data/csv.c',
  'data/csv_layout.c',
  'data/csv_number.c',
  'data/csv_rows.c',
  'data/npy.c',
  'data/npy_header.c',
  'data/png.c',
  'data_file.c',
  'experiment_file.c',
  'experiment_paths.c',
  'file.c',
  'format.c',
  'json_record.c',
  'message.c',
  'process.c',
  'result_json.c',
  'runs.c',
  'server.c',
  'session.c',
  'stage.c',
  'table.c',
  'worker.c',
)

workbench_dependencies = [
  kiln_private_dep,
  dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system'),
  dependency('libpng', version: '>= 1.6', include_type: 'system'),
]
workbench_arguments = [
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
]

workbench_dep = declare_dependency(
  link_with: static_library('workbench', workbench_sources,
    c_args: workbench_arguments,
    include_directories: project_root,
    dependencies: workbench_dependencies,
  ),
  compile_args: workbench_arguments,
  include_directories: project_root,
  dependencies: workbench_dependencies,
)
