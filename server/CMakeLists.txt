# What the server's threads share, with no gRPC.
zoneroute_library(zoneroute_scheduling
  SOURCES admission.cc batcher.cc device_health.cc policy_loader.cc policy_registry.cc
          policy_store.cc scheduling.cc worker_pool.cc
  PUBLIC zoneroute_planner
  PRIVATE zoneroute_formats zoneroute_generators absl::absl_log)

zoneroute_library(zoneroute_serving
  SOURCES accelerator.cc call.cc device_choice.cc field_reader.cc handlers.cc http_endpoints.cc
          json_log.cc metrics.cc process.cc response_writer.cc route_request_reader.cc
          routing_service.cc rpc_status.cc security.cc server.cc serving_state.cc
          team_request_reader.cc tls_check.cc tls_files.cc wire.cc
  PUBLIC zoneroute_routing_proto zoneroute_scheduling prometheus-cpp::core
  PRIVATE zoneroute_formats zoneroute_generators zoneroute_standard_protos absl::log_initialize
          gRPC::grpc++_reflection httplib::httplib nlohmann_json::nlohmann_json OpenSSL::SSL
          re2::re2)
# By default, a sixth connection in a burst must wait a second to try again, and each idle one wakes
# its thread a hundred times a second.
target_compile_definitions(httplib::httplib INTERFACE
  CPPHTTPLIB_LISTEN_BACKLOG=4096 CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND=900000)

zoneroute_program(zoneroute-server
  SOURCES main.cc
  LINK zoneroute_console zoneroute_serving zoneroute_standard_protos)
