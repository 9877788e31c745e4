#include "server/rpc_status.h"

#include <string>

#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"

namespace zoneroute {
namespace {

// A client refuses long trailers, and would see RESOURCE_EXHAUSTED in place of the cause.
constexpr size_t kMaxBadRequestBytes = 1500;

std::string ReasonFor(absl::StatusCode code) {
  if (code == absl::StatusCode::kInvalidArgument) return "INVALID_REQUEST";
  if (code == absl::StatusCode::kFailedPrecondition) return "NO_ROUTE";
  if (code == absl::StatusCode::kUnavailable) return "OVERLOADED";
  return absl::StatusCodeToString(code);
}

}  // namespace

grpc::Status ToRpcStatus(const absl::Status& status, const Violations& violations) {
  if (status.ok()) return grpc::Status::OK;
  google::rpc::Status details;
  details.set_code(status.raw_code());
  details.set_message(status.message());

  google::rpc::ErrorInfo info;
  info.set_reason(ReasonFor(status.code()));
  info.set_domain("zoneroute");
  details.add_details()->PackFrom(info);

  google::rpc::BadRequest bad_request;
  for (const auto& [field, description] : violations.entries()) {
    if (bad_request.ByteSizeLong() > kMaxBadRequestBytes) break;
    google::rpc::BadRequest::FieldViolation& violation = *bad_request.add_field_violations();
    violation.set_field(field);
    violation.set_description(description);
  }
  if (!violations.empty()) details.add_details()->PackFrom(bad_request);
  return {static_cast<grpc::StatusCode>(status.code()), details.message(),
          details.SerializeAsString()};
}

}  // namespace zoneroute
