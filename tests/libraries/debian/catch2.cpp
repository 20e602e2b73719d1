// Catch2, with its runner. One assertion fails, so that its report is compared too.
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

TEST_CASE("a vector grows") {
  std::vector<int> items(GENERATE(1, 5));
  size_t before = items.size();
  SECTION("by a push") {
    items.push_back(1);
    REQUIRE(items.size() == before + 1);
  }
  SECTION("not by a read") { REQUIRE_THROWS_AS(items.at(9), std::out_of_range); }
}

TEST_CASE("values are shown") {
  CHECK(0.1 + 0.2 == Approx(0.3));
  CHECK_THAT("kernel", Catch::StartsWith("ker"));
#line 1 "shown.cpp"
  CHECK(std::vector<int>{1, 2} == std::vector<int>{1, 3});
}

int main() {
  const char *arguments[] = {"tests", "--reporter=compact", "--use-colour=no"};
  printf("%d failed\n", Catch::Session().run(3, arguments));
}
