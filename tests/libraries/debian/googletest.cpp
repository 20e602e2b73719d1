// GoogleTest, whose library g++ built: its classes, strings, streams and exceptions cross to our code.
// LIBRARIES: -lgtest
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

struct Items : testing::Test {
  std::vector<int> items;
  void SetUp() override { items = {1, 2, 3}; }
};

TEST_F(Items, AreChecked) {
  EXPECT_EQ(items.size(), 3u);
  EXPECT_THROW(items.at(3), std::out_of_range);
  EXPECT_NONFATAL_FAILURE(EXPECT_EQ(items, std::vector<int>{4}), "{ 1, 2, 3 }");
}

struct Even : testing::TestWithParam<int> {};
TEST_P(Even, HasNoRemainder) { EXPECT_EQ(GetParam() % 2, 0) << "for " << GetParam(); }
INSTANTIATE_TEST_SUITE_P(Small, Even, testing::Values(2, 4));

template <class T> struct Number : testing::Test {};
using Numbers = testing::Types<int, double>;
TYPED_TEST_SUITE(Number, Numbers);
TYPED_TEST(Number, StartsAtZero) { EXPECT_DOUBLE_EQ(TypeParam(), 0); }

int main(int count, char **arguments) {
  testing::InitGoogleTest(&count, arguments);
  GTEST_FLAG_SET(print_time, false);
  return RUN_ALL_TESTS();
}
