zoneroute_library(zoneroute_formats
  SOURCES challenge_folder.cc challenge_route.cc challenge_sequences.cc json_stream.cc
          orienteering_file.cc
  PUBLIC zoneroute_model
  PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(zoneroute_formats SYSTEM PUBLIC ${RapidJSON_INCLUDE_DIRS})
