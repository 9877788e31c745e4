add_subdirectory(library)

zoneroute_library(zoneroute_connection
  SOURCES connection.cc proto_json.cc request_builder.cc
  PUBLIC zoneroute::client zoneroute_model
  PRIVATE zoneroute_standard_protos)

add_subdirectory(output)

zoneroute_program(zoneroute
  SOURCES challenge_command.cc credentials.cc example_command.cc input.cc load_command.cc
          load_generator.cc load_requests.cc main.cc plan_command.cc policies_command.cc
          scorecard.cc smoke_command.cc team_command.cc
  LINK zoneroute_connection zoneroute_console zoneroute_generators zoneroute_output zoneroute_sheets
       absl::log_initialize nlohmann_json::nlohmann_json OpenSSL::Crypto)
