#pragma once

#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

// Returns from the enclosing function if `expression`, an absl::Status, is an error.
#define ZR_RETURN_IF_ERROR(expression)                                            \
  do {                                                                            \
    if (absl::Status zr_status = (expression); !zr_status.ok()) return zr_status; \
  } while (false)

// Moves the value of `expression`, an absl::StatusOr, into `target`, or returns its error.
// Expands to several statements, so it needs braces around it under an `if`.
#define ZR_ASSIGN_OR_RETURN(target, expression) \
  ZR_ASSIGN_OR_RETURN_VIA(ZR_JOIN(zr_result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ZR_ASSIGN_OR_RETURN_VIA(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define ZR_JOIN(left, right) ZR_JOIN_EXPANDED(left, right)
#define ZR_JOIN_EXPANDED(left, right) left##right

namespace zoneroute {

// `status` with "<context>: " in front of its message. OK stays OK.
inline absl::Status WithContext(std::string_view context, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(context, ": ", status.message())};
}

}  // namespace zoneroute
