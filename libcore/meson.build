libkiln_sources = files(
  'base/cl_error.c',
  'base/error.c',
  'base/formula_evaluate.c',
  'base/formula_parse.c',
  'base/host.c',
  'base/pool.c',
  'base/size.c',
  'base/text.c',
  'device/arg_rules.c',
  'device/buffer.c',
  'device/context.c',
  'device/discovery.c',
  'device/image.c',
  'device/kernel.c',
  'device/launch.c',
  'device/program.c',
  'device/type_probe.c',
  'execute/execution.c',
  'execute/fill.c',
  'execute/guard.c',
  'execute/measure.c',
  'execute/progress.c',
  'execute/slack.c',
  'execute/storage.c',
  'judge/baseline.c',
  'judge/census.c',
  'judge/conclusion.c',
  'judge/elements.c',
  'judge/faults.c',
  'judge/judge.c',
  'judge/match.c',
  'judge/outputs.c',
  'judge/reach.c',
  'judge/reference.c',
  'judge/reference_host.c',
  'judge/remarks.c',
  'judge/tolerance.c',
  'model/build_log.c',
  'model/build_options.c',
  'model/contents.c',
  'model/contents_parse.c',
  'model/data.c',
  'model/device.c',
  'model/experiment.c',
  'model/files.c',
  'model/key.c',
  'model/key_table.c',
  'model/launch_rules.c',
  'model/outline.c',
  'model/result.c',
  'model/sampler.c',
  'model/signature.c',
  'model/source.c',
  'model/token.c',
  'model/type.c',
  'model/value.c',
  'peak/arithmetic.c',
  'peak/latency.c',
  'peak/memory.c',
  'peak/peak.c',
  'peak/rig.c',
  'peak/transfers.c',
  'plan/arrays.c',
  'plan/bindings.c',
  'plan/capacity.c',
  'plan/defaults.c',
  'plan/draft.c',
  'plan/expectations.c',
  'plan/guess.c',
  'plan/meaning.c',
  'plan/names.c',
  'plan/origin.c',
  'plan/plan.c',
  'plan/planner.c',
  'plan/range.c',
  'plan/size.c',
  'plan/steps.c',
  'plan/values.c',
  'run/build.c',
  'run/chunks.c',
  'run/live.c',
  'run/planning.c',
  'run/replay.c',
  'run/routine.c',
  'run/run.c',
  'samples/catalog.c',
  'samples/reduction.c',
)
foreach name : sample_names
  libkiln_sources += files('samples' / name + '.c')
endforeach

opencl = dependency('OpenCL', include_type: 'system')
libkiln_dependencies = [opencl, dependency('threads'), cc.find_library('m')]
public_includes = include_directories('include')

libkiln = static_library('kiln', libkiln_sources, embedded_kernels,
  include_directories: [public_includes, kernel_includes],
  dependencies: libkiln_dependencies,
  pic: true,
  install: stands_alone,
)

kiln_dep = declare_dependency(
  link_with: libkiln,
  include_directories: public_includes,
  dependencies: libkiln_dependencies,
)
meson.override_dependency('kiln', kiln_dep)

if stands_alone
  install_subdir('include/kiln', install_dir: get_option('includedir'))
  import('pkgconfig').generate(libkiln,
    name: 'Kiln',
    filebase: 'kiln',
    description: 'Build, run, time and verify OpenCL kernels',
  )
  subdir('examples')
endif

# Kiln's own programs and tests may also use the private headers.
kiln_private_dep = declare_dependency(dependencies: kiln_dep, include_directories: '.')
