zoneroute_library(zoneroute_search
  SOURCES construction.cc cycle_patcher.cc descent.cc exhaustive.cc instance.cc kicks.cc neighbours.cc refiner.cc relocation.cc
          reversal.cc route.cc segment_exchange.cc time_scale.cc timeline.cc
  PUBLIC zoneroute_model)
