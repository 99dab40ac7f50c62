#include "core/internal/files.h"

#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus {
namespace {

TEST(ReadFile, GivesEveryByteUpToTheLimit) {
  const test::TempDir folder;
  const std::string content = std::string(200'000, '\0') + "\r\nend";
  EXPECT_EQ(read_file(folder.write("a", content), {.max_bytes = content.size()}), content);
  EXPECT_EQ(read_file(folder.write("b", ""), {}), "");
  EXPECT_ERROR(read_file(folder / "a", {.max_bytes = content.size() - 1, .limit_name = "most"}),
               "it has 200,005 bytes and the limit is 200,004 (most)");
}

TEST(ReadFile, NamesTheCauseAfterTheContext) {
  const test::TempDir folder;
  EXPECT_ERROR(read_file(folder / "gone", {.context = "the map"}), "the map: there is no such file");
  EXPECT_ERROR(read_file(folder.path(), {.allow_streams = true}), "it is a folder");
}

TEST(ReadFile, ReadsAStreamOnlyWhenAllowedAndOnlyUpToTheLimit) {
  EXPECT_ERROR(read_file("/dev/zero", {.max_bytes = 10}), "it is not a regular file");
  EXPECT_ERROR(read_file("/dev/zero", {.max_bytes = 10, .allow_streams = true}), "the limit is 10");
}

}  // namespace
}  // namespace tactus
