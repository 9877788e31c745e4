zoneroute_library(zoneroute_search
  SOURCES construction.cc cycle_patcher.cc descent.cc exhaustive.cc instance.cc kicks.cc neighbours.cc refiner.cc relocation.cc
          route.cc time_scale.cc timeline.cc
  PUBLIC zoneroute_model)

add_subdirectory(team)
