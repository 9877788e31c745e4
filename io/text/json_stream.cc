#include "io/text/json_stream.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "rapidjson/encodedstream.h"
#include "rapidjson/error/en.h"
#include "rapidjson/filereadstream.h"
#include "re2/re2.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

using Stream = rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::FileReadStream>;
using Visitor = absl::FunctionRef<absl::Status(std::string_view, const JsonValue&)>;

constexpr unsigned kParseFlags =
    rapidjson::kParseNanAndInfFlag | rapidjson::kParseFullPrecisionFlag |
    rapidjson::kParseIterativeFlag | rapidjson::kParseValidateEncodingFlag;

absl::Status SyntaxError(size_t offset, std::string_view problem) {
  return absl::InvalidArgumentError(
      absl::StrCat("not UTF-8 JSON near byte ", offset, ": ", problem));
}

bool Consume(Stream& stream, char expected) {
  rapidjson::SkipWhitespace(stream);
  if (stream.Peek() != expected) return false;
  stream.Take();
  return true;
}

absl::Status Expect(Stream& stream, char expected) {
  if (Consume(stream, expected)) return absl::OkStatus();
  return SyntaxError(stream.Tell(), absl::StrCat("expected '", std::string(1, expected), "'"));
}

absl::Status ParseValue(Stream& stream, rapidjson::Document& value) {
  if (!value.ParseStream<kParseFlags | rapidjson::kParseStopWhenDoneFlag>(stream).HasParseError())
    return absl::OkStatus();
  return SyntaxError(value.GetErrorOffset(), rapidjson::GetParseError_En(value.GetParseError()));
}

absl::Status VisitMember(Stream& stream, Visitor visit) {
  rapidjson::SkipWhitespace(stream);
  if (stream.Peek() != '"') return SyntaxError(stream.Tell(), "expected a key in quotes");
  rapidjson::Document key;
  ZR_RETURN_IF_ERROR(ParseValue(stream, key));
  ZR_RETURN_IF_ERROR(Expect(stream, ':'));
  rapidjson::Document value;
  ZR_RETURN_IF_ERROR(ParseValue(stream, value));
  return WithContext(Quoted(TextOf(key)), visit(TextOf(key), value));
}

absl::Status VisitMembers(Stream& stream, Visitor visit) {
  ZR_RETURN_IF_ERROR(Expect(stream, '{'));
  if (!Consume(stream, '}')) {
    do {
      ZR_RETURN_IF_ERROR(VisitMember(stream, visit));
    } while (Consume(stream, ','));
    ZR_RETURN_IF_ERROR(Expect(stream, '}'));
  }
  if (Consume(stream, '\0')) return absl::OkStatus();
  return SyntaxError(stream.Tell(), "expected the end of the file");
}

absl::Status Wanted(std::string_view key, std::string_view type) {
  return absl::InvalidArgumentError(absl::StrCat(Quoted(key), " must be ", type));
}

}  // namespace

absl::Status ForEachJsonMember(const std::filesystem::path& path, Visitor visit) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) {
    return absl::ErrnoToStatus(errno, absl::StrCat("cannot read ", path.string()));
  }
  const absl::Cleanup closer = [file] { std::fclose(file); };
  std::vector<char> buffer(size_t{1} << 16);
  rapidjson::FileReadStream bytes(file, buffer.data(), buffer.size());
  Stream stream(bytes);
  return InFile(path, VisitMembers(stream, visit));
}

absl::StatusOr<rapidjson::Document> ParseJson(std::string_view text) {
  rapidjson::Document document;
  if (!document.Parse<kParseFlags>(text.data(), text.size()).HasParseError()) return document;
  return absl::InvalidArgumentError(
      absl::StrCat("line ", 1 + std::ranges::count(text.substr(0, document.GetErrorOffset()), '\n'),
                   " is not JSON: ", rapidjson::GetParseError_En(document.GetParseError())));
}

bool SeemsJson(std::string_view text) {
  static const LazyRE2 kOpening = {R"(^\s*(?:(?:```|//|#).*\s*)*(?:\{\s*["}]|\[\s*[\[{]))"};
  return RE2::PartialMatch(text, *kOpening);
}

const JsonValue* FindField(const JsonValue& parent, std::string_view key) {
  if (!parent.IsObject()) return nullptr;
  const auto member = parent.FindMember(JsonValue(rapidjson::StringRef(key.data(), key.size())));
  if (member == parent.MemberEnd()) return nullptr;
  const JsonValue& value = member->value;
  return value.IsNull() || (value.IsDouble() && std::isnan(value.GetDouble())) ? nullptr : &value;
}

absl::StatusOr<JsonValue::ConstObject> ObjectField(const JsonValue& parent, std::string_view key) {
  const JsonValue* value = FindField(parent, key);
  if (value == nullptr || !value->IsObject()) return Wanted(key, "an object");
  return value->GetObject();
}

absl::StatusOr<std::string_view> TextField(const JsonValue& parent, std::string_view key) {
  const JsonValue* value = FindField(parent, key);
  if (value == nullptr || !value->IsString()) return Wanted(key, "a string");
  return TextOf(*value);
}

absl::StatusOr<double> NumberField(const JsonValue& parent, std::string_view key) {
  const JsonValue* value = FindField(parent, key);
  if (value == nullptr || !value->IsNumber()) return Wanted(key, "a number");
  return value->GetDouble();
}

}  // namespace zoneroute
