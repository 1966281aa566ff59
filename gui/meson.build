gui_sources = files(
  'application.c',
  'dialogs.c',
  'doctor/doctor_page.c',
  'editor/editor.c',
  'editor/marks.c',
  'editor/search_bar.c',
  'editor/variant_follower.c',
  'export_actions.c',
  'file_actions.c',
  'form/choice.c',
  'form/device_chooser.c',
  'form/device_details.c',
  'form/field.c',
  'form/form.c',
  'form/kernel_chooser.c',
  'form/layout.c',
  'job_banner.c',
  'look.c',
  'menus.c',
  'model/address.c',
  'model/builder.c',
  'model/classics.c',
  'model/disk_watch.c',
  'model/document.c',
  'model/document_file.c',
  'model/draft.c',
  'model/export_job.c',
  'model/lane.c',
  'model/outcome.c',
  'model/runner.c',
  'model/state.c',
  'plots/plot_area.c',
  'results/column.c',
  'results/log_page.c',
  'results/output_page.c',
  'results/output_row.c',
  'results/output_table.c',
  'results/results.c',
  'results/runs_table.c',
  'results/text_page.c',
  'results/verdict_bar.c',
  'run_actions.c',
  'sweep/sweep_dialog.c',
  'sweep/sweep_job.c',
  'tune/ranking.c',
  'tune/tune_dialog.c',
  'tune/tune_job.c',
  'window.c',
)

gui_dependencies = [
  workbench_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
]
gui_arguments = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
  '-DGTK_SOURCE_VERSION_MAX_ALLOWED=GTK_SOURCE_VERSION_5_6',
]

# Generated code, which is not held to the project's warnings. It registers itself, so nothing
# refers to it and it must be linked whole.
gui_resources = static_library('gui-resources',
  import('gnome').compile_resources('resources', 'kiln.gresource.xml',
    source_dir: ['.', '../data'],
  ),
  c_args: '-w',
  dependencies: gui_dependencies,
)

gui_dep = declare_dependency(
  link_with: static_library('gui', gui_sources,
    c_args: gui_arguments,
    dependencies: gui_dependencies,
  ),
  link_whole: gui_resources,
  compile_args: gui_arguments,
  dependencies: gui_dependencies,
)

kiln_gui = executable('kiln-gui', 'main.c', dependencies: gui_dep, install: true)
install_data('org.kiln.Kiln.desktop', install_dir: get_option('datadir') / 'applications')
install_data('org.kiln.Kiln.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
