#include "app/src/flag_table.h"

#include <tactus/app/app.h>
#include <tactus/core/error.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace tactus {
namespace {

// This list is closed. Whatever is not in it is newer.
constexpr auto flags_of_0_1 = std::to_array<std::string_view>(
    {"--headless", "--draw",        "--steps",          "--frames",           "--input",    "--seed",      "--threads",
     "--rate",     "--max-steps",   "--time-scale",     "--paused",           "--frame-ms", "--budget-ms", "--size",
     "--quality",  "--debug-tools", "--no-debug-tools", "--screenshot",       "--capture",  "--stats",     "--dump",
     "--trace",    "--record",      "--replay",         "--check-determinism"});

}  // namespace

void refuse_value(std::string_view flag, std::string_view wanted, std::string_view text) {
  throw UsageError(concat(flag, " takes ", wanted, ", not ", in_quotes(text)));
}

std::string with_default(std::string_view help, std::string_view value) {
  return value.empty() ? std::string(help) : concat(help, " [", value, "]");
}

FlagTable::FlagTable(const std::string& program, Config& config)
    : parser_(std::make_unique<CLI::App>("", program)), config_(config) {
  parser_->set_version_flag("--version", concat(program, " (Tactus ", version(), ")"));
  parser_->get_formatter()->column_width(26);
  parser_->allow_extras();
  parser_->footer(
      "Exit status: 0 done, 1 failed, 2 bad usage, 3 diverged, 4 a check failed or --explore found a failure.");
}

FlagTable::~FlagTable() = default;

void FlagTable::file(const std::string& help, std::string& field) {
  parser_->add_option("FILE", field, help)->required()->type_name("");
}

void FlagTable::value(const std::string& name, const std::string& placeholder, const std::string& help,
                      const std::function<void(const std::string&)>& assign) {
  if (!left_to_app(name)) add_value(name, placeholder, help, assign);
}

void FlagTable::path(const std::string& name, const std::string& placeholder, const std::string& help,
                     std::string& field) {
  value(name, placeholder, help, [name, &field](const std::string& text) {
    if (text.empty() || text.starts_with("--")) refuse_value(name, "a path", text);
    field = text;
  });
}

void FlagTable::toggle(const std::string& name, const std::string& help, const std::function<void(bool)>& assign,
                       const std::string& opposite) {
  std::string names = left_to_app(name) ? "" : name;
  if (!opposite.empty() && !left_to_app(opposite)) names += concat(names.empty() ? "!" : ",!", opposite);
  if (!names.empty()) add_toggle(names, help, assign);
}

bool FlagTable::parse(std::span<const std::string> arguments) {
  add_apps_own();
  try {
    parser_->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& answer) {
    parser_->exit(answer);
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const std::string& extra : parser_->remaining()) {
    if (extra == "--") continue;
    throw UsageError(concat(extra.starts_with('-') ? "there is no flag " : "unexpected argument ", in_quotes(extra)));
  }
  return true;
}

bool FlagTable::given(const std::string& name) const { return !left_to_app(name) && parser_->count(name) > 0; }

std::vector<std::string> FlagTable::all_given() const {
  std::vector<std::string> names;
  for (const CLI::Option* option : parser_->parse_order()) names.push_back(option->get_name());
  return names;
}

bool FlagTable::left_to_app(std::string_view name) const {
  return std::find(flags_of_0_1.begin(), flags_of_0_1.end(), name) == flags_of_0_1.end() &&
         std::any_of(config_.flags.begin(), config_.flags.end(), [&](const Flag& own) { return own.name == name; });
}

void FlagTable::add_value(const std::string& name, const std::string& placeholder, const std::string& help,
                          const std::function<void(const std::string&)>& assign) {
  // The last one counts, so that a script can override what an earlier part of its line said.
  parser_->add_option_function<std::string>(name, assign, help)->type_name(placeholder)->group(heading_)->take_last();
}

void FlagTable::add_toggle(const std::string& names, const std::string& help, const std::function<void(bool)>& assign) {
  const auto counted = [assign](std::int64_t count) { assign(count > 0); };
  parser_->add_flag_function(names, counted, help)->group(heading_)->take_last();
}

void FlagTable::add_apps_own() {
  heading("This program's own");
  for (const Flag& flag : config_.flags) {
    const auto set = [this, name = flag.name](const std::string& text) { config_.set_flag(name, text); };
    std::string choices;
    for (const std::string& choice : flag.choices) choices += choices.empty() ? choice : '|' + choice;
    try {
      if (flag.takes_value) {
        add_value(flag.name, choices.empty() ? "VALUE" : choices, with_default(flag.help, flag.value), set);
      } else {
        add_toggle(flag.name, flag.help, [set](bool on) { set(on ? "true" : "false"); });
      }
    } catch (const CLI::OptionAlreadyAdded&) {
      fail("configure: every Tactus program has a flag ", flag.name, " already. Give yours another name");
    }
  }
}

}  // namespace tactus
