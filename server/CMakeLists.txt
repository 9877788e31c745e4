zoneroute_library(zoneroute_serving
  SOURCES accelerator.cc batcher.cc device_health.cc field_reader.cc handlers.cc http_endpoints.cc
          metrics.cc policy_registry.cc response_writer.cc route_request_reader.cc
          routing_service.cc rpc_status.cc server.cc serving_state.cc team_request_reader.cc
          worker_pool.cc
  PUBLIC zoneroute_planner zoneroute_routing_proto prometheus-cpp::core
  PRIVATE zoneroute_generators zoneroute_standard_protos gRPC::grpc++_reflection httplib::httplib)

zoneroute_program(zoneroute-server
  SOURCES main.cc
  LINK zoneroute_console zoneroute_serving zoneroute_standard_protos absl::log_initialize)
