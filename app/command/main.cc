#include <tactus/tactus.h>

#include <algorithm>

#include "app/command/commands.h"
#include "app/src/files/output_file.h"
#include "app/src/platform/platform.h"
#include "app/src/program.h"

namespace tactus {
namespace {

constexpr std::string_view help_text = R"(Usage:
  tactus run FILE [flags]   run a .gltf or .glb scene, or a save's; `tactus run --help` lists the flags
  tactus info FILE          describe a glTF file, a recording or a save
      --json                  as JSON
      --scene NAME            one of a glTF file's scenes, in place of its default
      --allow-outside         let it name files outside its own folder
  tactus diff A B           give the first step at which two recordings differ, or the first field of two saves
  tactus new DIR            write a starter project
  tactus --version

Exit status: 0 done, 1 failed, 2 bad usage, 3 diverged or different.
)";

using Words = std::vector<std::string>;

void print(std::string_view text) { OutputFile("standard output", "-").write(text); }

bool take_switch(Words& words, const char* name) { return std::erase(words, name) > 0; }

std::string take_value(Words& words, const char* name) {
  const auto flag = std::find(words.begin(), words.end(), name);
  if (flag == words.end()) return {};
  if (flag + 1 == words.end()) throw UsageError(concat(name, " needs a value"));
  std::string value = flag[1];
  words.erase(flag, flag + 2);
  return value;
}

/// What is left once the flags are taken must be `count` paths.
void expect_paths(const Words& words, std::size_t count, std::string_view usage) {
  for (const std::string& word : words) {
    if (word.starts_with('-')) throw UsageError(concat("there is no flag ", in_quotes(word)));
  }
  if (words.size() != count || std::count(words.begin(), words.end(), "") > 0) {
    throw UsageError(concat("the form is: tactus ", usage));
  }
}

int obey_verb(const std::string& verb, Words words) {
  if (verb == "run") return run_viewer(words);
  if (verb == "--help" || verb == "-h" || verb == "help" || take_switch(words, "--help") || take_switch(words, "-h")) {
    print(help_text);
  } else if (verb == "--version") {
    print(concat("Tactus ", version(), "\n"));
  } else if (verb == "info") {
    const LoadOptions options{.scene = take_value(words, "--scene"),
                              .allow_outside_folder = take_switch(words, "--allow-outside")};
    const InfoFormat format = take_switch(words, "--json") ? InfoFormat::json : InfoFormat::text;
    expect_paths(words, 1, "info FILE [--json]");
    print(describe_file(words[0], options, format));
  } else if (verb == "diff") {
    expect_paths(words, 2, "diff A B");
    const bool saves = is_save(words[0]);
    const std::optional<std::string> difference =
        saves ? diff_saves(read_save(words[0]), read_save(words[1])) : diff_recordings(words[0], words[1]);
    print(difference.value_or(saves ? "the saves hold the same simulation"
                                    : "the recordings are the same at every step") +
          '\n');
    return difference ? 3 : 0;
  } else if (verb == "new") {
    expect_paths(words, 1, "new DIR");
    print(write_starter(words[0]));
  } else {
    throw UsageError(
        concat(verb.empty() ? "say what to do" : "there is no command " + in_quotes(verb), ": run, info, diff or new"));
  }
  return 0;
}

}  // namespace
}  // namespace tactus

int main(int argc, char** argv) {
  int status = 0;
  const int failure = tactus::status_of("tactus", [&] {
    const std::vector<std::string> words = tactus::start_program(argc, argv);
    status = tactus::obey_verb(argc > 1 ? words[1] : "", {words.begin() + std::min(argc, 2), words.end()});
  });
  return failure != 0 ? failure : status;
}
