zoneroute_library(zoneroute_search
  SOURCES construction.cc cycle_patcher.cc descent.cc exhaustive.cc instance.cc kicks.cc
          neighbours.cc refiner.cc relocation.cc route.cc small_tours.cc time_scale.cc timeline.cc
          zone_by_zone.cc
  PUBLIC zoneroute_model)

add_subdirectory(team)
