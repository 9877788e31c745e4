#include "server/call.h"

#include <chrono>
#include <utility>

#include "re2/re2.h"

#include "server/json_log.h"
#include "server/rpc_status.h"
#include "server/scheduling.h"

namespace zoneroute {

Call::Call(std::string_view method, grpc::CallbackServerContext& context, Gate gate,
           std::function<void(Call&)> serve)
    : context_(context),
      metrics_(gate.metrics),
      serve_(std::move(serve)),
      record_{.method = method} {
  constexpr size_t kLongestRequestId = 128;
  static const LazyRE2 kTraceParent = {"^[0-9a-f]{2}-([0-9a-f]{32})-"};
  record_.request_id = Header("x-request-id").substr(0, kLongestRequestId);
  RE2::PartialMatch(Header("traceparent"), *kTraceParent, &record_.trace_id);

  if (!gate.tokens.Accepts(Header("authorization"))) {
    Fail(absl::UnauthenticatedError("the call has no bearer token that this server knows"));
    return;
  }
  pass_ = std::make_unique<Admission::Pass>(gate.admission);
  // Refusals then come in batches, which cost far less than interrupting a worker for each.
  SetThisThreadPolite(gate.admission.IsOverloaded());
  if (pass_->admitted()) {
    pass_->AwaitTurn([this] { StartRead(&request_); }, [this] { context_.TryCancel(); });
  } else {
    Fail(Reject(kTooManyCalls));
  }
}

void Call::OnReadDone(bool ok) {
  seconds_receiving_ = SecondsSince(arrival_);
  if (ok) {
    outline_ = Outline(request_);
    record_.bytes = outline_.bytes;
    record_.stops = outline_.stops;
  }
  if (!pass_->Weigh(outline_.Weight())) {
    Fail(Reject(kTooManyBytes));
  } else if (ok) {
    serve_(*this);
  } else {
    absl::Status status = CheckWanted();
    status.Update(absl::CancelledError("no whole request arrived"));
    Fail(status);
  }
}

absl::Status Call::CheckWanted() const {
  // A client that reaches its deadline cancels, and that may arrive just before ours passes.
  constexpr std::chrono::milliseconds kSlack(20);
  const auto now = std::chrono::system_clock::now();
  const bool cancelled = context_.IsCancelled();
  if ((cancelled ? now + kSlack : now) >= context_.deadline()) {
    return absl::DeadlineExceededError("the call's deadline passed");
  }
  return cancelled ? absl::CancelledError("the call was cancelled") : absl::OkStatus();
}

absl::Status Call::ParseRequest(google::protobuf::MessageLite& request, Violations& violations) {
  return Parse(request_, outline_, request, violations);
}

absl::Status Call::Lengthen() {
  return pass_->Lengthen() ? absl::OkStatus() : Reject(kTooManyLong);
}

void Call::Answer(const google::protobuf::MessageLite& response) {
  const grpc::Slice bytes(response.SerializeAsString());
  response_ = grpc::ByteBuffer(&bytes, 1);
  Close(absl::StatusCode::kOk);
  StartWriteAndFinish(&response_, {}, grpc::Status::OK);
}

void Call::Fail(const absl::Status& status, const Violations& violations) {
  Close(status.code());
  Finish(ToRpcStatus(status, violations));
}

std::string_view Call::Header(const char* name) const {
  const auto found = context_.client_metadata().find(name);
  if (found == context_.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

absl::Status Call::Reject(const Rejection& rejection) {
  record_.rejection = rejection.limit;
  return absl::UnavailableError(rejection.message);
}

// Before the answer, so that a caller who then calls again or reads the metrics finds it done.
void Call::Close(absl::StatusCode code) {
  request_.Clear();
  pass_.reset();
  record_.code = code;
  record_.seconds = SecondsSince(arrival_);
  metrics_.CountCall(record_);
  LogCall(record_);
}

}  // namespace zoneroute
