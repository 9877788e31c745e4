#pragma once

#include <cstdint>

#include "server/telemetry/call_record.h"

namespace zoneroute {

// The server's log: a JSON object on each line of standard error, which no text can break out of.
// A thread of its own writes it, and drops lines sooner than hold up a request.

// Sends Abseil's and gRPC's messages there too. Call it once.
void StartJsonLog();
// Does nothing unless the log has been started.
void LogCall(const CallRecord& call);
// Waits, for a second at most, until all lines have been written.
void FlushJsonLog();

int64_t CountDroppedLines();

}  // namespace zoneroute
