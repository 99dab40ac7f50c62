#include "runner/src/tools/trace.h"

#include <tactus/core/text.h>

namespace tactus {
namespace {

// About 300 MB of JSON, which is as much as trace viewers open.
constexpr std::size_t most_trace_entries = 3'000'000;

std::string microseconds(Duration time) { return fixed(static_cast<double>(time.count()) / 1000, 3); }

}  // namespace

Zone::~Zone() {
  if (trace_ != nullptr) trace_->close(entry_);
}

Zone Trace::zone(std::string_view name, std::int64_t number) {
  if (!on_ || !add(name, number, false)) return {nullptr, 0};
  return {this, entries_.size() - 1};
}

void Trace::close(std::size_t entry) { entries_[entry].length = clock_.stopwatch() - entries_[entry].start; }

void Trace::mark(std::string_view name, Duration amount) {
  if (on_) add(name, amount.count(), true);
}

bool Trace::add(std::string_view name, std::int64_t number, bool is_mark) {
  if (entries_.size() == most_trace_entries) {
    ++dropped_;
    return false;
  }
  auto known = names_.find(name);
  if (known == names_.end()) known = names_.emplace(name).first;
  entries_.push_back({&*known, clock_.stopwatch(), {}, number, is_mark});
  return true;
}

std::string Trace::json(std::string_view process) const {
  std::string out =
      concat(R"({"displayTimeUnit": "ms", "otherData": {"dropped_events": )", dropped_, R"(}, "traceEvents": [)", '\n',
             R"({"name": "process_name", "ph": "M", "pid": 1, "tid": 1, "args": {"name": )", in_quotes(process), "}}");
  for (const Entry& entry : entries_) {
    out += concat(",\n{\"name\": ", in_quotes(*entry.name), R"(, "pid": 1, "tid": 1, "ts": )",
                  microseconds(entry.start - entries_.front().start));
    if (entry.is_mark) {
      out += concat(R"(, "ph": "i", "s": "p", "args": {"ns": )", entry.number, "}}");
    } else {
      out += concat(R"(, "ph": "X", "dur": )", microseconds(entry.length),
                    entry.number < 0 ? "}" : concat(R"(, "args": {"index": )", entry.number, "}}"));
    }
  }
  return out + "\n]}\n";
}

}  // namespace tactus
