zoneroute_library(zoneroute_worker_pool SOURCES worker_pool.cc)

zoneroute_program(zoneroute-server
  SOURCES handlers.cc http_endpoints.cc main.cc metrics.cc policy_registry.cc request_reader.cc
          response_writer.cc routing_service.cc rpc_status.cc serve.cc
  LINK zoneroute_console zoneroute_planner zoneroute_routing_proto zoneroute_standard_protos
       zoneroute_worker_pool absl::log_initialize gRPC::grpc++_reflection httplib::httplib
       prometheus-cpp::core)
