zoneroute_program(zoneroute
  SOURCES challenge_command.cc connection.cc example_command.cc main.cc plan_command.cc
          proto_json.cc request_builder.cc route_table.cc scorecard.cc smoke_command.cc
          team_command.cc team_table.cc time_text.cc
  LINK zoneroute_console zoneroute_formats zoneroute_generators zoneroute_routing_proto
       zoneroute_standard_protos absl::log_initialize nlohmann_json::nlohmann_json)
