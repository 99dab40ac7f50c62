#include "core/internal/files.h"

#include "tests/support/expect.h"
#include "tests/support/files.h"
#include "tests/support/system.h"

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
  SKIP_UNLESS_LINUX();
  EXPECT_ERROR(read_file("/dev/zero", {.max_bytes = 10}), "it is not a regular file");
  EXPECT_ERROR(read_file("/dev/zero", {.max_bytes = 10, .allow_streams = true}), "the limit is 10");
}

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

TEST(ReplaceFile, ReplacesAFileOfAnyNameAndLeavesNoDraft) {
  const test::TempDir folder;
  const std::filesystem::path path = folder.write("Шар 球 🎲 é.txt", "old");
  EXPECT_FALSE(replace_file(path, "new\n\x1a\r\n", Outlives::power_cut));
  EXPECT_EQ(read_file(path, {.max_bytes = 100}), "new\n\x1a\r\n");
  EXPECT_EQ(std::filesystem::directory_iterator(folder.path())->path().filename().string(), "Шар 球 🎲 é.txt");
  EXPECT_EQ(replace_file(folder / "gone/a", "", Outlives::process), std::errc::no_such_file_or_directory);
  EXPECT_FALSE(replace_file(test::null_device, "unseen", Outlives::process));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(LockedFile, CanBeReadWhileItGrowsAndIsReplaced) {
  const test::TempDir folder;
  const std::filesystem::path path = folder.write("запись", "what was there");
  LockedFile file(path, "the file");
  file.append(bytes_of("one\n"));
  EXPECT_EQ(test::read_text(path), "one\n");
  file.replace(bytes_of("two\n"));
  file.append(bytes_of("three"));
  EXPECT_EQ(test::read_text(path), "two\nthree");
  file.close();
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace tactus
