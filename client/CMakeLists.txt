zoneroute_library(zoneroute_connection
  SOURCES connection.cc request_builder.cc
  PUBLIC zoneroute_model zoneroute_routing_proto
  PRIVATE zoneroute_standard_protos)

zoneroute_program(zoneroute
  SOURCES challenge_command.cc example_command.cc load_command.cc load_generator.cc load_requests.cc
          main.cc plan_command.cc proto_json.cc route_table.cc scorecard.cc smoke_command.cc
          team_command.cc team_table.cc time_text.cc
  LINK zoneroute_connection zoneroute_console zoneroute_formats zoneroute_generators
       absl::log_initialize nlohmann_json::nlohmann_json)
