set(sources
  fleet/annealer.cc fleet/detours.cc fleet/elites.cc fleet/fleet_search.cc
  fleet/fleet_workspace.cc fleet/plan_state.cc fleet/repair.cc
  fleet/ruin.cc fleet/split.cc fleet/tour.cc path/instance.cc path/timeline.cc
  route/construction.cc route/cycle_patcher.cc route/descent.cc route/exhaustive.cc
  route/kicks.cc route/refiner.cc route/relocation.cc route/route.cc
  route/visit_search.cc route/working_time_search.cc route/workspace.cc
  small_tours.cc)
zoneroute_library(zoneroute_search SOURCES ${sources} PUBLIC zoneroute_model absl::absl_check)

if(ZONEROUTE_BUILD_TESTS)
  # The search's own tests run on this copy, which recounts the gain of every move.
  zoneroute_library(zoneroute_checked_search SOURCES ${sources} PUBLIC zoneroute_model absl::absl_check)
  target_compile_definitions(zoneroute_checked_search PUBLIC ZONEROUTE_CHECKED)
endif()
