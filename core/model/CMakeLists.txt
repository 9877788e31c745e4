zoneroute_library(zoneroute_model
  SOURCES cell_passes.cc closed_roads.cc imitation_metrics.cc positions.cc prospects.cc
          reachability.cc route_problem.cc schedule.cc similarity.cc team_clock.cc team_problem.cc
          team_schedule.cc travel_matrix.cc validation.cc violations.cc zoning.cc
  PUBLIC zoneroute_base)
# Nothing reads the floating-point flags, and keeping them exact stops comparisons from vectorising.
set_source_files_properties(cell_passes.cc PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
