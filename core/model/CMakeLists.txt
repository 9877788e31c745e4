zoneroute_library(zoneroute_model
  SOURCES cell_passes.cc driven/imitation_metrics.cc driven/similarity.cc
          evaluation/fleet_schedule.cc evaluation/schedule.cc feasibility/reachability.cc
          feasibility/servability.cc geometry/positions.cc problem.cc roads.cc time/plan_clock.cc
          travel_matrix.cc validation.cc violations.cc zoning.cc
  PUBLIC zoneroute_base)
# Nothing reads the floating-point flags, and keeping them exact stops comparisons from vectorising.
set_source_files_properties(cell_passes.cc PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
