#include "server/wire.h"

#include <algorithm>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"
#include "grpcpp/support/proto_buffer_reader.h"

#include "core/base/status_macros.h"
#include "core/model/limits.h"
#include "core/model/validation.h"
#include "zoneroute/v1/routing.pb.h"

namespace zoneroute {
namespace {

using google::protobuf::internal::WireFormatLite;

constexpr int kStopsField = v1::PlanRouteRequest::kStopsFieldNumber;
static_assert(kStopsField == v1::PlanTeamRequest::kStopsFieldNumber);
static_assert(kStopsField == v1::EvaluateRouteRequest::kStopsFieldNumber);
constexpr int kMostFields = 8 * kMaxStops;
constexpr int kMostFieldsCounted = 1 << 20;

}  // namespace

size_t RequestOutline::Weight() const {
  const size_t side = stops <= kMaxStops ? stops : 0;
  return std::max(bytes, sizeof(double) * side * side);
}

RequestOutline Outline(grpc::ByteBuffer& request) {
  RequestOutline outline{.bytes = request.Length()};
  if (outline.bytes == 0) return outline;
  grpc::ProtoBufferReader reader(&request);
  google::protobuf::io::CodedInputStream stream(&reader);
  while (outline.fields < kMostFieldsCounted) {
    const uint32_t tag = stream.ReadTag();
    if (tag == 0 || !WireFormatLite::SkipField(&stream, tag)) break;
    ++outline.fields;
    if (WireFormatLite::GetTagFieldNumber(tag) == kStopsField) ++outline.stops;
  }
  return outline;
}

absl::Status Parse(grpc::ByteBuffer& bytes, const RequestOutline& outline,
                   google::protobuf::MessageLite& request, Violations& violations) {
  ValidateSizes(outline.stops, /*locations=*/1, /*cells=*/1, violations);
  if (violations.empty() && outline.fields > kMostFields) {
    violations.Add("request", "has far longer lists than the limits allow");
  }
  ZR_RETURN_IF_ERROR(violations.ToStatus());
  if (outline.bytes == 0) return absl::OkStatus();
  if (grpc::ProtoBufferReader reader(&bytes); !request.ParseFromZeroCopyStream(&reader)) {
    violations.Add("request", "is not a message of this method's type");
  }
  bytes.Clear();
  return violations.ToStatus();
}

}  // namespace zoneroute
