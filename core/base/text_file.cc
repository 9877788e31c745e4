#include "core/base/text_file.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <iostream>
#include <sstream>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

#include "core/base/files.h"
#include "core/base/status.h"
#include "core/base/text.h"

namespace zoneroute {
namespace {

absl::StatusOr<std::string> ReadBytes(const std::filesystem::path& path) {
  if (path != kStandardInput) return ReadFile(path);
  std::ostringstream bytes;
  bytes << std::cin.rdbuf();
  return std::move(bytes).str();
}

// Appends a block of iconv's output to `text`, and tells whether more is waiting.
bool ConvertBlock(iconv_t converter, char** next, size_t* left, std::string& text) {
  std::array<char, 1 << 16> block{};
  char* out = block.data();
  size_t room = block.size();
  const bool is_full = iconv(converter, next, left, &out, &room) == SIZE_MAX && errno == E2BIG;
  text.append(block.data(), out);
  return is_full;
}

}  // namespace

absl::StatusOr<std::string> ReadText(const std::filesystem::path& path,
                                     const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return absl::InvalidArgumentError(
        absl::StrCat("there is no encoding named ", Quoted(encoding)));
  }
  const absl::Cleanup closer = [converter] { iconv_close(converter); };
  ZR_ASSIGN_OR_RETURN(std::string bytes, ReadBytes(path));
  char* next = bytes.data();
  size_t left = bytes.size();
  std::string text;
  text.reserve(bytes.size());
  while (ConvertBlock(converter, &next, &left, text)) {
  }
  // Some encodings, such as windows-1258, hold a letter back until they see if an accent follows.
  ConvertBlock(converter, nullptr, nullptr, text);
  std::string().swap(bytes);  // Frees them before the next copy.

  text = absl::StrReplaceAll(absl::StripPrefix(text, "\uFEFF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  if (left == 0) return text;
  return InFile(path, absl::InvalidArgumentError(absl::StrCat(
                          "line ", 1 + std::ranges::count(text, '\n'), " is not ", encoding,
                          "; save the file as UTF-8, or name its encoding, as in --encoding "
                          "windows-1252 or --encoding utf-16")));
}

}  // namespace zoneroute
