#include "io/table/table.h"

#include <array>
#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace zoneroute {
namespace {

std::vector<Table::Row> RowsOf(const std::string& text) {
  const std::array<Table::Column, 2> columns = {{{"id"}, {"note"}}};
  std::vector<Table::Row> rows;
  Table::Parse(text, columns).value().ForEachRow([&](const Table::Row& row) {
    rows.push_back(row);
  });
  return rows;
}

TEST(Table, ReadsCellsThatSpanLines) {
  const std::vector<Table::Row> rows = RowsOf("id,note\n\"a\nb\",\"c\nd\"\ne,f\n");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].cells, (std::vector<std::string>{"a\nb", "c\nd"}));
  EXPECT_EQ(rows[1].line, 5);
}

// In quadratic time this takes many minutes.
TEST(Table, GivesUpSoonOnAChainOfQuotes) {
  constexpr size_t kLines = 100'000;
  std::string text = "id,note\n";
  for (size_t line = 0; line < kLines; ++line) text += "a\",\"\n";
  const std::vector<Table::Row> rows = RowsOf(text);
  ASSERT_EQ(rows.size(), kLines);
  EXPECT_FALSE(rows.front().fault.ok());
}

}  // namespace
}  // namespace zoneroute
