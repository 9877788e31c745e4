#include "core/base/text.h"

#include <cstdlib>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "utf8proc.h"

namespace zoneroute {
namespace {

constexpr size_t kMaxQuotedBytes = 64;
// Far above any id. Normalising takes quadratic time over a run of accents.
constexpr size_t kMaxFoldedBytes = 1024;

const utf8proc_uint8_t* Bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Unicode's format characters include all that set the direction of text.
bool IsInvisibleMark(utf8proc_int32_t code_point) {
  // Words and emoji are spelled with the soft hyphen, the non-joiner and the joiner.
  if (code_point == 0xAD || code_point == 0x200C || code_point == 0x200D) return false;
  const utf8proc_category_t category = utf8proc_category(code_point);
  return category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

}  // namespace

std::string FoldId(std::string_view id) {
  constexpr auto kNfkcCasefold = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  if (id.size() > kMaxFoldedBytes) return absl::AsciiStrToLower(absl::StripAsciiWhitespace(id));
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(Bytes(id), std::ssize(id), &folded, kNfkcCasefold);
  if (length < 0) return std::string(id);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
  return std::string(
      absl::StripAsciiWhitespace(std::string_view(reinterpret_cast<char*>(folded), length)));
}

std::string Printable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(Bytes(text), std::ssize(text), &code_point);
    const std::string_view character = text.substr(0, length > 0 ? length : 1);
    if (length <= 0 || utf8proc_category(code_point) == UTF8PROC_CATEGORY_CC) {
      printable += absl::CHexEscape(character);
    } else if (!IsInvisibleMark(code_point)) {
      printable += character;
    } else if (code_point <= 0xFFFF) {
      absl::StrAppendFormat(&printable, "\\u%04x", code_point);
    } else {
      absl::StrAppendFormat(&printable, "\\U%08x", code_point);
    }
    text.remove_prefix(character.size());
  }
  return printable;
}

std::string Quoted(std::string_view text) {
  if (text.size() <= kMaxQuotedBytes) return absl::StrCat("\"", Printable(text), "\"");
  size_t cut = kMaxQuotedBytes;
  while (cut > 0 && (text[cut] & 0xC0) == 0x80) --cut;  // Not inside a character.
  return absl::StrCat("\"", Printable(text.substr(0, cut)), "...\"");
}

}  // namespace zoneroute
