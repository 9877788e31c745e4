#include "io/cells/cell_values.h"

#include "gtest/gtest.h"

namespace zoneroute {
namespace {

TEST(CellValues, ReadsNumbersWithEitherMark) {
  for (const char* cell : {"-12.5", "-12,5", "\u221212.5", "-1.25E1", "-１２.５", "-12.5°"}) {
    EXPECT_EQ(ParseNumber(cell).value_or(0), -12.5) << cell;
  }
  for (const char* cell : {"", "nan", "inf", "0x10", "1,234.5", "12 km", "#N/A"}) {
    EXPECT_FALSE(ParseNumber(cell).ok()) << cell;
  }
  EXPECT_EQ(ParseWholeNumber("7.0").value_or(0), 7);
  for (const char* cell : {"7.5", "1.000", "1,000", "1e30"})
    EXPECT_FALSE(ParseWholeNumber(cell).ok());
}

TEST(CellValues, ReadsEachSpellingOfADate) {
  for (const char* cell :
       {"2024-02-03", "2024/2/3", "20240203", "3.2.2024", "03.02.24", "3 Feb 2024", "03-FEB-24",
        "February 3, 2024", "45325", "2024-02-03T23:30:00+05:30", "2024-02-03 00:00"}) {
    EXPECT_EQ(ParseDate(cell, DateOrder::kUnknown).value_or(absl::CivilDay()),
              absl::CivilDay(2024, 2, 3))
        << cell;
  }
  for (const char* cell :
       {"2023-02-29", "2024-13-01", "3 Foo 2024", "today", "14:05", "0001-01-01", "1/1/0001"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseDate(cell, DateOrder::kUnknown).status())) << cell;
  }
}

TEST(CellValues, TakesADatabasesDateForABareTime) {
  EXPECT_TRUE(ParseMoment("1899-12-30 09:00:00", DateOrder::kUnknown).ok());
}

TEST(CellValues, NeverGuessesWhetherTheDayComesFirst) {
  EXPECT_TRUE(absl::IsFailedPrecondition(ParseDate("3/2/2024", DateOrder::kUnknown).status()));
  EXPECT_EQ(*ParseDate("3/2/2024", DateOrder::kDayFirst), absl::CivilDay(2024, 2, 3));
  EXPECT_EQ(*ParseDate("3/2/2024", DateOrder::kMonthFirst), absl::CivilDay(2024, 3, 2));
  EXPECT_FALSE(ParseDate("13/2/2024", DateOrder::kMonthFirst).ok());
  EXPECT_EQ(OrderShownBy("13/2/2024"), DateOrder::kDayFirst);
  EXPECT_EQ(OrderShownBy("2/13/24 9:00"), DateOrder::kMonthFirst);
  EXPECT_EQ(OrderShownBy("2024-02-13"), DateOrder::kUnknown);
}

TEST(CellValues, ReadsEachSpellingOfATime) {
  const auto seconds = [](const char* cell) {
    return ParseMoment(cell, DateOrder::kDayFirst).value_or(Moment{-1}).seconds;
  };
  for (const char* cell : {"14:05", "14:05:00,0", "2:05 PM", "2:05p.m.", "19:35+05:30",
                           "1970-01-01T14:05Z", "1/1/1970 10:35:00 -0330"}) {
    EXPECT_EQ(seconds(cell), 14 * 3600 + 5 * 60) << cell;
  }
  EXPECT_EQ(seconds("12:05 am"), 300);
  for (const char* cell : {"14:65", "14:05 pm", "2024-02-03", "1405"}) EXPECT_EQ(seconds(cell), -1);
}

}  // namespace
}  // namespace zoneroute
