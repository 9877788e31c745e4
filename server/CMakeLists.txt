zoneroute_library(zoneroute_worker_pool SOURCES worker_pool.cc)

zoneroute_program(zoneroute-server
  SOURCES field_reader.cc handlers.cc http_endpoints.cc main.cc metrics.cc policy_registry.cc
          response_writer.cc route_request_reader.cc routing_service.cc rpc_status.cc serve.cc
          team_request_reader.cc
  LINK zoneroute_console zoneroute_planner zoneroute_routing_proto zoneroute_standard_protos
       zoneroute_worker_pool absl::log_initialize gRPC::grpc++_reflection httplib::httplib
       prometheus-cpp::core)
