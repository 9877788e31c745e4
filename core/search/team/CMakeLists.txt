zoneroute_library(zoneroute_team_search
  SOURCES annealer.cc detours.cc elites.cc fleet.cc nearest_nodes.cc repair.cc roster.cc ruin.cc
          split.cc team_search.cc team_workspace.cc tour.cc
  PUBLIC zoneroute_search)
